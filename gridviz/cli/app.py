"""The `gridviz` command."""

from typing import Annotated

import typer

from gridviz import __version__, games
from gridviz.cli import output
from gridviz.cli.check import check_command
from gridviz.cli.debug import debug_command
from gridviz.cli.generate import generate_command
from gridviz.cli.replay import replay_command
from gridviz.core.language import say


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"gridviz {__version__}")
        raise typer.Exit


def build() -> typer.Typer:
    app = typer.Typer(
        help=say("Replay grid simulations in the terminal, step by step."),
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback()
    def options(
        version: Annotated[
            bool,
            typer.Option("--version", callback=_print_version, help=say("Print the version.")),
        ] = False,
    ) -> None:
        pass

    for game in games.registered():
        command = replay_command(game.name)
        app.command(game.name, help=say("Replay a case of {title}.", title=game.title))(command)
        for alias in game.aliases:
            app.command(alias, hidden=True)(command)
    for name, command, summary in (
        ("check", check_command(), say("Judge a solution, and name its mistake.")),
        ("debug", debug_command(), say("Show where a solution leaves the rules.")),
        ("generate", generate_command(), say("Print a random case.")),
    ):
        app.command(name, help=summary)(command)
    return app


def main() -> None:
    output.prepare_streams()
    build()(prog_name="gridviz", windows_expand_args=False)
