name: A right letter shows everywhere it occurs
partial: true
values: {secret: buffalo}
inputs: [f, z, o]
