name: A wrong letter costs one guess
partial: true
values: {secret: polka}
inputs: [z, k, e, t]
