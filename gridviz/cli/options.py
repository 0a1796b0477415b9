"""Arguments and options that several commands take. Made on demand, in the reader's language."""

from typing import Any

import typer

from gridviz import games
from gridviz.core.language import say


def game() -> Any:
    names = [entry.name for entry in games.registered()]
    return typer.Argument(metavar="GAME", help=", ".join(names), autocompletion=lambda: names)


def solution() -> Any:
    return typer.Argument(
        metavar="SOLUTION", help=say("Your program: Python, C, C++, Java or JavaScript.")
    )


def seed() -> Any:
    return typer.Option("--seed", metavar="N", help=say("Generate the same cases again."))


def timeout() -> Any:
    return typer.Option("--timeout", metavar="S", help=say("Seconds allowed for a case."))


def python() -> Any:
    return typer.Option(
        "--python", metavar="PATH", help=say("The interpreter for a Python solution.")
    )


def command() -> Any:
    return typer.Option(
        "--command",
        metavar="TEXT",
        help=say('How to run any other language, as in "ruby {{}}", where {{}} is the solution.'),
    )


def json() -> Any:
    return typer.Option("--json", help=say("Print the result as JSON."))


def speed() -> Any:
    return typer.Option("--speed", metavar="N", help=say("Steps a second, from 0.25 to 1000."))


def at() -> Any:
    return typer.Option("--at", metavar="STEP", help=say("Start paused on this step."))
