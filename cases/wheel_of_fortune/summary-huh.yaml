name: The summary does not count a Huh?
inputs: [
  planet, Ana, Ben, Cy,
  what, letter, z,
  maybe, phrase, planet,
  ]
