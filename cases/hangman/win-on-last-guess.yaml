name: The game can be won with one guess left
values: {secret: mimic}
inputs: [m, b, d, f, g, i, h, j, k, c]
