name: Part of the phrase does not win
partial: true
inputs: [
  sunflower, Ana, Ben, Cy,
  phrase, sun,
  phrase, flower,
  ]
