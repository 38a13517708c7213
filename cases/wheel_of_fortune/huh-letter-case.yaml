name: A choice in another letter case gets Huh?
partial: true
inputs: [
  planet, Ana, Ben, Cy,
  Letter,
  PHRASE,
  LETTER,
  Phrase,
  ]
