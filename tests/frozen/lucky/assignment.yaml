format: 1
title: Lucky number
file: lucky.py
reference: solution.py
python: [3]
prelude: prelude.py
wording_credit: 0.25
limits: {cpu_seconds: 4, wall_seconds: 15, output_kb: 512, memory_mb: 256, processes: 32, disk_mb: 16}
files:
  title.txt: {from: data/title.txt}
compare:
  ignore_case: true
  ignore_spacing: true
  ignore_punctuation: true
  ignore_blank_lines: false
  ignore_lines: ['^DEBUG']
  tolerance: 0.01
hints:
  - {when: 'Different', text: Compare the word with the name.}
answers:
  - {when: 'Ready\?', type: 'yes'}
facts:
  - name: number
    about: the lucky number
    find: ['number: (\d+)']
    unless: 'DEBUG'
    skip_prompts: true
  - name: answer
    says:
      - {value: same, find: 'Same|Equal'}
      - {value: different, find: 'Different'}
    repeats: true
    unsure: 'Perhaps'
    tolerate:
      - {omit: different, add: same, when: [first], hint: Nothing has been compared yet.}
  - name: letters
    find: ['Letters: (.+)']
    drop: ' '
    replace: [{find: '-', with: _}]
    lowercase: true
    sort: true
  - name: secret
    find: ['swordfish']
    never: true
explore:
  most_inputs: 10
  values: {season: [spring, autumn]}
  prompts:
    - when: 'Name'
      name: name
      never_repeat: true
      type: [{pattern: '[a-z]{2,5}'}, {one_of: [Ada, Ben]}]
    - when: 'Word'
      only: '[A-Za-z]+'
      type:
        - {same_as: name, weight: 3}
        - {same_as: name, near: [change, drop, add, swap, prefix, case, reorder]}
        - {character_of: name}
