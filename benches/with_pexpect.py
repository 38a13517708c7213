"""Plays games with pexpect at its fastest, and prints the seconds that they took.

Usage: with_pexpect.py GAMES.json COMMAND...
"""

import json
import sys
import time
from pathlib import Path

import pexpect  # type: ignore


def play(command: list[str], turns: list[list[str]], ending: str) -> None:
    child = pexpect.spawn(command[0], command[1:], encoding="utf-8", echo=False)
    child.delaybeforesend = child.delayafterread = None
    child.delayafterclose = child.delayafterterminate = 0
    child.ptyproc.delayafterclose = child.ptyproc.delayafterterminate = 0
    for shown, typed in turns:
        child.expect_exact(shown.replace("\n", "\r\n"))
        assert child.before == "", child.before
        child.sendline(typed)
    child.expect(pexpect.EOF)
    assert child.before == ending.replace("\n", "\r\n"), child.before
    child.wait()
    child.close()


def main() -> None:
    games = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    start = time.perf_counter()
    for game in games:
        play(sys.argv[2:], game["turns"], game["ending"])
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main()
