name: Spaces in the phrase show from the start
partial: true
inputs: [
  we go up a hill, Ana, Ben, Cy,
  letter, g,
  ]
