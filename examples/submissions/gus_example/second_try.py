# Wheel of Fortune, by Gus Example

phrase = input("Host, enter a phrase: ")
