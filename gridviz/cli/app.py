"""The `gridviz` command."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from gridviz import __version__, games
from gridviz.cli import language, options, output
from gridviz.cli.replay import replay_command
from gridviz.cli.usage import Command, Group
from gridviz.core.language import say, speaking


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"gridviz {__version__}")
        raise typer.Exit


def build(arguments: Sequence[str] = ()) -> typer.Typer:
    """In the current language. To replay a game of ours, nothing else is loaded, for speed."""
    app = typer.Typer(
        cls=Group,
        help=say("Replay grid simulations step by step, and find where a solution goes wrong."),
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback()
    def before_any_command(
        version: Annotated[
            bool,
            typer.Option("--version", callback=_print_version, help=say("Print the version.")),
        ] = False,
        lang: Annotated[str | None, options.lang()] = None,
    ) -> None:
        pass

    ours = games.built_in(arguments[0]) if arguments else []
    for entry in ours or games.registered():
        command = replay_command(entry.name)
        summary = say("Replay a case of {title}.", title=entry.title.replace("[", "\\["))
        app.command(entry.name, cls=Command, help=summary)(command)
        for alias in entry.names[1:]:
            app.command(alias, cls=Command, hidden=True)(command)
    if not ours:
        _add_the_rest(app)
    return app


def _add_the_rest(app: typer.Typer) -> None:
    from gridviz.cli.check import check_command
    from gridviz.cli.compare import compare_command
    from gridviz.cli.debug import debug_command
    from gridviz.cli.generate import generate_command
    from gridviz.cli.manual import manual_command
    from gridviz.cli.run import run_command

    for warning in games.plugin_warnings():
        output.warn(warning)
    for name, command, summary in (
        ("run", run_command(), say("Replay the grids of any program.")),
        ("check", check_command(), say("Judge a solution, and name its mistake.")),
        ("debug", debug_command(), say("Show where a solution leaves the rules.")),
        ("compare", compare_command(), say("Show where a solution parts from an accepted one.")),
        ("generate", generate_command(), say("Print a random case.")),
        ("manual", manual_command(), say("Read the manual.")),
    ):
        # A plug-in keeps its name, even one that we have since taken.
        if not any(entry.is_called(name) for entry in games.registered()):
            app.command(name, cls=Command, help=summary)(command)


def main() -> None:
    arguments = sys.argv[1:]
    # Help is written while the commands are built, which is before any option is parsed.
    with speaking(language.chosen(arguments)):
        output.prepare_streams()
        build(arguments)(prog_name="gridviz", windows_expand_args=False)
