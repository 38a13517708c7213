# The mistake: randrange leaves out its upper end.
import random

print("High or Low: 4 to 6 is high, 1 to 3 is low.")
rounds = int(input("How many rounds? "))
wins = 0
total = 0
for number in range(1, rounds + 1):
    call = input(f"Round {number}: high or low? ").lower()
    while call not in ("high", "low"):
        call = input("Please type high or low: ").lower()
    roll = random.randrange(1, 6)
    total += roll
    if (roll >= 4) == (call == "high"):
        wins += 1
        print(f"You rolled {roll}. You win!")
    else:
        print(f"You rolled {roll}. You lose.")
print(f"You won {wins} of {rounds}.")
print(f"Average roll: {total / rounds:.2f}")
