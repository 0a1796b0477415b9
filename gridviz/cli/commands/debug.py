"""`gridviz debug`."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Annotated

import typer

from gridviz.cli import options, output, report
from gridviz.cli.as_json.check import choice_json, outside_json
from gridviz.cli.as_json.debug import diagnosis_json
from gridviz.cli.departure import show_departure
from gridviz.cli.inputs import load_file
from gridviz.cli.judging import (
    exit_with,
    problems_in,
    tell_numbering,
    warn_beside_report,
    warn_of_caveats,
)
from gridviz.cli.presentation import Presentation, with_departure_options
from gridviz.cli.progress import progress_bar
from gridviz.cli.which_game import choose_game, split_arguments
from gridviz.core.errors import UserError
from gridviz.core.game import AnyGame
from gridviz.core.language import printable, say
from gridviz.diagnose.diagnosis import Diagnosis, diagnose, diagnose_again
from gridviz.diagnose.hindsight import settle
from gridviz.judge.build import Build
from gridviz.judge.check import Plan
from gridviz.judge.job import Job, Result, judge
from gridviz.judge.languages import Toolchain
from gridviz.judge.problems import Problem
from gridviz.player.debug.replay import DebugReplay
from gridviz.player.debug.rerun import Method


def make_command() -> Callable[..., None]:
    @with_departure_options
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
        timeout: Annotated[float, options.timeout()] = options.USUAL_TIMEOUT,
        python: Annotated[str | None, options.python()] = None,
        run: Annotated[str | None, options.command()] = None,
    ) -> None:
        given = split_arguments(game_name, solution, path)
        if given.cases[1:]:
            raise UserError(say("too many arguments: {words}", words=printable(given.cases[1])))
        if wanted is not None and not given.cases:
            raise UserError(say("--case goes with a file of cases"))
        with output.outlasting_readers(), Build(given.solution, Toolchain(python, run)) as build:
            choice = choose_game("debug", given.game, build, timeout)
            job = Job(choice.game, build.path, build.tools, timeout)
            has_case = given.cases and choice.source
            case = own_problem(job.game, given.cases[0], wanted) if has_case else None
            diagnosis = diagnosed(job, case, options.seed_or_random(seed), build)
        method = Method(DebugReplay, settle, lambda before: diagnose_again(before, diagnosed))
        with output.outlasting_readers():
            if diagnosis.trial:
                diagnosis = show_departure(shown, diagnosis, method)
            if not diagnosis.trial:
                warn_beside_report(diagnosis.result, shown.json)
            if shown.json:
                outside = outside_json(diagnosis.result, diagnosis.trial)
                output.print_json(diagnosis_json(diagnosis) | outside | choice_json(choice))
            elif not diagnosis.trial:
                report.show(diagnosis.result)
        raise exit_with(diagnosis.verdict)

    return command


def own_problem(game: AnyGame, path: str, wanted: int | None) -> Problem:
    """The case with this number, or else the first."""
    file = load_file(game, path)
    [problem] = problems_in(file, file.numbers(wanted)[:1])
    if hint := file.hint(wanted):
        output.inform(hint)
    return problem


def diagnosed(job: Job, given: Problem | None, seed: int, build: Build | None = None) -> Diagnosis:
    """Without a `build`, the file is read afresh."""
    with nullcontext(build) if build else Build(job.path, job.tools) as built:
        tell_numbering(built.solution)
        with progress_bar() as progress:
            plan = Plan((), seed, None)
            found = judge(job, plan, built, progress, partial(diagnose, given=given))
    diagnosis = Diagnosis(found) if isinstance(found, Result) else found
    if diagnosis.trial:
        warn_of_caveats(diagnosis.result)
    return diagnosis
