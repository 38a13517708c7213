# Faulty programs. Each is a correct one (`base`, by default plain.py) after `edits`: pairs of a
# text that occurs exactly once and its replacement. `case` is the case that names the mistake.

- name: banner-misspelt
  case: banner
  edits:
    - - 'OF FORTUNE'
      - 'OF FORTUEN'
- name: players-numbered-from-zero
  case: banner
  edits:
    - - 'range(1, 4)'
      - 'range(3)'
- name: phrase-given-away
  case: banner
  edits:
    - - 'names = []'
      - "print(phrase)\nnames = []"
- name: spaces-masked
  case: spaces-shown
  edits:
    - - '" " if character == " " else "_"'
      - '"_"'
- name: only-first-space-shown
  case: spaces-shown
  edits:
    - - 'if character == " " else'
      - 'if len(board) == phrase.find(" ") else'
- name: name-cut-at-space
  case: names-with-spaces
  edits:
    - - 'your name: "))'
      - 'your name: ").split()[0])'
- name: name-capitalised
  case: names-with-spaces
  edits:
    - - 'your name: "))'
      - 'your name: ").title())'
- name: turn-lost-after-hit
  case: hit-keeps-turn
  edits:
    - - 'print("Correct!")'
      - "print(\"Correct!\")\n            player = (player + 1) % 3\n            turns[player] += 1"
- name: only-latest-letter-shown
  case: hit-keeps-turn
  edits:
    - - 'board[i] = phrase[i]'
      - "board[i] = phrase[i]\n                elif phrase[i] != \" \":\n                    board[i] = \"_\""
- name: first-position-skipped
  case: first-and-last-letter
  edits:
    - - 'range(len(phrase))'
      - 'range(1, len(phrase))'
- name: last-position-skipped
  case: first-and-last-letter
  edits:
    - - 'range(len(phrase))'
      - 'range(len(phrase) - 1)'
- name: find-at-zero-is-a-miss
  case: first-and-last-letter
  edits:
    - - 'if letter in phrase:'
      - 'if phrase.find(letter) > 0:'
- name: first-occurrence-only
  case: every-occurrence
  edits:
    - - 'board[i] = phrase[i]'
      - "board[i] = phrase[i]\n                    break"
- name: first-and-last-occurrence-only
  case: every-occurrence
  edits:
    - - 'range(len(phrase))'
      - '(phrase.find(letter), phrase.rfind(letter))'
- name: double-letter-half-shown
  case: every-occurrence
  edits:
    - - 'if phrase[i] == letter:'
      - 'if phrase[i] == letter and phrase[i - 1 : i] != letter:'
- name: turn-kept-after-miss
  case: miss-passes-turn
  edits:
    - - 'print("Nope!")'
      - "print(\"Nope!\")\n    if choice == \"letter\":\n        continue"
- name: turns-go-backwards
  case: miss-passes-turn
  edits:
    - - 'player = (player + 1) % 3'
      - 'player = (player - 1) % 3'
- name: third-player-skipped
  case: miss-passes-turn
  edits:
    - - 'player = (player + 1) % 3'
      - 'player = (player + 1) % 2'
- name: board-reset-after-miss
  case: letters-stay-shown
  edits:
    - - 'print("Nope!")'
      - "print(\"Nope!\")\n    board = [\" \" if c == \" \" else \"_\" for c in phrase]"
- name: letter-case-ignored
  case: letter-case
  edits:
    - - 'if letter in phrase:'
      - 'if letter.lower() in phrase.lower():'
    - - 'phrase[i] == letter:'
      - 'phrase[i].lower() == letter.lower():'
- name: other-case-revealed-too
  case: letter-case
  edits:
    - - 'phrase[i] == letter:'
      - 'phrase[i].lower() == letter.lower():'
- name: letter-guess-lowered
  case: letter-case
  edits:
    - - 'a letter: ")'
      - 'a letter: ").lower()'
- name: small-guess-matches-capital
  case: letter-case
  edits:
    - - 'if letter in phrase:'
      - 'if letter in phrase or letter in phrase.lower():'
- name: turn-kept-after-wrong-phrase
  case: wrong-phrase
  edits:
    - - 'print("Nope!")'
      - "print(\"Nope!\")\n    if choice == \"phrase\":\n        continue"
- name: wrong-phrase-is-silent
  case: wrong-phrase
  edits:
    - - 'print("Nope!")'
      - "if choice == \"letter\":\n        print(\"Nope!\")"
- name: wrong-phrase-ends-game
  case: wrong-phrase
  edits:
    - - 'print("Nope!")'
      - "print(\"Nope!\")\n    if choice == \"phrase\":\n        raise SystemExit"
- name: wrong-phrase-reveals-letters
  case: wrong-phrase
  edits:
    - - 'if attempt == phrase'
      - "board = [c if c in attempt else b for c, b in zip(phrase, board)]\n        if attempt == phrase"
- name: same-length-wins
  case: wrong-phrase
  edits:
    - - 'attempt == phrase'
      - 'len(attempt) == len(phrase)'
- name: phrase-case-ignored
  case: phrase-case
  edits:
    - - 'attempt == phrase'
      - 'attempt.lower() == phrase.lower()'
- name: substring-wins
  case: phrase-too-short
  edits:
    - - 'attempt == phrase'
      - 'attempt in phrase'
- name: prefix-wins
  case: phrase-too-short
  edits:
    - - 'attempt == phrase'
      - 'phrase.startswith(attempt)'
- name: short-guess-crashes
  case: phrase-too-short
  edits:
    - - 'attempt == phrase'
      - 'all(attempt[i] == c for i, c in enumerate(phrase)) and attempt == phrase'
- name: guess-containing-phrase-wins
  case: phrase-too-long
  edits:
    - - 'attempt == phrase'
      - 'phrase in attempt'
- name: extra-letters-ignored
  case: phrase-too-long
  edits:
    - - 'attempt == phrase'
      - 'attempt[: len(phrase)] == phrase'
- name: anagram-wins
  case: phrase-nearly-right
  edits:
    - - 'attempt == phrase'
      - 'sorted(attempt) == sorted(phrase)'
- name: last-letter-not-compared
  case: phrase-nearly-right
  edits:
    - - 'attempt == phrase'
      - 'attempt[:-1] == phrase[:-1]'
- name: full-board-wins
  case: full-board
  edits:
    - - 'print("Correct!")'
      - "print(\"Correct!\")\n            if \"_\" not in board:\n                break"
- name: no-wrap-crashes
  case: wrap-around
  edits:
    - - 'player = (player + 1) % 3'
      - 'player = player + 1'
- name: stuck-on-third-player
  case: wrap-around
  edits:
    - - 'player = (player + 1) % 3'
      - 'player = min(player + 1, 2)'
- name: wraps-to-second-player
  case: wrap-around
  edits:
    - - 'player = (player + 1) % 3'
      - 'player = player % 2 + 1'
- name: board-after-huh
  case: huh
  edits:
    - - 'print("Huh?")'
      - "print(\"Huh?\")\n        print(\"The phrase is: \" + \"\".join(board))"
- name: huh-passes-turn
  case: huh
  edits:
    - - 'print("Huh?")'
      - "print(\"Huh?\")\n        player = (player + 1) % 3\n        name = names[player]\n        question = name + \", guess letter or phrase? \""
- name: anything-else-means-phrase
  case: huh
  edits:
    - - 'while choice not in ("letter", "phrase"):'
      - 'while False:'
- name: huh-only-once
  case: huh-repeats
  edits:
    - - 'while choice not in ("letter", "phrase"):'
      - 'if choice not in ("letter", "phrase"):'
- name: huh-gives-up-after-three
  case: huh-repeats
  edits:
    - - 'while choice not in ("letter", "phrase"):'
      - "for _ in range(3):\n        if choice in (\"letter\", \"phrase\"):\n            break"
- name: choice-by-initial
  case: huh-partial-word
  edits:
    - - 'while choice not in ("letter", "phrase"):'
      - 'while choice not in ("letter", "phrase", "l", "p"):'
- name: choice-in-word
  case: huh-partial-word
  edits:
    - - 'while choice not in ("letter", "phrase"):'
      - 'while choice not in "letter" and choice not in "phrase":'
- name: word-in-choice
  case: huh-partial-word
  edits:
    - - 'while choice not in ("letter", "phrase"):'
      - 'while "letter" not in choice and "phrase" not in choice:'
- name: choice-case-ignored
  case: huh-letter-case
  edits:
    - - 'while choice not in ("letter", "phrase"):'
      - 'while choice.lower() not in ("letter", "phrase"):'
- name: empty-choice-crashes
  case: huh-empty-choice
  edits:
    - - 'while choice not in ("letter", "phrase"):'
      - 'while choice[0] not in "lp" or choice not in ("letter", "phrase"):'
- name: empty-choice-gets-no-huh
  case: huh-empty-choice
  edits:
    - - 'print("Huh?")'
      - "if choice:\n            print(\"Huh?\")"
- name: spaces-ignored-in-phrase
  case: every-player
  edits:
    - - 'attempt == phrase'
      - 'attempt.replace(" ", "") == phrase.replace(" ", "")'
- name: word-order-ignored
  case: every-player
  edits:
    - - 'attempt == phrase'
      - 'sorted(attempt.split()) == sorted(phrase.split())'
- name: huh-names-first-player
  case: every-player
  edits:
    - - 'print("Huh?")'
      - "print(\"Huh?\")\n        question = names[0] + \", guess letter or phrase? \""
- name: third-player-keeps-turn-after-wrong-phrase
  case: every-player
  base: unrolled.py
  edits:
    - - "finish(name3)\n            break"
      - "finish(name3)\n            print(\"Nope!\")\n            continue"
- name: only-three-rounds
  case: every-player
  edits:
    - - 'while True:'
      - 'while turns[0] <= 3:'
- name: first-player-always-wins
  case: winner
  edits:
    - - '"Player", name, "wins!"'
      - '"Player", names[0], "wins!"'
- name: winner-shown-by-number
  case: winner
  edits:
    - - '"Player", name, "wins!"'
      - '"Player", player + 1, "wins!"'
- name: third-players-win-goes-to-second
  case: winner
  base: unrolled.py
  edits:
    - - 'finish(name3)'
      - 'finish(name2)'
- name: play-goes-on-after-win
  case: winner
  base: unrolled.py
  edits:
    - - "    sys.exit()\n"
      - ''
- name: phrase-guesses-not-counted
  case: summary-guesses
  edits:
    - - "    guesses[player] += 1\n"
      - "    guesses[player] += choice == \"letter\"\n"
- name: winning-guess-not-counted
  case: summary-guesses
  edits:
    - - 'if attempt == phrase:'
      - "if attempt == phrase:\n            guesses[player] -= 1"
- name: wrong-phrase-not-counted
  case: summary-guesses
  edits:
    - - 'print("Nope!")'
      - "print(\"Nope!\")\n    guesses[player] -= choice == \"phrase\""
- name: hits-not-counted
  case: summary-guesses
  edits:
    - - 'print("Correct!")'
      - "print(\"Correct!\")\n            guesses[player] -= 1"
- name: counts-swapped
  case: summary-guesses
  edits:
    - - 'turns[p], "turns and guessed", guesses[p]'
      - 'guesses[p], "turns and guessed", turns[p]'
- name: third-players-guesses-go-to-second
  case: summary-guesses
  base: unrolled.py
  edits:
    - - 'guesses3 += 1'
      - 'guesses2 += 1'
- name: summary-missing
  case: summary-guesses
  edits:
    - - 'for p in range(3):'
      - 'for p in range(0):'
- name: first-turn-not-counted
  case: summary-turns
  edits:
    - - '[1, 0, 0]'
      - '[0, 0, 0]'
- name: turn-counted-when-it-ends
  case: summary-turns
  edits:
    - - '[1, 0, 0]'
      - '[0, 0, 0]'
    - - "    turns[player] += 1\n"
      - "    turns[player - 1] += 1\n"
- name: turn-not-counted-on-wrap
  case: summary-turns
  edits:
    - - "    turns[player] += 1\n"
      - "    turns[player] += player > 0\n"
- name: hit-counted-as-turn
  case: summary-turns
  edits:
    - - 'print("Correct!")'
      - "print(\"Correct!\")\n            turns[player] += 1"
- name: rounds-counted-as-turns
  case: summary-turns
  edits:
    - - '"had", turns[p]'
      - '"had", turns[0]'
- name: guesses-reset-each-turn
  case: summary-turns
  edits:
    - - "    turns[player] += 1\n"
      - "    turns[player] += 1\n    guesses[player] = 0\n"
- name: huh-counted-as-guess
  case: summary-huh
  edits:
    - - 'print("Huh?")'
      - "print(\"Huh?\")\n        guesses[player] += 1"
- name: huh-counted-as-turn
  case: summary-huh
  edits:
    - - 'print("Huh?")'
      - "print(\"Huh?\")\n        turns[player] += 1"
- name: unreached-player-left-out
  case: summary-huh
  edits:
    - - 'for p in range(3):'
      - 'for p in range(3 - turns.count(0)):'
- name: summary-sorted-by-name
  case: handout-run-2
  edits:
    - - 'for p in range(3):'
      - 'for p in sorted(range(3), key=names.__getitem__):'
- name: stops-after-thirty-guesses
  case: long-game
  edits:
    - - 'while True:'
      - 'while sum(guesses) < 30:'
- name: cannot-win-on-full-board
  case: long-game
  edits:
    - - 'attempt == phrase'
      - 'attempt == phrase and "_" in board'
- name: phrase-with-capitals-cannot-be-won
  case: long-game
  edits:
    - - 'attempt == phrase'
      - 'attempt == phrase and attempt.islower()'
- name: no-huh-after-a-hit
  case: every-player
  edits:
    - - 'player = 0'
      - "player = 0\nhit = False"
    - - 'while choice not in'
      - 'while not hit and choice not in'
    - - 'print("Correct!")'
      - "print(\"Correct!\")\n            hit = True"
    - - 'print("Nope!")'
      - "print(\"Nope!\")\n    hit = False"
