name: Found letters stay shown after a miss
partial: true
inputs: [
  planet, Ana, Ben, Cy,
  letter, a,
  letter, z,
  letter, e,
  ]
