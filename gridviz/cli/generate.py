"""`gridviz generate`."""

import random
from collections.abc import Callable
from typing import Annotated

from gridviz import games
from gridviz.cli import options, output


def generate_command() -> Callable[..., None]:
    def command(
        game: Annotated[str, options.game()],
        seed: Annotated[int | None, options.seed()] = None,
        lang: Annotated[str | None, options.lang()] = None,
    ) -> None:
        from gridviz.judge.problems import generated

        with output.reporting_errors():
            print(next(generated(games.find(game), seed_or_random(seed))).text, end="")

    return command


def seed_or_random(seed: int | None) -> int:
    return random.randrange(1_000_000) if seed is None else seed
