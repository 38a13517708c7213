# Four of them, in pairs, and none at either end.
name: A right letter shows everywhere it occurs
partial: true
inputs: [
  mississippi, Ana, Ben, Cy,
  letter, s,
  ]
