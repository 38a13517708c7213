"""Gives a program the case's draws in place of chance. It runs as a prelude does.

A draw is a place in its range, so `randint(1, 6)`, `randrange(6) + 1`, `int(random() * 6) + 1`
and `choice` of six things all get the same one. Once the draws are used up, the seed decides.
"""

import random

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

program = globals()["program"]  # type: Any
module = random  # type: Any
places = list(program.request["draws"])
starts = []  # type: list[Any]


def script(generator):
    # type: (Any) -> None
    real_random, real_randrange = generator.random, generator.randrange
    real_below = getattr(generator, "_randbelow", None)

    def fraction(self):
        # type: (Any) -> Any
        if not places:
            return real_random(self)
        program.report("draw", "", "")
        return places.pop(0)

    def below(self, size, *args):
        # type: (Any, int, *Any) -> Any
        if not places or size <= 0:
            return real_below(self, size, *args)  # type: ignore[misc]
        program.report("draw", size, starts[-1] if starts else "")
        return int(places.pop(0) * size)

    def randrange(self, start, *rest, **named):
        # type: (Any, Any, *Any, **Any) -> Any
        starts.append(start if rest else 0)
        try:
            return real_randrange(self, start, *rest, **named)
        finally:
            starts.pop()

    generator.random, generator._randbelow, generator.randrange = fraction, below, randrange


script(module.SystemRandom)
script(module.Random)
module.random, module.randrange = module._inst.random, module._inst.randrange
