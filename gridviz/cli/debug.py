"""`gridviz debug`."""

from collections.abc import Callable
from typing import Annotated

import typer

from gridviz.cli import options, output
from gridviz.cli.generate import seed_or_random
from gridviz.cli.presenting import Presentation, presenting_departure
from gridviz.core.errors import UserError
from gridviz.core.language import say


def debug_command() -> Callable[..., None]:
    @presenting_departure
    def command(
        shown: Presentation,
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
    ) -> None:
        from gridviz.cli import case_files, debug_report, report
        from gridviz.cli.debugging import BY_THE_RULES, diagnosed, present
        from gridviz.cli.judging import game_named
        from gridviz.judge.job import Job
        from gridviz.judge.languages import Toolchain

        if wanted is not None and path is None:
            raise UserError(say("--case goes with a file of cases"))
        game = game_named(game_name)
        job = Job(game, solution, Toolchain(python, run), timeout)
        given = None if path is None else case_files.load_one(game, path, wanted)
        diagnosis = present(shown, diagnosed(job, given, seed_or_random(seed)), BY_THE_RULES)
        if shown.json:
            output.print_json(debug_report.to_json(diagnosis))
        elif not diagnosis.trial:
            report.show(diagnosis.result)
        raise typer.Exit(output.WRONG_SOLUTION if diagnosis.is_wrong else 0)

    return command
