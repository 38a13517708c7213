name: A right letter shows and keeps the turn
partial: true
inputs: [
  planet, Ana, Ben, Cy,
  letter, a,
  letter, e,
  letter, l,
  ]
