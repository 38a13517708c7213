# Wheel of Fortune, by Gus Example

print("WHEEL OF FORTUNE")
