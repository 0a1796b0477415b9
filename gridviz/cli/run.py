"""`gridviz run`."""

from collections.abc import Callable
from typing import Annotated

import typer

from gridviz.cli import options, output
from gridviz.cli.presenting import Presentation, presenting
from gridviz.core.language import say


def run_command() -> Callable[..., None]:
    @presenting(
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
        ] = 5,
        python: Annotated[str | None, options.python()] = None,
    ) -> None:
        from gridviz.cli import running
        from gridviz.cli.playing import can_play
        from gridviz.player.program import report
        from gridviz.run.opening import RunRequest, opener

        request = RunRequest(program, path, wanted or (), lines or (), python, timeout)
        with opener(request, running.read_stdin) as source:
            replay = running.open_replay(source, shown.breaks)
            if shown.answer or shown.json or shown.export:
                running.warn_of_notes(replay.show)
            if shown.answer:
                running.print_output(replay.show)
            elif shown.export:
                shown.export.write(lambda: replay)
            elif shown.json:
                for each in range(
                    running.first_step(replay, shown.viewing.at), replay.show.level.last + 1
                ):
                    output.print_json(report.frame_json(replay.show, each))
            else:
                if shown.plain or not can_play():
                    for text in report.frames_text(
                        replay, running.first_step(replay, shown.viewing.at)
                    ):
                        print(text)
                else:
                    replay = running.watch(source, replay, shown.viewing)
                print(report.ending_text(replay.show))
        is_wrong = any(note.is_fault for note in replay.show.notes)
        raise typer.Exit(output.WRONG_SOLUTION if is_wrong else 0)

    return command
