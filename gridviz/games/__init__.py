"""The games: ours, one folder each, and those of other packages. Each is imported on demand."""

import unicodedata
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say, speaking
from gridviz.games import plugins
from gridviz.games.base.simulation import Game

__all__ = ["dice", "dust", "fishing", "population", "robot", "shark", "snake", "stacks"]

COMMANDS = ("run", "check", "debug", "compare", "generate", "manual")


class Registration(NamedTuple):
    package: str
    """Its folder here, or empty for a plug-in."""
    names: tuple[str, ...]
    """The command, then its aliases."""
    title: str

    @property
    def name(self) -> str:
        return self.names[0]

    def is_called(self, word: str) -> bool:
        return word.lower() in map(str.lower, self.names)

    @property
    def bare_title(self) -> str:
        """The title, `bare` and without the problem's number."""
        return bare(self.title.partition("(")[0])


def bare(text: str) -> str:
    """The text's letters and digits in lower case. A Mac may store Hangul letter by letter."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", text))).lower()


def name_for(word: str) -> str:
    """The name of the game that has this word for its Korean title, or else the word."""
    if word.isascii() or word in added().games:
        return word
    with speaking("ko"):
        titled = (entry.name for entry in registered() if entry.bare_title == bare(word) != "")
        return next(titled, word)


def built_in(word: str | None = None) -> list[Registration]:
    """All of our games, or the one that a word calls for."""
    ours = [
        Registration("snake", ("snake", "3190"), say("Snake (problem 3190)")),
        Registration("stacks", ("stacks", "17837", "newgame2"), say("New Game 2 (problem 17837)")),
        Registration("robot", ("robot", "14503"), say("Robot Vacuum (problem 14503)")),
        Registration("shark", ("shark", "16236"), say("Baby Shark (problem 16236)")),
        Registration(
            "population", ("population", "16234"), say("Population Movement (problem 16234)")
        ),
        Registration("dust", ("dust", "17144"), say("Goodbye Dust (problem 17144)")),
        Registration("fishing", ("fishing", "17143"), say("King of Fishing (problem 17143)")),
        Registration("dice", ("dice", "14499"), say("Rolling the Die (problem 14499)")),
    ]
    return [entry for entry in ours if word is None or entry.is_called(name_for(word))]


def added() -> plugins.Loaded:
    """The games of other packages. None may have the name of a command or of a game of ours."""
    return plugins.load(frozenset([*COMMANDS, *(name for e in built_in() for name in e.names)]))


def registered() -> list[Registration]:
    theirs = (game.rules for game in added().games.values())
    return built_in() + [Registration("", (g.name,), say(g.title or g.name)) for g in theirs]


def plugin_warnings() -> list[str]:
    return [
        say("the plug-in {name} is left out: {reason}", name=printable(name), reason=printable(why))
        for name, why in added().failures.items()
    ]


def find(name: str, only_to_replay: bool = False) -> Game:
    """The game with this name, alias or Korean title. A replay needs no problem."""
    for entry in built_in(name):
        package = f"{__name__}.{entry.package}"
        game: Game = import_module(package).GAME
        if only_to_replay:
            return game
        return replace(game, problem=import_module(f"{package}.cases").PROBLEM)
    if theirs := added().games.get(name_for(name).lower()):
        return theirs
    known = ", ".join(entry.name for entry in registered())
    raise UserError(
        say('no game is called "{name}"; there are: {known}', name=printable(name), known=known)
    )
