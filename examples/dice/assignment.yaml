# yaml-language-server: $schema=../../schemas/assignment.json
format: 1
title: High or Low
# What students hand in, and the correct program that theirs is compared with.
file: dice.py
reference: reference/dice.py

# The average may be rounded to two decimals, or not at all.
compare:
  tolerance: 0.01
