format: 1
title: Hangman
file: ps3_hangman.py
reference: builtin:hangman
python: [3, 2]
prelude: prelude.py

files:
  words.txt: {text: '${secret}'}

# The handout prescribes no wording, so only the facts count.
wording_credit: 1

answers:
  - {when: '(?i)(play\b.*\b(again|more)|another (game|round|word)|replay|new game).*\byes\b', type: 'no'}
  - {when: '(?i)play\b.*\b(again|more)|another (game|round|word)|replay|new game', type: n}
  - {when: '(?i)\b(press|hit)\b.*\b(enter|return|key)\b.*\b(exit|quit|close|start|begin|continue)', type: ''}
  - {when: '(?i)\byour name\b', type: Ada}

# No secret has a letter that messages end in, so a partial word is told from the text around it.
# No case guesses x, which marks the list of letters.
facts:
  - name: ending
    about: the end of the game
    says:
      - {value: a loss, find: '(?i)r[au]n out|out of (guess|tr|chance|li|attempt|turn)|you(''ve| have)? (lost|lose|loose)|no (more )?(guess|tr|chance|li|attempt)\w* left'}
      - {value: a win, find: '(?i)con?grat|you(''ve| have)? (won|win)\b|winner|you(''ve| have)? (guessed|got|found) (the|my) (\w+ )?word'}
    repeats: true
    unsure: '[A-Za-z]'
    tolerate:
      - {add: '.*', when: [first]}
      # Revealing the word says it well enough.
      - {omit: a loss}

  - name: feedback
    about: the answer to the guess
    says:
      - {value: a repeat, find: '(?i).*(al+rea?dy|\bbefore\b|repeat|twice|same letter).*'}
      - {value: a miss, find: '(?i).*((not|n''?t) (\w+ )?(in|there|part|appear|contain|correct|right)\b|wrong|incorrect|bad guess|nope|no such).*'}
      - {value: a hit, find: '(?i)\b(good|correct|right|nice|great|yes|well done|is in)\b'}
    unless: '(?i)^\W*(the )?letters|luck'
    repeats: true
    unsure: '[A-Za-z]'
    tolerate:
      - {add: '.*', when: [first, last]}
      - {omit: '.*', when: [last]}

  - name: board
    about: the partly guessed word
    find:
      - '(?i)(?:\b(?:[${secret}]+[ ,''"]+)+)?[${secret}]*_(?:[ ,''"]*[${secret}_])*\b'
      - '(?i)[${secret}]*_(?:[ ,''"]*[${secret}]*_)*'
    drop: '[ ,''"]'
    lowercase: true
    repeats: true
    unsure: '[-*?.#]\s*[-*?.#]'
    tolerate:
      # A row of underscores may be a separator, and a first turn may hold leftover tests.
      - {add: '_+'}
      - {add: '.*', when: [first]}
      - {omit: '.*', when: [feedback=a repeat, last]}

  - name: guesses
    about: the number of guesses left
    find:
      - '(?i)(-?[0-9]+)\W*(?:more |remaining )?(?:gues|tr[yi]|attempt|chance|li[fv]e|turn|left|remain)'
      - '(?i)(?:left|remain\w*|lives|chances|guesses|tries|attempts)(?: is| are)?[^\w-]*(-?[0-9]+)'
    repeats: true
    unsure: '(?i)[0-9]|\b(one|two|three|four|five|six|seven|eight)\b'
    tolerate:
      - {omit: '.*', when: [first, feedback=a repeat]}
      - {add: '.*', when: [last]}

  - name: letters
    about: the letters not yet guessed
    find:
      - '(?i)[a-z]{12,}x[a-z]*|[a-z]*x[a-z]{12,}|[a-z]{6,}x[a-z]{6,}'
      - '(?i)\b[a-z](?:[ ,''"|-]+[a-z]\b){11,}'
    drop: '[^A-Za-z]'
    lowercase: true
    sort: true
    repeats: true
    tolerate:
      - {omit: '.*', when: [first, feedback=a repeat]}
      - {add: '.*', when: [first, last]}

  - name: length
    about: the length of the word
    find:
      - '(?i)([0-9]+)\W*(?:letter|char)'
      - '(?i)(?:length|letters\b|long\b)[^0-9]*([0-9]+)'
    repeats: true
    unsure: '(?i)_|\b(two|three|four|five|six|seven|eight|nine|ten)\b|\b[0-9]\b'
    tolerate:
      - {add: '.*', when: [feedback]}

  - name: secret
    about: the secret word
    find: ['(?i)${secret}']
    lowercase: true
    repeats: true
    tolerate:
      - {add: '.*', when: [ending=a win]}
      - {omit: '.*', when: [ending=a win]}
