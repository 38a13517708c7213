name: isWordGuessed
values: {secret: album}
calls:
  - {function: isWordGuessed, arguments: [melon, [m, e, l, o, n]], returns: true}
  - {function: isWordGuessed, arguments: [melon, [m, e, l, o]], returns: false}
  - {function: isWordGuessed, arguments: [melon, [e, l, o, n, z]], returns: false}
  - {function: isWordGuessed, arguments: [melon, []], returns: false}
  - {function: isWordGuessed, arguments: [papaya, [z, y, a, q, p]], returns: true}
  - {function: isWordGuessed, arguments: [papaya, [p, a, b, c, d, e]], returns: false}
