name: A capital letter counts as the small one
partial: true
values: {secret: hiccup}
inputs: [H, Z, c, P]
