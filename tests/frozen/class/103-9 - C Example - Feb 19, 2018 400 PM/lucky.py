import random
import sys


def double(number: int) -> int:
    return 2 * number


if __name__ == "__main__":
    with open("title.txt") as title:
        print(title.read().strip(), *sys.argv[1:])
    print("Lucky number:", random.randint(1, 6))
    name = input("Name? ")
    word = input("Word? ")
    print("Same." if word == name else "Different.")
    print("Letters:", word)
    with open("log.txt", "w") as log:
        print(name, file=log)
