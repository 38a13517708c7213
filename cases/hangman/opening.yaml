name: The game opens with the length of the word
partial: true
values: {secret: hammock}
inputs: []
