"""Connects `run` to the terminal: its input, its progress, and the player."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import typer

from gridviz.cli import output
from gridviz.cli.judging import tell_numbering
from gridviz.cli.playing import Viewing, past_the_end, watch_replay
from gridviz.cli.progress import progress_bar
from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.core.source import display_name, read_text
from gridviz.judge.languages.errors import first_error
from gridviz.judge.program import CompileError
from gridviz.player.program.replay import ProgramReplay
from gridviz.player.program.rerun import watch_and_rerun
from gridviz.run import words
from gridviz.run.opening import Opener
from gridviz.run.show import Show
from gridviz.terminal import capabilities, paste


def read_stdin() -> str:
    if not (sys.stdin and sys.stdin.isatty() and paste.is_possible()):
        return read_text("-")
    if capabilities.in_notebook():
        raise UserError(say("a notebook cannot take a pasted case; name a file, or pipe one in"))
    return paste.take(say("Now paste the program's input, then press Ctrl+D."), lambda text: False)


def open_replay(source: Opener, breaks: Sequence[str]) -> ProgramReplay:
    try:
        return _opened(source, breaks)
    except CompileError as error:
        output.complain(first_error(error))
        raise typer.Exit(output.WRONG_SOLUTION) from None


def watch(source: Opener, replay: ProgramReplay, viewing: Viewing) -> ProgramReplay:
    """Runs the player, and the file again whenever it is saved. Returns the last replay."""
    viewing = replace(viewing, paused=viewing.paused or bool(replay.opening_step))
    return watch_and_rerun(
        replay,
        lambda first: watch_replay(first, viewing, ""),
        lambda: _opened(source, replay.breaks),
    )


def first_step(replay: ProgramReplay, at: int | None) -> int:
    first = replay.timeline.clamp(at or 0)
    if at and first < at:
        output.warn(past_the_end(at, first))
    return first


def print_output(show: Show) -> None:
    for line in show.session.exit.output.splitlines():
        print(printable(line))


def warn_of_notes(show: Show) -> None:
    for note in show.notes:
        tell = output.inform if note.id == "output-matches" else output.warn
        tell(words.note_text(show, note))


def _opened(source: Opener, breaks: Sequence[str]) -> ProgramReplay:
    program, text = source.read()
    tell_numbering(program.solution)
    with progress_bar() as progress:
        show = source.open(program, text, lambda stage: progress(stage, 0, None))
        names = (source.request.path, source.input_path)
        return ProgramReplay(
            show, " < ".join(display_name(Path(name).name) for name in names if name), breaks
        )
