# The first guess shares letters with the phrase, and must reveal none.
name: A wrong phrase passes the turn
partial: true
inputs: [
  planet, Ana, Ben, Cy,
  phrase, cactus,
  phrase, window,
  ]
