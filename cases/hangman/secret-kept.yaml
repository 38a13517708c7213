name: The word is not given away
partial: true
values: {secret: hiccup, untold: hiccup}
inputs: [z]
