"""Reads the cases and inputs that a command was given, from files or from a paste."""

import sys
from collections.abc import Callable
from functools import partial

from gridviz.cli import output
from gridviz.core.errors import UserError
from gridviz.core.folders import input_file
from gridviz.core.language import say
from gridviz.core.source import read_text
from gridviz.games.base.simulation import Game
from gridviz.games.case_file import CaseFile, needs_no_more, parse_case_file


def load_file(game: Game, path: str) -> CaseFile:
    if path != "-":
        path = input_file(path)
        return parse_case_file(game, path, read_text(path))
    prompt = say("Now paste a case. It starts once it is complete; Ctrl+D ends it sooner.")
    return parse_case_file(game, path, read_stdin(prompt, partial(needs_no_more, game)))


def warn_of_case(file: CaseFile, number: int) -> None:
    for warning in file.warnings(number):
        output.warn(f"{file.name(number)}: {warning}")


def read_stdin(prompt: str, is_enough: Callable[[str], bool] = lambda text: False) -> str:
    """What is piped in. At a terminal, what is pasted after the prompt."""
    if sys.stdin and sys.stdin.isatty():
        from gridviz.terminal import capabilities, paste

        if paste.is_possible():
            if capabilities.in_notebook():
                raise UserError(
                    say("a notebook cannot take a pasted case; name a file, or pipe one in")
                )
            return paste.take(prompt, is_enough)
    return read_text("-")
