program = globals()["program"]
print("Season:", program.values.get("season", "none"))
