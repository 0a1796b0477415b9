"""`gridviz check`."""

from collections.abc import Callable, Iterable
from typing import Annotated

import typer

from gridviz.cli import options, output, verdict
from gridviz.cli.as_json.check import choice_json, result_json
from gridviz.cli.inputs import load_file
from gridviz.cli.judging import cases_in, exit_with, tell_numbering, warn_beside_report
from gridviz.cli.progress import progress_bar
from gridviz.cli.which_game import choose_game, split_arguments
from gridviz.core.folders import input_files
from gridviz.core.language import say
from gridviz.games.base.exam import problem_of
from gridviz.games.base.simulation import Game
from gridviz.judge.build import Build
from gridviz.judge.job import Job
from gridviz.judge.search import Plan
from gridviz.languages import Toolchain
from gridviz.pipeline.investigation import Request, investigate
from gridviz.pipeline.report import Stage
from gridviz.problems.cases import Case
from gridviz.problems.saved import make_folder, save_case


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
                job = Job(problem_of(choice.game), build.path, build.tools, timeout)
                own = own_cases(choice.game, given.cases) if choice.source else []
                plan = Plan(own, options.seed_or_random(seed), cases)
                if save is not None:
                    make_folder(save)
                request = Request(job, plan, last_stage=Stage.JUDGED)
                with progress_bar() as progress, investigate(request, build, progress) as judged:
                    result = judged.report.result
            failure = result.finding.failure
            saved = save_case(job.problem, failure.case, save) if failure and save else None
            warn_beside_report(result, json)
            if json:
                tell_numbering(result.solution)
                output.print_json(result_json(result) | choice_json(choice) | {"saved": saved})
            else:
                verdict.show(result, saved)
        raise exit_with(result.verdict)

    return command


def own_cases(game: Game, paths: Iterable[str]) -> list[Case]:
    files = (load_file(game, name) for path in paths for name in input_files(path))
    return [case for file in files for case in cases_in(file, file.numbers())]
