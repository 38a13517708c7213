# Classes, a main guard, and prompts printed apart from input().
# Open points: answers are stripped, a bad or repeated letter is asked for again,
# only letters are hidden, and the end of input is a goodbye.
from dataclasses import dataclass
from itertools import cycle


def ask(question):
    print(question, end=" ")
    return input().strip()


@dataclass
class Player:
    name: str
    turns: int = 0
    guesses: int = 0

    def __str__(self):
        counts = f"{self.turns} turns and guessed {self.guesses} times"
        return f"Player {self.name} had {counts}"


class Puzzle:
    def __init__(self, phrase):
        self.phrase = phrase
        self.tried = set()

    def __str__(self):
        hidden = set(filter(str.isalpha, self.phrase)) - self.tried
        return self.phrase.translate({ord(letter): "_" for letter in hidden})

    def new_letter(self, player):
        while True:
            letter = ask(f"{player.name}, guess a letter:")
            if len(letter) == 1 and letter not in self.tried:
                self.tried.add(letter)
                return letter
            print("One new letter, please.")

    def is_solved_by(self, player):
        player.turns += 1
        while True:
            print(f"The phrase is: {self}")
            question = f"{player.name}, guess letter or phrase?"
            while (choice := ask(question)) not in {"letter", "phrase"}:
                print("Huh?")
            player.guesses += 1
            if choice == "phrase":
                return ask(f"{player.name}, guess a phrase:") == self.phrase
            if self.new_letter(player) not in self.phrase:
                return False
            print("Correct!")


def main():
    print("%" * 24, " WHEEL OF FORTUNE ".center(24, "%"), "%" * 24, sep="\n")
    puzzle = Puzzle(ask("Host, enter a phrase:"))
    players = [Player(ask(f"Player {n}, enter your name:")) for n in (1, 2, 3)]
    for player in cycle(players):
        if puzzle.is_solved_by(player):
            print(f"Player {player.name} wins!", *players, sep="\n")
            return
        print("Nope!")


if __name__ == "__main__":
    try:
        main()
    except EOFError:
        print("Goodbye.")
