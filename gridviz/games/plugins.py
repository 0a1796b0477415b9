"""Games from other packages. Whatever is wrong with one costs only that one."""

import re
import sys
from contextlib import redirect_stdout, suppress
from functools import cache
from pathlib import Path
from traceback import walk_tb
from typing import NamedTuple

from gridviz.core.language import say
from gridviz.games.base.simulation import Game

_GROUP = "gridviz.games"

_owners: dict[str, str] = {}
"""The plug-in that each top-level module belongs to."""


class Loaded(NamedTuple):
    games: dict[str, Game]
    """By their names in lower case."""
    failures: dict[str, str]
    """Why each of the other plug-ins is left out."""


@cache
def load(taken: frozenset[str]) -> Loaded:
    """The installed plug-ins, but for those that want a name which is `taken`."""
    loaded = Loaded({}, {})
    if not _may_be_installed():
        return loaded
    from importlib.metadata import entry_points

    for point in sorted(entry_points(group=_GROUP), key=lambda point: point.name):
        try:
            with redirect_stdout(sys.stderr):
                game = point.load()
        except (Exception, SystemExit) as error:
            loaded.failures[point.name] = f"{type(error).__name__}: {error}"
            continue
        if not isinstance(game, Game):
            loaded.failures[point.name] = say("{name} is not a Game", name=point.value)
            continue
        name = str(game.name).lower()
        if name in taken or name in loaded.games or not re.fullmatch(r"\w[\w-]*", name):
            loaded.failures[point.name] = say('the name "{name}" cannot be had', name=game.name)
        else:
            loaded.games[name] = game
            _owners[point.module.partition(".")[0]] = point.name
    return loaded


def _may_be_installed() -> bool:
    """A quick look, since `importlib.metadata` takes longer to import than a replay to start."""
    for folder in map(Path, sys.path):
        if folder.is_file():  # An archive, which only the slow way can read.
            return True
        for points in folder.glob("*-info/entry_points.txt"):
            with suppress(OSError):
                if f"[{_GROUP}]".encode() in points.read_bytes():
                    return True
    return False


def culprit(error: BaseException) -> str | None:
    """Where in a plug-in an error arose, if it did."""
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        module = frame.f_globals.get("__name__", "")
        if name := _owners.get(module.partition(".")[0]):
            return f"{name} ({module}:{line})"
    return None
