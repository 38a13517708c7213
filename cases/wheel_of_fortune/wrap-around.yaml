name: After player 3 comes player 1 again
partial: true
inputs: [
  planet, Ana, Ben, Cy,
  letter, z,
  letter, o,
  letter, k,
  letter, u,
  ]
