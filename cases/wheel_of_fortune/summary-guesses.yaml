# One turn a line: 4, 1 and 2 guesses.
name: The summary counts every letter and phrase guess
inputs: [
  background, Ana, Ben, Cy,
  letter, a, letter, c, letter, k, letter, z,
  phrase, playground,
  letter, g, phrase, background,
  ]
