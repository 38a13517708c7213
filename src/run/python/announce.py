"""Says when the program is about to read, where the kernel cannot. It runs as a prelude does."""

import sys
import time

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

program = globals()["program"]  # type: Any
builtins = __import__("__builtin__" if sys.version_info[0] == 2 else "builtins")  # type: Any
real_sleep = time.sleep


def announce():
    # type: () -> None
    sys.stdout.flush()
    sys.stderr.flush()
    program.report("reading")


def announcing(real_input):
    # type: (Any) -> Any
    def ask(prompt=""):
        # type: (Any) -> Any
        if sys.stdin is not keyboard:
            return real_input(prompt)
        sys.stdout.write("%s" % (prompt,))  # noqa: UP031
        announce()
        return real_input()

    return ask


class Keyboard:
    def __init__(self, stream):
        # type: (Any) -> None
        self.stream = stream

    def __getattr__(self, name):
        # type: (str) -> Any
        return getattr(self.stream, name)

    def __iter__(self):
        # type: () -> Any
        return self

    def readline(self, *size):
        # type: (*int) -> Any
        announce()
        return self.stream.readline(*size)

    def __next__(self):
        # type: () -> Any
        return self.readline() or next(iter(()))

    next = __next__


def sleep(seconds):
    # type: (float) -> None
    """A pause that is announced is never taken for a wait."""
    program.report("pausing")
    try:
        real_sleep(seconds)
    finally:
        program.report("awake")


keyboard = Keyboard(sys.stdin)  # type: Any
sys.stdin = keyboard
time.sleep = sleep  # type: ignore[assignment]
for reader in ("input", "raw_input"):
    if hasattr(builtins, reader):
        setattr(builtins, reader, announcing(getattr(builtins, reader)))
