# One letter off, then the right letters in the wrong order.
name: A phrase that is nearly right does not win
partial: true
inputs: [
  planet, Ana, Ben, Cy,
  phrase, planes,
  phrase, platen,
  ]
