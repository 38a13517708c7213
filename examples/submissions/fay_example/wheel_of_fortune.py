# Wheel of Fortune, by Fay Example


def reveal(phrase: str, board: str, letter: str) -> str:
    i = phrase.find(letter)
    return board[:i] + letter + board[i + 1 :]


def choose(name: str) -> str:
    while True:
        choice = input(name + ", guess letter or phrase? ")
        if choice in ("letter", "phrase"):
            return choice
        print("Huh?")


def main() -> None:
    print("%%%%%%%%%%%%%%%%%%%%%%%%")
    print("%%% WHEEL OF FORTUNE %%%")
    print("%%%%%%%%%%%%%%%%%%%%%%%%")
    phrase = input("Host, enter a phrase: ")
    names = [input(f"Player {n}, enter your name: ") for n in (1, 2, 3)]
    board = "".join(" " if character == " " else "_" for character in phrase)
    turns = [1, 0, 0]
    guesses = [0, 0, 0]
    player = 0

    while True:
        print("The phrase is:", board)
        choice = choose(names[player])
        guess = input(f"{names[player]}, guess a {choice}: ")
        guesses[player] += 1
        if choice == "phrase" and guess == phrase:
            break
        if choice == "letter" and guess in phrase:
            print("Correct!")
            board = reveal(phrase, board, guess)
        else:
            print("Nope!")
            player = (player + 1) % 3
            turns[player] += 1

    print(f"Player {names[player]} wins!")
    for i in range(3):
        print(f"Player {names[i]} had {turns[i]} turns and guessed {guesses[i]} times")


main()
