name: A name is kept as typed, spaces and all
partial: true
inputs: [
  planet, Ana de la Cruz, Ben Example, Cy,
  letter, a,
  ]
