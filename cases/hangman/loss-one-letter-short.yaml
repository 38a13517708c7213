name: One letter short is still a loss
values: {secret: vacuum}
inputs: [v, a, b, d, f, g, c, u, h, j, k, l]
