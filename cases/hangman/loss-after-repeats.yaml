name: Repeats do not bring the loss nearer
values: {secret: buffalo}
inputs: [c, c, d, e, b, b, g, h, i, j, j, k]
