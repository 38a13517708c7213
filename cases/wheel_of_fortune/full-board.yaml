name: A full board does not win by itself
partial: true
inputs: [
  cat, Ana, Ben, Cy,
  letter, a,
  letter, c,
  letter, t,
  ]
