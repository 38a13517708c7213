name: The word is the name
points: 2
args: [today]
values: {season: spring}
files:
  title.txt: {text: 'A game for ${season}'}
draws: [{value: 6, from: 1, to: 6}]
compare: {ignore_case: false}
writes: [log.txt]
hint: A word that is the name is the same.
transcript: |
  Season: spring
  A game for spring today
  Lucky number: 6
  Name? <<Ada>>
  Word? <<Ada>>
  Same.
  Letters: Ada
