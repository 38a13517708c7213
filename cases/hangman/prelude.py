"""Gives the game the case's word list and secret word, however the program asks for them."""

import io
import os
import sys

MYPY = False
if MYPY:
    from typing import Any

program = globals()["program"]  # type: Any
builtins = __import__("__builtin__" if sys.version_info[0] == 2 else "builtins")  # type: Any
WORDS = os.path.abspath("words.txt")
SECRET = program.values.get("secret")
games = []  # type: list[Any]


def redirected(real_open):
    # type: (Any) -> Any
    """Any text file that is read is the word list, whatever its author's machine called it."""

    def open_words(file, mode="r", *args, **kwargs):
        # type: (Any, str, *Any, **Any) -> Any
        name = str(file).lower()
        is_list = name.endswith(".txt") or "word" in name and not os.path.exists(file)
        return real_open(WORDS if is_list and "r" in mode else file, mode, *args, **kwargs)

    return open_words


def replace_secret(frame, event, argument):
    # type: (Any, str, Any) -> None
    """Sees every call begin, and swaps the first argument of the first `hangman`."""
    code = frame.f_code
    if code.co_name.lower() != "hangman" or not code.co_flags & 1:  # A class body is no function.
        return
    games.append(code)
    name = code.co_varnames[0] if code.co_argcount else None
    chosen = frame.f_locals.get(name)
    if isinstance(chosen, str):
        for key, value in list(frame.f_globals.items()):
            if value is chosen:
                frame.f_globals[key] = SECRET
        frame.f_locals[name] = SECRET


def noting_input(real_input):
    # type: (Any) -> Any
    def ask(*prompt):
        # type: (*Any) -> Any
        games.append(prompt)
        return real_input(*prompt)

    return ask


def run(run_file=program.run):
    # type: (Any) -> None
    """Starts the game if the file only defines it."""
    sys.settrace(replace_secret)
    run_file()
    hangman = program.main.get("hangman")
    if not games and callable(hangman):
        hangman(*[SECRET][: hangman.__code__.co_argcount])


builtins.open = redirected(builtins.open)
io.open = redirected(io.open)
os.chdir = lambda path: None  # The author's folder is not here.
if SECRET:
    for reader in ("input", "raw_input"):
        if hasattr(builtins, reader):
            setattr(builtins, reader, noting_input(getattr(builtins, reader)))
    program.run = run
