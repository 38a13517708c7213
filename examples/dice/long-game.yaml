# yaml-language-server: $schema=../../schemas/case.json
name: A long game
points: 2
hidden: true
draws:
  - {value: 5, from: 1, to: 6}
  - {value: 6, from: 1, to: 6}
  - {value: 1, from: 1, to: 6}
  - {value: 3, from: 1, to: 6}
  - {value: 6, from: 1, to: 6}
  - {value: 2, from: 1, to: 6}
inputs: [6, high, low, low, high, high, low]
