"""`gridviz check`. The judge is imported only when it is needed, which keeps replays quick."""

import sys
from collections.abc import Callable
from typing import Annotated

import typer

from gridviz.cli import options, output
from gridviz.cli.generate import seed_or_random
from gridviz.core.language import say


def check_command() -> Callable[..., None]:
    def command(
        game_name: Annotated[str | None, options.optional_game()] = None,
        solution: Annotated[str | None, options.solution()] = None,
        paths: Annotated[
            list[str] | None,
            typer.Argument(
                metavar="CASE_OR_FOLDER",
                help=say("Your own cases: files, or folders of .in and .out pairs."),
            ),
        ] = None,
        cases: Annotated[int | None, options.cases()] = None,
        seed: Annotated[int | None, options.seed()] = None,
        timeout: Annotated[float, options.timeout()] = 5,
        save: Annotated[str | None, options.save()] = None,
        python: Annotated[str | None, options.python()] = None,
        run: Annotated[str | None, options.command()] = None,
        json: Annotated[bool, options.json()] = False,
        lang: Annotated[str | None, options.lang()] = None,
    ) -> None:
        from gridviz.cli import case_files, choosing, report
        from gridviz.cli.judging import count_of, judge, warn
        from gridviz.judge.check import Plan
        from gridviz.judge.languages import Toolchain
        from gridviz.judge.saved import make_folder, save_case

        with output.reporting_errors():
            cases, arguments = count_of(cases), choosing.split(game_name, solution, *paths or ())
            with choosing.submitted("check", arguments, Toolchain(python, run), timeout) as mine:
                game = mine.job.game
                plan = Plan(case_files.load_own(game, mine.cases), seed_or_random(seed), cases)
                if save is not None:
                    make_folder(save)
                result = judge(mine.job, plan, build=mine.build)
            failure = result.finding.failure
            saved = save_case(game, failure.problem, save) if failure and save else None
            warned = json or not sys.stdout.isatty()  # On a terminal, the report is enough.
            if warned:
                warn(result)
            if json:
                output.print_json(report.to_json(result) | mine.to_json() | {"saved": saved})
            else:
                report.show(result, saved, warned=warned)
        raise typer.Exit(0 if result.passed else output.WRONG_SOLUTION)

    return command
