name: The handout's third full run
transcript: |
  %%%%%%%%%%%%%%%%%%%%%%%%
  %%% WHEEL OF FORTUNE %%%
  %%%%%%%%%%%%%%%%%%%%%%%%
  Host, enter a phrase: <<ant>>
  Player 1, enter your name: <<Joe>>
  Player 2, enter your name: <<Sally>>
  Player 3, enter your name: <<Jamie>>
  The phrase is: ___
  Joe, guess letter or phrase? <<let>>
  Huh?
  Joe, guess letter or phrase? <<something>>
  Huh?
  Joe, guess letter or phrase? <<let>>
  Huh?
  Joe, guess letter or phrase? <<letter>>
  Joe, guess a letter: <<a>>
  Correct!
  The phrase is: a__
  Joe, guess letter or phrase? <<phrase>>
  Joe, guess a phrase: <<ant>>
  Player Joe wins!
  Player Joe had 1 turns and guessed 2 times
  Player Sally had 0 turns and guessed 0 times
  Player Jamie had 0 turns and guessed 0 times
