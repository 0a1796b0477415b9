"""The games: ours, one folder each, and those of other packages. Each is imported on demand."""

from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from gridviz.core.errors import UserError
from gridviz.core.game import AnyGame
from gridviz.core.language import printable, say
from gridviz.games import plugins

__all__ = ["snake", "stacks"]

_COMMANDS = ("check", "debug", "generate", "manual")


class Registration(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    title: str

    def is_called(self, word: str) -> bool:
        return word.lower() in (self.name, *self.aliases)


def built_in() -> list[Registration]:
    return [
        Registration("snake", ("3190",), say("Snake (problem 3190)")),
        Registration("stacks", ("17837", "newgame2"), say("New Game 2 (problem 17837)")),
    ]


def registered() -> list[Registration]:
    added = _plugins().games.values()
    return built_in() + [Registration(g.name, (), say(g.title or g.name)) for g in added]


def plugin_warnings() -> list[str]:
    return [
        say("the plug-in {name} is left out: {reason}", name=printable(name), reason=printable(why))
        for name, why in _plugins().failures.items()
    ]


def find(name: str, only_to_replay: bool = False) -> AnyGame:
    """The game with this name or alias. A replay starts sooner without its exam and its lens."""
    for entry in built_in():
        if entry.is_called(name):
            package = f"{__name__}.{entry.name}"
            game: AnyGame = import_module(package).GAME
            if only_to_replay:
                return game
            exam, lens = import_module(f"{package}.exam"), import_module(f"{package}.lens")
            return replace(game, exam=exam.EXAM, lens=lens.LENS)
    if added := _plugins().games.get(name.lower()):
        return added
    known = ", ".join(entry.name for entry in registered())
    raise UserError(
        say('no game is called "{name}"; there are: {known}', name=printable(name), known=known)
    )


def _plugins() -> plugins.Loaded:
    names = (name for entry in built_in() for name in (entry.name, *entry.aliases))
    return plugins.load(frozenset([*_COMMANDS, *names]))
