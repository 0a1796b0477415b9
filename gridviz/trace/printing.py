"""The line that a program which is not recorded can print, to show its states."""

from collections.abc import Sequence
from typing import Any

from gridviz.core import fields
from gridviz.core.language import say
from gridviz.languages import language_of
from gridviz.processes.program import Solution


def advice(solution: Solution, game_fields: Sequence[fields.Field[Any]]) -> list[str]:
    """A sentence, and then the code if the language is known. Empty if no field can be printed."""
    what = next(filter(None, map(_numbers_of, game_fields)), None)
    if what is None:
        return []
    if code := language_of(solution).state_print(solution):
        text = say(
            "To see the program's own states, put this at the top of each step, "
            "with state listing {what}:",
            what=what,
        )
        return [text, code]
    return [
        say(
            "To see the program's own states, have it print a line to standard error "
            "at the top of each step: @, and then {what}.",
            what=what,
        )
    ]


def _numbers_of(field: fields.Field[Any]) -> str:
    match field:
        case fields.Path():
            return say("the row and column of each cell of the body")
        case fields.Piles():
            return say("the row, column, number and heading of each piece, stack by stack")
        case fields.Position():
            return say("the row and column of what moves")
        case fields.Grid() | fields.Occupants():
            return say("the number on each cell, row by row")
    return ""
