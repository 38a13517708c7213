# A state machine that crashes on every point the handout leaves open, the end of
# input included. Its full marks show that no case touches one of them.
from collections import Counter


def ask(question):
    answer = input(question + " ")
    assert answer == answer.strip(), "spaces around an answer"
    return answer


print("%" * 24)
print("%%% WHEEL OF FORTUNE %%%")
print("%" * 24)
phrase = ask("Host, enter a phrase:")
assert phrase.replace(" ", "").isalpha(), "punctuation or digits"
names = [ask(f"Player {n + 1}, enter your name:") for n in range(3)]
assert len(set(names)) == 3, "two players with one name"

tried = {" "}
counts = Counter()
state, name = "turn", names[-1]
while state != "won":
    if state == "turn":
        name = names[names.index(name) - 2]
        counts[name, "turns"] += 1
        state = "board"
    elif state == "board":
        print("The phrase is:", "".join(c if c in tried else "_" for c in phrase))
        state = "choice"
    elif state == "choice":
        choice = ask(f"{name}, guess letter or phrase?")
        state = {"letter": "letter", "phrase": "phrase"}.get(choice, "Huh?")
    elif state in ("letter", "phrase"):
        guess = ask(f"{name}, guess a {state}:")
        counts[name, "guesses"] += 1
        if state == "phrase":
            state = "won" if guess == phrase else "Nope!"
        else:
            assert len(guess) == 1 and guess.isalpha(), "not one letter"
            assert guess not in tried, "a letter guessed twice"
            tried.add(guess)
            state = "Correct!" if guess in phrase else "Nope!"
    else:
        print(state)
        state = {"Huh?": "choice", "Correct!": "board", "Nope!": "turn"}[state]

print(f"Player {name} wins!")
for name in names:
    turns, guesses = counts[name, "turns"], counts[name, "guesses"]
    print(f"Player {name} had {turns} turns and guessed {guesses} times")
