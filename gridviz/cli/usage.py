"""Typer's own words, in help and in usage errors, in the reader's language.

This and `completion` reach into Typer, so pyproject.toml admits only the series that was tested.
"""

import os
import re
import sys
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

    def main(self, *arguments: Any, **options: Any) -> Any:
        options["standalone_mode"] = False
        for parameter in self.params:
            if parameter.name == "install_completion":
                parameter.callback = _install_completion
        try:
            sys.exit(super().main(*arguments, **options) or 0)
        except typer.TyperException as error:
            # An error with no message has printed the help instead.
            if message := getattr(error, "format_message", error.__str__)():
                context = getattr(error, "ctx", None)
                command = gridviz_command(*context.command_path.split()[1:] if context else ())
                advice = say('Try "{command} --help".', command=command)
                output.complain(f"{_translated_error(printable(message))}\n{advice}")
            sys.exit(output.BAD_INPUT)


def _install_completion(context: Any, parameter: Any, value: Any) -> Any:
    if value and not context.resilient_parsing:
        from gridviz.cli import completion

        completion.install(context, parameter, value)
    return value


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
        if parameter.param_type_name == "argument":  # Or its Python type is shown.
            parameter.display_type_rich = lambda ctx: None  # type: ignore[attr-defined]
        if parameter.name in helps:
            parameter.help = helps[parameter.name]  # type: ignore[attr-defined]


def _translated_error(message: str) -> str:
    """What Typer says for each kind of mistake. Anything else is left in its words."""
    first = [*re.findall(r"'(.*?)'(?!\w)", message), ""][0]
    guesses = re.search(r"(?:Did you mean|Possible options:) (.*?)[?)]$", message)
    advice = " " + say("Did you mean {guess}?", guess=guesses[1]) if guesses else ""
    if found := re.match(r"No such option: ?(\S+)", message):
        return say("there is no option {name}.", name=found[1]) + advice
    if found := re.match(r"Got unexpected extra argument\S* \((.*)\)", message):
        return say("too many arguments: {words}", words=found[1])
    if message.startswith("No such command") and os.path.isfile(first):  # noqa: PTH113 (never raises)
        command = gridviz_command("check", as_argument(first))
        advice = " " + say("To judge that file: {command}", command=command)
    for pattern, sentence in {
        "No such command": say('there is no command "{name}".', name=first) + advice,
        "Missing command": say("a command is missing"),
        "Missing argument": say("the argument {name} is missing", name=first),
        "Option .* requires": say("{name} needs a value", name=first),
        "Option .* does not take": say("{name} takes no value", name=first),
        "Invalid value.*(int|float|number)": say("{name} needs a number", name=first),
    }.items():
        if re.match(pattern, message):
            return sentence
    return message
