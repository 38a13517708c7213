name: A wrong letter passes the turn
partial: true
inputs: [
  planet, Ana, Ben, Cy,
  letter, z,
  letter, o,
  ]
