"""`gridviz generate`."""

from collections.abc import Callable
from typing import Annotated

from gridviz import games
from gridviz.cli import options, output
from gridviz.games.base.exam import problem_of


def make_command() -> Callable[..., None]:
    def command(
        game: Annotated[str, options.game()],
        seed: Annotated[int | None, options.seed()] = None,
        lang: Annotated[str | None, options.lang()] = None,
    ) -> None:
        with output.reporting_errors():
            [case] = problem_of(games.find(game)).generated(options.seed_or_random(seed), 1)
            print(case.text, end="")

    return command
