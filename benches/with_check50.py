"""One check50 check for each game in the file $GAMES."""

import json
import os
import shlex
from pathlib import Path

import check50  # type: ignore

COMMAND = shlex.join([os.environ["GAME_PYTHON"], os.environ["GAME_PROGRAM"]])


def add_check(name: str, turns: list[list[str]], ending: str) -> None:
    def play() -> None:
        """plays a whole game"""
        program = check50.run(COMMAND)
        for shown, typed in turns:
            program.stdout(shown, regex=False)
            if program.process.before:
                raise check50.Mismatch(shown, program.process.before + shown)
            # The prompt has been matched, which spares check50 its 100 ms of listening for one.
            program.stdin(typed, prompt=False)
        rest = program.stdout()
        if rest != ending:
            raise check50.Mismatch(ending, rest)

    # check50 finds a check by its function's name in this module.
    play.__name__ = play.__qualname__ = name
    globals()[name] = check50.check()(play)


for number, game in enumerate(json.loads(Path(os.environ["GAMES"]).read_text(encoding="utf-8"))):
    add_check(f"game_{number}", game["turns"], game["ending"])
