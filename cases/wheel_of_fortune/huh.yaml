name: After Huh? only the question is repeated
partial: true
inputs: [
  planet, Ana, Ben, Cy,
  banana,
  ]
