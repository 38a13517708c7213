name: A right letter shows and costs nothing
partial: true
values: {secret: album}
inputs: [l, z, m]
