# One turn a line.
name: A game of 38 guesses, won on a full board
inputs: [
  The Five Boxing Wizards Jump, Zoe, Mary Ann, Kit,
  letter, e, letter, i, letter, C,
  letter, T, letter, K,
  phrase, The End,
  letter, h, letter, F, letter, v, letter, L,
  what, letter, o, phrase, The Five Boxing Lizards Jump,
  letter, B, what, letter, q,
  letter, x, letter, n, letter, y,
  phrase, Wizards,
  letter, g, letter, W, phrase, The Five,
  letter, z, letter, a, phrase, The Five Boxing Wizards,
  letter, r, letter, d, phrase, Boxing Day,
  letter, s, phrase, The Five Boxing Wizards Pump,
  letter, J, phrase, Jump,
  letter, u, letter, m, letter, p, phrase, The Five Boxing Wizards Bump,
  phrase, The Five Foxing Wizards Jump,
  phrase, The Fine Boxing Wizards Jump,
  phrase, The Five Boxing Wizards Jump,
  ]
