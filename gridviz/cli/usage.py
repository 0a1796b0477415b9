"""Typer's help in the reader's language, and its usage errors in the form of ours."""

import os
import re
import sys
from collections.abc import Sequence
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from gridviz.cli import output
from gridviz.core.installation import gridviz_command
from gridviz.core.language import printable, say
from gridviz.core.shell import as_argument


class TranslatedCommand(TyperCommand):
    def get_usage(self, ctx: Any) -> str:
        return _translated_usage(super().get_usage(ctx))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _translate_help(self, ctx)
        # The parser must take SOLUTION for optional, or it could not do without the GAME before it.
        for parameter in self.params:
            parameter.required |= parameter.metavar == "SOLUTION"
        super().format_help(ctx, formatter)


class TranslatedGroup(TyperGroup):
    def get_usage(self, ctx: Any) -> str:
        return _translated_usage(super().get_usage(ctx))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _translate_help(self, ctx)
        super().format_help(ctx, formatter)

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name = args[0]
        is_file = os.path.isfile(name)  # noqa: PTH113 (it never raises)
        if is_file and name not in self.commands and not ctx.resilient_parsing:
            ctx.fail(
                say(
                    'there is no command "{name}". To judge that file: {command}',
                    name=name,
                    command=gridviz_command("check", as_argument(name)),
                )
            )
        return super().resolve_command(ctx, args)

    def main(self, *arguments: Any, **options: Any) -> Any:
        options["standalone_mode"] = False
        try:
            _keep_execution_policy(options.get("args") or sys.argv[1:])
            sys.exit(super().main(*arguments, **options) or 0)
        except typer.TyperException as error:
            # An error with no message has printed the help instead.
            if message := getattr(error, "format_message", error.__str__)():
                context = getattr(error, "ctx", None)
                command = gridviz_command(*context.command_path.split()[1:] if context else ())
                advice = say('Try "{command} --help".', command=command)
                output.complain(f"{printable(message)}\n{advice}")
            sys.exit(output.BAD_INPUT)


def _keep_execution_policy(words: Sequence[str]) -> None:
    """Refuses to install completion on Windows, where Typer would let any script run."""
    if sys.platform == "win32" and "--install-completion" in words:
        raise typer.TyperException(
            say(
                "on Windows that would loosen PowerShell's execution policy. "
                "Add what --show-completion prints to your profile instead"
            )
        )


def _translated_usage(usage: str) -> str:
    return re.sub("[{}]", "", usage).replace("Usage:", say("Usage:"), 1)


def _translate_help(command: TyperCommand | TyperGroup, context: Any) -> None:
    from typer import rich_utils

    rich_utils.ARGUMENTS_PANEL_TITLE = say("Arguments")
    rich_utils.OPTIONS_PANEL_TITLE = say("Options")
    rich_utils.COMMANDS_PANEL_TITLE = say("Commands")
    rich_utils.REQUIRED_LONG_STRING = say("[required]")
    rich_utils.DEFAULT_STRING = say("[default: {{}}]")
    helps = {
        "help": say("Show this help."),
        "install_completion": say("Install completion for the current shell."),
        "show_completion": say("Print the script for shell completion."),
    }
    for parameter in command.get_params(context):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = " "
        if parameter.name in helps:
            parameter.help = helps[parameter.name]  # type: ignore[attr-defined]
