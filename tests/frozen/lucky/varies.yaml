partial: true
inputs: []
seeds: [1, 2, 5, 7]
drawn: {fact: number, one_of: [1, 2, 3, 4, 5, 6]}
