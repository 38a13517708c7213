# One turn a line: player 1 wins just after the second wrap, with 3, 2 and 2 turns.
name: The summary counts a turn when it begins
inputs: [
  planet, Ana, Ben, Cy,
  letter, z,
  letter, o,
  letter, k,
  letter, u,
  letter, b,
  letter, c,
  letter, a, phrase, planet,
  ]
