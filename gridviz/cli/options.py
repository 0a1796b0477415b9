"""Arguments and options that several commands take. Made on demand, in the reader's language."""

from typing import Any

import typer

from gridviz import games
from gridviz.core.language import LANGUAGES, say


def game(help: str | None = None) -> Any:
    return typer.Argument(
        metavar="GAME",
        help=help or say("A game's name, or its problem's number."),
        autocompletion=lambda: [entry.name for entry in games.registered()],
    )


def optional_game() -> Any:
    return game(say("A game's name or number. Leave it out to have it worked out."))


def solution(name: str = "SOLUTION") -> Any:
    return typer.Argument(
        metavar=name, help=say("Your program: Python, C, C++, Java or JavaScript.")
    )


def cases() -> Any:
    return typer.Option("--cases", metavar="N", help=say("How many cases to generate."))


def save() -> Any:
    return typer.Option(
        "--save", metavar="FOLDER", help=say("Keep the failing case as .in and .out.")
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


def case() -> Any:
    return typer.Option("--case", metavar="K", help=say("Which case, of a file with several."))


def speed() -> Any:
    return typer.Option("--speed", metavar="N", help=say("Steps a second, from 0.25 to 1000."))


def at() -> Any:
    return typer.Option("--at", metavar="STEP", help=say("Start paused on this step."))


def export() -> Any:
    return typer.Option(
        "--export", metavar="FILE", help=say("Write an .html page, a .gif, a .png or a .cast.")
    )


def steps() -> Any:
    return typer.Option("--steps", metavar="A-B", help=say("The steps to export, as in 10-50."))


def board_only() -> Any:
    return typer.Option("--board-only", help=say("Export the board, with nothing around it."))


def light() -> Any:
    return typer.Option("--light", help=say("Export on a light background."))


def lang() -> Any:
    """Only checked here. It has been acted on already."""

    def check(value: str | None) -> None:
        if value is not None and value.lower() not in LANGUAGES:
            raise typer.TyperException(say("--lang is {name}; expected en or ko", name=value))

    return typer.Option(
        "--lang",
        metavar="en|ko",
        help=say("English or Korean."),
        callback=check,
        autocompletion=lambda: list(LANGUAGES),
    )
