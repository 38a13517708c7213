name: An empty choice gets Huh?
partial: true
inputs: [
  planet, Ana, Ben, Cy,
  "",
  ]
