"""The options of every command that plays frames: how to watch them, or what to print instead."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from gridviz.cli import options, output
from gridviz.cli.playing import Viewing
from gridviz.core.errors import UserError
from gridviz.core.language import say

if TYPE_CHECKING:
    from gridviz.cli.exporting import Exporter

Command = Callable[..., None]
T = TypeVar("T")


@dataclass(frozen=True)
class Presentation:
    viewing: Viewing
    export: "Exporter | None"
    plain: bool = False
    json: bool = False
    answer: bool = False
    breaks: Sequence[str] = ()


def presenting(break_name: str, break_help: str, answer_help: str) -> Callable[[Command], Command]:
    """Gives a replay these options after its own. It gets them as its first argument."""

    def read(
        shown: Presentation,
        step: Annotated[bool, typer.Option("--step", help=say("Start paused."))] = False,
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
    ) -> Presentation:
        if answer + plain + json + bool(shown.export) > 1:
            raise UserError(say("choose one of --answer, --plain, --json and --export"))
        viewing = replace(shown.viewing, paused=step, loop=loop)
        return Presentation(viewing, shown.export, plain, json, answer, breaks or ())

    return lambda work: _command(work, read)


def presenting_departure(work: Command) -> Command:
    """The same for `debug` and `compare`, which open on the departure."""

    def read(
        shown: Presentation,
        plain: Annotated[
            bool, typer.Option("--plain", help=say("Print the departure as text."))
        ] = False,
        json: Annotated[bool, options.json()] = False,
    ) -> Presentation:
        if plain + json + bool(shown.export) > 1:
            raise UserError(say("choose one of --plain, --json and --export"))
        return replace(shown, plain=plain, json=json)

    return _command(work, read)


def _command(work: Command, read: Callable[..., Presentation]) -> Command:
    def read_common(
        speed: Annotated[float, options.speed()] = 4,
        at: Annotated[int | None, options.at()] = None,
        export: Annotated[str | None, options.export()] = None,
        steps: Annotated[str | None, options.steps()] = None,
        board_only: Annotated[bool, options.board_only()] = False,
        light: Annotated[bool, options.light()] = False,
        lang: Annotated[str | None, options.lang()] = None,
    ) -> Presentation:
        viewing = Viewing(speed, at)
        if export is not None:
            from gridviz.cli.exporting import Exporter
            from gridviz.export.request import Request

            request = Request(export, steps, at, speed, board_only, light)
            return Presentation(viewing, Exporter(request))
        given = {"--steps": steps is not None, "--board-only": board_only, "--light": light}
        if stray := next(filter(given.get, given), None):
            raise UserError(say("{option} goes with --export", option=stray))
        return Presentation(viewing, None)

    return output.reporting_errors()(_fed(work, _fed(read, read_common)))


def _fed(work: Callable[..., T], read: Callable[..., Presentation]) -> Callable[..., T]:
    """`work`, with the parameters of `read` in place of its first, which `read` provides."""
    shared = inspect.signature(read).parameters
    _, *own = inspect.signature(work).parameters.values()

    def fed(**values: Any) -> T:
        return work(read(**{name: values.pop(name) for name in shared}), **values)

    # Typer reads a command's options from its signature.
    parameters = [*own, *shared.values()]
    fed.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    fed.__annotations__ = {each.name: each.annotation for each in parameters}
    return fed
