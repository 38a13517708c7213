# No loops and no input(): recursion over a history, through sys.stdin, in colour.
# Open points: only the first character of a letter guess is used, digits show,
# and players who share a name share their counts.
import re
import sys


def say(text):
    sys.stdout.write(text + "  \n")


def ask(question):
    sys.stdout.write(question + " ")
    sys.stdout.flush()
    return next(sys.stdin).rstrip("\n")


def play(phrase, names, found, turns, guesses):
    board = re.sub(f"[^ 0-9{re.escape(found)}]", "_", phrase)
    say(f"The phrase is: \033[1m{board}\033[0m")
    name = names[0]
    kind = choose(name)
    guess = ask(f"{name}, guess a {kind}:")
    guesses = (*guesses, name)
    if kind == "phrase" and guess == phrase:
        return name, turns, guesses
    if kind == "letter" and guess[0] in phrase:
        say("\033[32mCorrect!\033[0m")
        return play(phrase, names, found + guess[0], turns, guesses)
    say("\033[31mNope!\033[0m")
    return play(phrase, (*names[1:], name), found, (*turns, names[1]), guesses)


def choose(name):
    kind = ask(f"{name}, guess letter or phrase?")
    return kind if re.fullmatch("letter|phrase", kind) else say("Huh?") or choose(name)


say("{0}\n%%% WHEEL OF FORTUNE %%%\n{0}".format("%" * 24))
secret = ask("Host, enter a phrase:")
seats = tuple(ask(f"Player {n}, enter your name:") for n in "123")
winner, begun, made = play(secret, seats, "", seats[:1], ())
say(f"Player {winner} wins!")
LINE = "Player {} had {} turns and guessed {} times"
say("\n".join(LINE.format(n, begun.count(n), made.count(n)) for n in seats))
