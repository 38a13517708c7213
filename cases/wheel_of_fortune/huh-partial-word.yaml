name: Only the whole word letter or phrase is a choice
partial: true
inputs: [
  planet, Ana, Ben, Cy,
  l,
  p,
  lett,
  phr,
  ter,
  rase,
  letters,
  phrases,
  a letter,
  letter or phrase,
  ]
