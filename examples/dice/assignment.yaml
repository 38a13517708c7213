# yaml-language-server: $schema=../../schemas/assignment.json
format: 1
title: High or Low
# What students hand in, and the correct program that theirs is compared with.
file: dice.py
reference: reference/dice.py

# The average may be rounded to two decimals, or not at all.
compare:
  tolerance: 0.01

# What a player may type at each question.
explore:
  most_inputs: 30
  prompts:
    - when: 'How many rounds'
      type: [{pattern: '[1-9]'}]
    - when: 'high or low'
      type:
        - {one_of: [high, low], weight: 4}
        - {one_of: [high, low], near: [case, drop, prefix]}
        - {one_of: ['', middle]}
