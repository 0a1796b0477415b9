"""`gridviz generate`."""

from collections.abc import Callable
from typing import Annotated

from gridviz import games
from gridviz.cli import options, output
from gridviz.judge.problems import generated


def make_command() -> Callable[..., None]:
    def command(
        game: Annotated[str, options.game()],
        seed: Annotated[int | None, options.seed()] = None,
        lang: Annotated[str | None, options.lang()] = None,
    ) -> None:
        with output.reporting_errors():
            print(next(generated(games.find(game), options.seed_or_random(seed))).text, end="")

    return command
