# One loop and parallel lists. Most entries of faults.yaml edit this text.
# Open points: a repeated, empty or long letter guess is right if the phrase has it.
print("%%%%%%%%%%%%%%%%%%%%%%%%")
print("%%% WHEEL OF FORTUNE %%%")
print("%%%%%%%%%%%%%%%%%%%%%%%%")
phrase = input("Host, enter a phrase: ")
names = []
for number in range(1, 4):
    names.append(input("Player " + str(number) + ", enter your name: "))

board = []
for character in phrase:
    board.append(" " if character == " " else "_")
turns = [1, 0, 0]
guesses = [0, 0, 0]
player = 0

while True:
    name = names[player]
    print("The phrase is: " + "".join(board))
    question = name + ", guess letter or phrase? "
    choice = input(question)
    while choice not in ("letter", "phrase"):
        print("Huh?")
        choice = input(question)
    guesses[player] += 1
    if choice == "letter":
        letter = input(name + ", guess a letter: ")
        if letter in phrase:
            for i in range(len(phrase)):
                if phrase[i] == letter:
                    board[i] = phrase[i]
            print("Correct!")
            continue
    else:
        attempt = input(name + ", guess a phrase: ")
        if attempt == phrase:
            break
    print("Nope!")
    player = (player + 1) % 3
    turns[player] += 1

print("Player", name, "wins!")
for p in range(3):
    print("Player", names[p], "had", turns[p], "turns and guessed", guesses[p], "times")
