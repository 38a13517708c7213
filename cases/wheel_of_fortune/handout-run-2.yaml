name: The handout's second full run
transcript: |
  %%%%%%%%%%%%%%%%%%%%%%%%
  %%% WHEEL OF FORTUNE %%%
  %%%%%%%%%%%%%%%%%%%%%%%%
  Host, enter a phrase: <<the tart>>
  Player 1, enter your name: <<Joe>>
  Player 2, enter your name: <<Archie>>
  Player 3, enter your name: <<Sally>>
  The phrase is: ___ ____
  Joe, guess letter or phrase? <<letter>>
  Joe, guess a letter: <<k>>
  Nope!
  The phrase is: ___ ____
  Archie, guess letter or phrase? <<letter>>
  Archie, guess a letter: <<Q>>
  Nope!
  The phrase is: ___ ____
  Sally, guess letter or phrase? <<letter>>
  Sally, guess a letter: <<t>>
  Correct!
  The phrase is: t__ t__t
  Sally, guess letter or phrase? <<letter>>
  Sally, guess a letter: <<h>>
  Correct!
  The phrase is: th_ t__t
  Sally, guess letter or phrase? <<phrase>>
  Sally, guess a phrase: <<the tort>>
  Nope!
  The phrase is: th_ t__t
  Joe, guess letter or phrase? <<letter>>
  Joe, guess a letter: <<e>>
  Correct!
  The phrase is: the t__t
  Joe, guess letter or phrase? <<letter>>
  Joe, guess a letter: <<r>>
  Correct!
  The phrase is: the t_rt
  Joe, guess letter or phrase? <<phrase>>
  Joe, guess a phrase: <<the tert>>
  Nope!
  The phrase is: the t_rt
  Archie, guess letter or phrase? <<phrase>>
  Archie, guess a phrase: <<the tart>>
  Player Archie wins!
  Player Joe had 2 turns and guessed 4 times
  Player Archie had 2 turns and guessed 2 times
  Player Sally had 1 turns and guessed 3 times
