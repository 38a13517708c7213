"""Gives the game the case's word list and secret word, however the program asks for them."""

import io
import os
import sys
import time

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

program = globals()["program"]  # type: Any
builtins = __import__("__builtin__" if sys.version_info[0] == 2 else "builtins")  # type: Any
WORDS = os.path.abspath("words.txt")
SECRET = program.values.get("secret")
FIXED_WORD = br"""(?im)^([ \t]*(?:secret_?(?:word)?|word)[ \t]*=[ \t]*)(["'])[a-z]+\2"""
games = []  # type: list[Any]
starts = set()  # type: set[int]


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
        if frame.f_back.f_code.co_name == "<module>":
            starts.add(frame.f_back.f_lineno)
        if len(starts) > 1:
            sys.exit()  # A list of test games: the first has been played.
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


def replace_fixed_word():
    # type: () -> None
    """Swaps a word that is assigned in or after `hangman`, where no argument may carry it."""
    with open(program.file, "rb") as file:
        helpers, mark, game = file.read().partition(b"def hangman")
    game = game if mark else helpers
    if not any(line.split(b"#")[0].partition(b"=")[2].strip()[:1] in (b"'", b'"') for line in game.splitlines()):
        return  # Spares most programs the time that importing `re` takes.
    import re

    game, count = re.subn(FIXED_WORD, br"\1\g<2>" + SECRET.encode() + br"\2", game)
    if count:
        source = helpers + mark + game if mark else game
        program.code = compile(source, program.path, "exec", 0, True)


def run(run_file=program.run):
    # type: (Any) -> None
    """Starts the game if the file only defines it."""
    replace_fixed_word()
    sys.settrace(replace_secret)
    run_file()
    hangman = program.main.get("hangman")
    if not games and callable(hangman):
        hangman(*[SECRET][: hangman.__code__.co_argcount])


builtins.open = redirected(builtins.open)
io.open = redirected(io.open)
os.chdir = lambda path: None  # The author's folder is not here.
time.sleep = lambda seconds: None  # Dramatic pauses would only slow the grading.
if SECRET:
    for reader in ("input", "raw_input"):
        if hasattr(builtins, reader):
            setattr(builtins, reader, noting_input(getattr(builtins, reader)))
    program.run = run
