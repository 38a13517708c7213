name: The first and the last letter can be found
partial: true
inputs: [
  planet, Ana, Ben, Cy,
  letter, p,
  letter, t,
  ]
