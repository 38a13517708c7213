import random
import string

WORD_FILE = "words.txt"


def loadWords():
    print("Loading word list from file...")
    with open(WORD_FILE) as source:
        words = source.readline().split()
    print("   %d words loaded." % len(words))
    return words


def chooseWord(words):
    return random.choice(words)


def isWordGuessed(secret, tried):
    return all(letter in tried for letter in secret)


def getGuessedWord(secret, tried):
    return "".join(letter if letter in tried else "_ " for letter in secret)


def getAvailableLetters(tried):
    return "".join(letter for letter in string.ascii_lowercase if letter not in tried)


def hangman(secret):
    tried = []
    left = 8
    print("Welcome to the game, Hangman!")
    print("I am thinking of a word that is %d letters long." % len(secret))
    while left > 0 and not isWordGuessed(secret, tried):
        print("-" * 13)
        print("You have %d guesses left." % left)
        print("Available letters: " + getAvailableLetters(tried))
        guess = input("Please guess a letter: ").lower()
        if guess in tried:
            feedback = "Oops! You've already guessed that letter: "
        elif guess in secret:
            feedback = "Good guess: "
        else:
            feedback = "Oops! That letter is not in my word: "
            left -= 1
        tried.append(guess)
        print(feedback + getGuessedWord(secret, tried))
    print("-" * 11)
    if isWordGuessed(secret, tried):
        print("Congratulations, you won!")
    else:
        print("Sorry, you ran out of guesses. The word was %s." % secret)


wordlist = loadWords()
hangman(chooseWord(wordlist))
