name: Huh? is repeated until the choice is valid
partial: true
inputs: [
  planet, Ana, Ben, Cy,
  banana,
  maybe,
  what,
  dunno,
  okay,
  letter,
  ]
