name: Repeating a wrong letter costs nothing
partial: true
values: {secret: lilac}
inputs: [z, z, z, c, e, z, t]
