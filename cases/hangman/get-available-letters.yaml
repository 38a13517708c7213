name: getAvailableLetters
values: {secret: album}
compare: {ignore_spacing: true, ignore_punctuation: true}
calls:
  - {function: getAvailableLetters, arguments: [[]], returns: abcdefghijklmnopqrstuvwxyz}
  - {function: getAvailableLetters, arguments: [[z, a, m, n]], returns: bcdefghijklopqrstuvwxy}
  - {function: getAvailableLetters, arguments: [[q]], returns: abcdefghijklmnoprstuvwxyz}
