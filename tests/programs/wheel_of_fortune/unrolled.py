# Each player's turn is written out in full, so a fault can be given to one player only.
# Open points: a repeated letter is right again; blank lines are added freely.
import sys


def show():
    board = ""
    for character in phrase:
        if character == " " or character in found:
            board = board + character
        else:
            board = board + "_"
    print("\nThe phrase is:", board)


def choose(name):
    answer = input(name + ", guess letter or phrase? ")
    if answer == "letter" or answer == "phrase":
        return answer
    print("Huh?")
    return choose(name)


def try_letter(name):
    letter = input(name + ", guess a letter: ")
    found.append(letter)
    return phrase.count(letter) > 0


def finish(winner):
    print("Player " + winner + " wins!\n")
    print(f"Player {name1} had {turns1} turns and guessed {guesses1} times")
    print(f"Player {name2} had {turns2} turns and guessed {guesses2} times")
    print(f"Player {name3} had {turns3} turns and guessed {guesses3} times")
    sys.exit()


print("%" * 24 + "\n%%% WHEEL OF FORTUNE %%%\n" + "%" * 24 + "\n")
phrase = input("Host, enter a phrase: ")
name1 = input("Player 1, enter your name: ")
name2 = input("Player 2, enter your name: ")
name3 = input("Player 3, enter your name: ")
found = []
turns1 = turns2 = turns3 = 0
guesses1 = guesses2 = guesses3 = 0

while True:
    turns1 += 1
    while True:
        show()
        guesses1 += 1
        if choose(name1) == "phrase":
            if input(name1 + ", guess a phrase: ") == phrase:
                finish(name1)
            break
        if not try_letter(name1):
            break
        print("Correct!")
    print("Nope!")

    turns2 += 1
    while True:
        show()
        guesses2 += 1
        if choose(name2) == "phrase":
            if input(name2 + ", guess a phrase: ") == phrase:
                finish(name2)
            break
        if not try_letter(name2):
            break
        print("Correct!")
    print("Nope!")

    turns3 += 1
    while True:
        show()
        guesses3 += 1
        if choose(name3) == "phrase":
            if input(name3 + ", guess a phrase: ") == phrase:
                finish(name3)
            break
        if not try_letter(name3):
            break
        print("Correct!")
    print("Nope!")
