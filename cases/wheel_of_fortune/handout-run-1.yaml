name: The handout's first full run
transcript: |
  %%%%%%%%%%%%%%%%%%%%%%%%
  %%% WHEEL OF FORTUNE %%%
  %%%%%%%%%%%%%%%%%%%%%%%%
  Host, enter a phrase: <<judah>>
  Player 1, enter your name: <<A>>
  Player 2, enter your name: <<B>>
  Player 3, enter your name: <<C>>
  The phrase is: _____
  A, guess letter or phrase? <<letter>>
  A, guess a letter: <<j>>
  Correct!
  The phrase is: j____
  A, guess letter or phrase? <<letter>>
  A, guess a letter: <<h>>
  Correct!
  The phrase is: j___h
  A, guess letter or phrase? <<letter>>
  A, guess a letter: <<g>>
  Nope!
  The phrase is: j___h
  B, guess letter or phrase? <<letter>>
  B, guess a letter: <<d>>
  Correct!
  The phrase is: j_d_h
  B, guess letter or phrase? <<phrase>>
  B, guess a phrase: <<judah>>
  Player B wins!
  Player A had 1 turns and guessed 3 times
  Player B had 1 turns and guessed 2 times
  Player C had 0 turns and guessed 0 times
