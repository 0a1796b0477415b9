"""`gridviz check`."""

from collections.abc import Callable, Iterable
from typing import Annotated

import typer

from gridviz.cli import options, output, report
from gridviz.cli.as_json.check import choice_json, result_json
from gridviz.cli.inputs import load_file
from gridviz.cli.judging import exit_with, problems_in, tell_numbering, warn_beside_report
from gridviz.cli.progress import progress_bar
from gridviz.cli.which_game import choose_game, split_arguments
from gridviz.core.folders import input_files
from gridviz.core.game import AnyGame
from gridviz.core.language import say
from gridviz.judge.build import Build
from gridviz.judge.check import Plan
from gridviz.judge.job import Job, examine, judge
from gridviz.judge.languages import Toolchain
from gridviz.judge.problems import Problem
from gridviz.judge.saved import make_folder, save_case


def make_command() -> Callable[..., None]:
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
        timeout: Annotated[float, options.timeout()] = options.USUAL_TIMEOUT,
        save: Annotated[str | None, options.save()] = None,
        python: Annotated[str | None, options.python()] = None,
        run: Annotated[str | None, options.command()] = None,
        json: Annotated[bool, options.json()] = False,
        lang: Annotated[str | None, options.lang()] = None,
    ) -> None:
        with output.reporting_errors(), output.outlasting_readers():
            given = split_arguments(game_name, solution, *paths or ())
            with Build(given.solution, Toolchain(python, run)) as build:
                choice = choose_game("check", given.game, build, timeout)
                job = Job(choice.game, build.path, build.tools, timeout)
                own = own_problems(job.game, given.cases) if choice.source else []
                plan = Plan(own, options.seed_or_random(seed), cases)
                if save is not None:
                    make_folder(save)
                with progress_bar() as progress:
                    result = judge(job, plan, build, progress, examine)
            failure = result.finding.failure
            saved = save_case(job.game, failure.problem, save) if failure and save else None
            warn_beside_report(result, json)
            if json:
                tell_numbering(result.solution)
                output.print_json(result_json(result) | choice_json(choice) | {"saved": saved})
            else:
                report.show(result, saved)
        raise exit_with(result.verdict)

    return command


def own_problems(game: AnyGame, paths: Iterable[str]) -> list[Problem]:
    files = (load_file(game, name) for path in paths for name in input_files(path))
    return [problem for file in files for problem in problems_in(file, file.numbers())]
