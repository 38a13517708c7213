name: The phrase with extra letters does not win
partial: true
inputs: [
  flower, Ana, Ben, Cy,
  phrase, flowers,
  phrase, sunflower,
  ]
