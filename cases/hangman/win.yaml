name: Finding every letter wins
values: {secret: polka}
inputs: [p, z, o, l, k, a]
