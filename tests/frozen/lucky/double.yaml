calls:
  - {function: double, arguments: [2], returns: 4}
  - {function: double, arguments: [5]}
