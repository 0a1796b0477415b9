"""`gridviz debug`."""

from collections.abc import Callable
from typing import Annotated

import typer

from gridviz.cli import options, output, verdict
from gridviz.cli.as_json.check import choice_json
from gridviz.cli.as_json.debug import debug_json
from gridviz.cli.inputs import load_file
from gridviz.cli.investigating import show_investigation
from gridviz.cli.judging import (
    cases_in,
    exit_with,
    warn_beside_report,
)
from gridviz.cli.presentation import Presentation, with_report_options
from gridviz.cli.which_game import choose_game, split_arguments
from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.games.base.exam import problem_of
from gridviz.games.base.simulation import Game
from gridviz.judge.build import Build
from gridviz.judge.job import Job
from gridviz.judge.search import Plan
from gridviz.languages import Toolchain
from gridviz.pipeline.investigation import USUAL_EFFORT, Request
from gridviz.problems.cases import Case


def make_command() -> Callable[..., None]:
    @with_report_options
    def command(
        shown: Presentation,
        game_name: Annotated[str | None, options.optional_game()] = None,
        solution: Annotated[str | None, options.solution()] = None,
        path: Annotated[
            str | None,
            typer.Argument(metavar="CASE", help=say("Without one, a failing case is found.")),
        ] = None,
        wanted: Annotated[int | None, options.case()] = None,
        effort: Annotated[int, options.effort()] = USUAL_EFFORT,
        cases: Annotated[int | None, options.cases()] = None,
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
            job = Job(problem_of(choice.game), build.path, build.tools, timeout)
            has_case = given.cases and choice.source
            case = own_case(choice.game, given.cases[0], wanted) if has_case else None
            plan = Plan((), options.seed_or_random(seed), cases)
            report = show_investigation(Request(job, plan, case, effort), build, shown)
            if not report.trial:
                warn_beside_report(report.result, shown.json)
            if shown.json:
                output.print_json(debug_json(report) | choice_json(choice))
            elif not report.trial:
                verdict.show(report.result)
        raise exit_with(report.verdict)

    return command


def own_case(game: Game, path: str, wanted: int | None) -> Case:
    """The case with this number, or else the first."""
    file = load_file(game, path)
    [case] = cases_in(file, file.numbers(wanted)[:1])
    if hint := file.hint(wanted):
        output.inform(hint)
    return case
