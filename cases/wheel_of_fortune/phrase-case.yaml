name: A phrase in the wrong letter case does not win
partial: true
inputs: [
  Planet, Ana, Ben, Cy,
  phrase, planet,
  phrase, PLANET,
  ]
