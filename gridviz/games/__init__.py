"""The games, one folder each. A game is imported when it is first asked for."""

from importlib import import_module
from typing import NamedTuple

from gridviz.core.errors import UserError
from gridviz.core.game import AnyGame
from gridviz.core.language import printable, say

__all__ = ["snake", "stacks"]


class Registration(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    title: str


def registered() -> list[Registration]:
    return [
        Registration("snake", ("3190",), say("Snake (problem 3190)")),
        Registration("stacks", ("17837", "newgame2"), say("New Game 2 (problem 17837)")),
    ]


def find(name: str) -> AnyGame:
    """The game with this name or alias."""
    for entry in registered():
        if name.lower() in (entry.name, *entry.aliases):
            game: AnyGame = import_module(f"{__name__}.{entry.name}").GAME
            return game
    known = ", ".join(entry.name for entry in registered())
    raise UserError(
        say('no game is called "{name}"; there are: {known}', name=printable(name), known=known)
    )
