# yaml-language-server: $schema=../../schemas/case.json
name: 'Capitals are fine, and other words are not'
draws:
  - {value: 2, from: 1, to: 6}
  - {value: 5, from: 1, to: 6}
inputs: [2, middle, '', LOW, High]
