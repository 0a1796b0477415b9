"""`gridviz run`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from gridviz.cli import options, output
from gridviz.cli.inputs import read_stdin
from gridviz.cli.judging import tell_numbering
from gridviz.cli.playing import Viewing, can_play, past_the_end, watch_replay
from gridviz.cli.presentation import Presentation, with_replay_options
from gridviz.cli.progress import progress_bar
from gridviz.core.language import printable, say
from gridviz.core.matching import USUAL_TOLERANCE
from gridviz.core.source import display_name
from gridviz.languages import language_of
from gridviz.languages.errors import first_error
from gridviz.pipeline.opening import Opener, RunRequest, opener
from gridviz.player.program import text as report
from gridviz.player.program.replay import ProgramReplay
from gridviz.player.program.rerun import watch_and_rerun
from gridviz.processes.program import CompileError
from gridviz.view.program import words


def make_command() -> Callable[..., None]:
    @with_replay_options(
        "CELL", say("Pause when a cell changes: 3,4 or dist:3,4."), say("Print the output alone.")
    )
    def command(
        shown: Presentation,
        program: Annotated[
            str, typer.Argument(metavar="PROGRAM", help=say("A program in Python, C, C++ or Java."))
        ],
        path: Annotated[
            str | None,
            typer.Argument(
                metavar="INPUT",
                help=say("Its input. By default the file that it opens, or standard input."),
            ),
        ] = None,
        wanted: Annotated[
            list[str] | None,
            typer.Option("--show", metavar="NAME", help=say("Show this variable as a grid.")),
        ] = None,
        lines: Annotated[
            list[int] | None,
            typer.Option(
                "--every", metavar="LINE", help=say("Take a step each time this line runs.")
            ),
        ] = None,
        timeout: Annotated[
            float, typer.Option(metavar="S", help=say("Seconds allowed for one step."))
        ] = options.USUAL_TIMEOUT,
        tolerance: Annotated[float, options.tolerance()] = USUAL_TOLERANCE,
        python: Annotated[str | None, options.python()] = None,
    ) -> None:
        request = RunRequest(program, path, wanted or (), lines or (), python, timeout, tolerance)
        prompt = say("Now paste the program's input, then press Ctrl+D.")
        with opener(request, partial(read_stdin, prompt)) as source:
            try:
                replay = _opened(source, shown.breaks)
            except CompileError as error:
                output.complain(first_error(error))
                raise typer.Exit(output.WRONG_SOLUTION) from None
            replay = _present(shown, source, replay)
        is_wrong = any(note.is_fault for note in replay.show.notes)
        raise typer.Exit(output.WRONG_SOLUTION if is_wrong else 0)

    return command


def _opened(source: Opener, breaks: Sequence[str]) -> ProgramReplay:
    program, text = source.read()
    tell_numbering(program.solution)
    if remark := language_of(program).remark(program):
        output.warn(remark)
    with progress_bar() as progress:
        show = source.open(program, text, lambda stage: progress(stage, 0, None))
        names = (source.request.path, source.input_path)
        return ProgramReplay(
            show, " < ".join(display_name(Path(name).name) for name in names if name), breaks
        )


def _present(shown: Presentation, source: Opener, replay: ProgramReplay) -> ProgramReplay:
    """Returns the last replay, which is a new one if the file was saved while it was playing."""
    show = replay.show
    if shown.answer or shown.json or shown.export:
        for note in show.notes:
            tell = output.inform if note.id == "output-matches" else output.warn
            tell(words.note_text(show, note))
    if shown.answer:
        for line in show.session.exit.output.splitlines():
            print(printable(line))
    elif shown.export:
        shown.export.write(lambda: replay)
    elif shown.json:
        for step in range(_first_step(replay, shown.viewing.at), show.level.last + 1):
            output.print_json(report.frame_json(show, step))
    else:
        if shown.plain or not can_play():
            for text in report.frames_text(replay, _first_step(replay, shown.viewing.at)):
                print(text)
        else:
            replay = _watch(source, replay, shown.viewing)
        print(report.ending_text(replay.show))
    return replay


def _watch(source: Opener, replay: ProgramReplay, viewing: Viewing) -> ProgramReplay:
    viewing = replace(viewing, paused=viewing.paused or bool(replay.opening_step))
    return watch_and_rerun(
        replay,
        lambda first: watch_replay(first, viewing, ""),
        lambda: _opened(source, replay.breaks),
    )


def _first_step(replay: ProgramReplay, at: int | None) -> int:
    first = replay.timeline.clamp(at or 0)
    if at and first < at:
        output.warn(past_the_end(at, first))
    return first
