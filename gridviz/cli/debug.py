"""`gridviz debug`."""

from collections.abc import Callable
from threading import Event
from typing import Annotated

import typer

from gridviz import games
from gridviz.cli import options, output
from gridviz.cli.generate import seed_or_random
from gridviz.core.errors import UserError
from gridviz.core.language import say


def debug_command() -> Callable[..., None]:
    def command(
        game_name: Annotated[str, options.game()],
        solution: Annotated[str, options.solution()],
        path: Annotated[
            str | None,
            typer.Argument(metavar="CASE", help=say("Without one, a failing case is found.")),
        ] = None,
        wanted: Annotated[int | None, options.case()] = None,
        seed: Annotated[int | None, options.seed()] = None,
        timeout: Annotated[float, options.timeout()] = 5,
        python: Annotated[str | None, options.python()] = None,
        run: Annotated[str | None, options.command()] = None,
        speed: Annotated[float, options.speed()] = 4,
        at: Annotated[int | None, options.at()] = None,
        plain: Annotated[
            bool, typer.Option("--plain", help=say("Print the departure as text."))
        ] = False,
        json: Annotated[bool, options.json()] = False,
        export: Annotated[str | None, options.export()] = None,
        steps: Annotated[str | None, options.steps()] = None,
        lang: Annotated[str | None, options.lang()] = None,
    ) -> None:
        from gridviz.cli import case_files, debug_report, report
        from gridviz.cli.debugging import diagnosed, watch
        from gridviz.cli.judging import Job
        from gridviz.cli.playing import Viewing, can_play, export_of
        from gridviz.diagnose.hindsight import settle
        from gridviz.judge.languages import Toolchain
        from gridviz.player.debug.replay import DebugReplay
        from gridviz.player.debug.report import to_text

        with output.reporting_errors():
            if plain + json + (export is not None) > 1:
                raise UserError(say("choose one of --plain, --json and --export"))
            if wanted is not None and path is None:
                raise UserError(say("--case goes with a file of cases"))
            viewing = Viewing(speed, at)
            target = export_of(export, steps, viewing)
            game = games.find(game_name)
            job = Job(game, solution, Toolchain(python, run), timeout)
            given = None if path is None else case_files.load_one(game, path, wanted)
            diagnosis = diagnosed(job, given, seed_or_random(seed))
            if diagnosis.trial and not (json or plain or target) and can_play():
                diagnosis = watch(diagnosis, viewing)
            else:
                diagnosis = settle(diagnosis, Event())
            if diagnosis.trial and target:
                target.write(lambda: DebugReplay(diagnosis))
            if json:
                output.print_json(debug_report.to_json(diagnosis))
            elif diagnosis.trial:
                print(to_text(DebugReplay(diagnosis)))
            else:
                report.show(diagnosis.result)
        raise typer.Exit(output.WRONG_SOLUTION if diagnosis.is_wrong else 0)

    return command
