"""The options of every command that plays frames: how to watch them, or what to print instead."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridviz.cli import options, output
from gridviz.cli.playing import Viewing, export_of
from gridviz.core.errors import UserError
from gridviz.core.language import say

if TYPE_CHECKING:
    from gridviz.cli.exporting import Export

Command = Callable[..., None]


@dataclass(frozen=True)
class Presentation:
    viewing: Viewing
    breaks: Sequence[str]
    answer: bool
    plain: bool
    json: bool
    export: "Export | None"


def presenting(break_name: str, break_help: str, answer_help: str) -> Callable[[Command], Command]:
    """Gives a command these options after its own. It gets them as its first argument."""

    def read(
        step: Annotated[bool, typer.Option("--step", help=say("Start paused."))] = False,
        speed: Annotated[float, options.speed()] = 4,
        at: Annotated[int | None, options.at()] = None,
        breaks: Annotated[
            list[str] | None, typer.Option("--break", metavar=break_name, help=break_help)
        ] = None,
        loop: Annotated[bool, typer.Option("--loop", help=say("Start again at the end."))] = False,
        answer: Annotated[bool, typer.Option("--answer", help=answer_help)] = False,
        plain: Annotated[
            bool, typer.Option("--plain", help=say("Print the frames as text."))
        ] = False,
        json: Annotated[
            bool, typer.Option("--json", help=say("Print a JSON frame a line."))
        ] = False,
        export: Annotated[str | None, options.export()] = None,
        steps: Annotated[str | None, options.steps()] = None,
        lang: Annotated[str | None, options.lang()] = None,
    ) -> Presentation:
        if answer + plain + json + (export is not None) > 1:
            raise UserError(say("choose one of --answer, --plain, --json and --export"))
        viewing = Viewing(speed, at, step, loop)
        target = export_of(export, steps, viewing)
        return Presentation(viewing, breaks or (), answer, plain, json, target)

    def decorate(work: Command) -> Command:
        shared = inspect.signature(read).parameters
        _, *own = inspect.signature(work).parameters.values()

        def command(**values: Any) -> None:
            with output.reporting_errors():
                work(read(**{name: values.pop(name) for name in shared}), **values)

        # Typer reads a command's options from its signature.
        parameters = [*own, *shared.values()]
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {each.name: each.annotation for each in parameters}
        return command

    return decorate
