name: Eight wrong letters lose, and the word is told
values: {secret: hammock}
inputs: [b, d, m, f, g, j, l, n, p]
