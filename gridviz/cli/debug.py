"""`gridviz debug`."""

from collections.abc import Callable
from typing import Annotated

import typer

from gridviz.cli import options, output
from gridviz.cli.generate import seed_or_random
from gridviz.cli.presenting import Presentation, presenting_departure
from gridviz.core.errors import UserError
from gridviz.core.language import printable, say


def debug_command() -> Callable[..., None]:
    @presenting_departure
    def command(
        shown: Presentation,
        game_name: Annotated[str | None, options.optional_game()] = None,
        solution: Annotated[str | None, options.solution()] = None,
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
        from gridviz.cli import case_files, choosing, debug_report, report
        from gridviz.cli.debugging import BY_THE_RULES, diagnosed, present
        from gridviz.judge.languages import Toolchain

        _, _, paths = arguments = choosing.split(game_name, solution, path)
        if paths[1:]:
            raise UserError(say("too many arguments: {words}", words=printable(paths[1])))
        if wanted is not None and not paths:
            raise UserError(say("--case goes with a file of cases"))
        with choosing.submitted("debug", arguments, Toolchain(python, run), timeout) as mine:
            job = mine.job
            given = case_files.load_one(job.game, mine.cases[0], wanted) if mine.cases else None
            diagnosis = diagnosed(job, given, seed_or_random(seed), mine.build)
        diagnosis = present(shown, diagnosis, BY_THE_RULES)
        if shown.json:
            output.print_json(debug_report.to_json(diagnosis) | mine.to_json())
        elif not diagnosis.trial:
            report.show(diagnosis.result)
        raise typer.Exit(output.WRONG_SOLUTION if diagnosis.is_wrong else 0)

    return command
