name: The word is drawn at random from words.txt
partial: true
inputs: []
files:
  words.txt: {text: kaleidoscopes photosynthesis procrastination uncharacteristic misunderstandings}
seeds: [1, 2, 3, 4, 5, 6, 7, 8]
drawn: {fact: length, one_of: [13, 14, 15, 16, 17]}
hint: >-
  Running your file should start a game with a word from words.txt. End it with
  `hangman(chooseWord(wordlist))`, outside any function.
