# Player 3 wins, which no run in the handout shows.
name: The player who says the phrase wins
inputs: [
  planet, Ana, Ben, Cy,
  letter, z,
  letter, o,
  phrase, planet,
  ]
