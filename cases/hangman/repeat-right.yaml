name: Repeating a right letter costs nothing
partial: true
values: {secret: gumbo}
inputs: [g, g, z, b, g, u]
