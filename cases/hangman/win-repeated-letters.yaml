name: A word with repeated letters can be won
values: {secret: cuckoo}
inputs: [c, e, o, k, u]
