name: getGuessedWord
values: {secret: album}
compare: {ignore_spacing: true}
calls:
  - {function: getGuessedWord, arguments: [melon, [l, z, m]], returns: m_l__}
  - {function: getGuessedWord, arguments: [papaya, [a]], returns: _a_a_a}
  - {function: getGuessedWord, arguments: [kiwi, []], returns: ____}
  - {function: getGuessedWord, arguments: [kiwi, [w, i, q, k]], returns: kiwi}
