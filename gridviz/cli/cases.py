"""Loads the case that a command was given."""

from pathlib import Path
from typing import Any

from gridviz import games
from gridviz.core.errors import CaseError, UserError
from gridviz.core.game import AnyGame
from gridviz.core.language import say
from gridviz.core.source import display_name, read_text

_PROGRAMS = (".py", ".c", ".cc", ".cpp", ".java", ".js")


def load_case(game: AnyGame, path: str) -> Any:
    text = read_text(path)
    name = display_name(path)
    try:
        return game.parse(text)
    except CaseError as error:
        message = f"{name}, {error}"
    if other := _game_of(text, game):
        message += "\n" + say(
            "This is a case of {other}, not of {game}. Try: gridviz {other} {path}",
            other=other,
            game=game.name,
            path=path if path == "-" else name,
        )
    if Path(path).suffix.lower() in _PROGRAMS:
        message = say(
            "{name} is a program, not a case. To judge it: gridviz check {game} {name}",
            name=name,
            game=game.name,
        )
    raise UserError(message)


def _game_of(text: str, tried: AnyGame) -> str | None:
    for entry in games.registered():
        if entry.name != tried.name:
            try:
                games.find(entry.name, only_to_replay=True).parse(text)
            except Exception:  # Whatever a plug-in makes of a case that is not its own.
                continue
            return entry.name
    return None
