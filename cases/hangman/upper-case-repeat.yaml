name: A capital letter repeats the small one
partial: true
values: {secret: album}
inputs: [b, B, Z, z, u]
