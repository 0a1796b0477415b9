"""What the commands that judge tell the user on standard error, of a program and its cases."""

import sys
from dataclasses import replace

import typer

from gridviz.cli import output
from gridviz.cli.inputs import warn_of_case
from gridviz.core.language import printable
from gridviz.games.base.exam import problem_of
from gridviz.games.case_file import CaseFile
from gridviz.judge.job import Result
from gridviz.problems.cases import Case
from gridviz.processes.outcome import Verdict
from gridviz.processes.program import Solution


def cases_in(file: CaseFile, numbers: range) -> list[Case]:
    """The rules decide their answers. A file that says otherwise gets a warning."""
    cases = []
    for number in numbers:
        case = problem_of(file.game).posed(file.samples[number - 1].case, file.path)
        cases.append(replace(case, number=number) if len(file.samples) > 1 else case)
        warn_of_case(file, number)
    for warning in file.answer_file_warnings(numbers):
        output.warn(warning)
    return cases


def tell_numbering(solution: Solution) -> None:
    if solution.numbering:
        output.inform(solution.numbering)


def warn_of_caveats(result: Result) -> None:
    for caveat in result.caveats:
        places = ", ".join(map(result.solution.place, caveat.lines))
        output.warn(f"{places}: " * bool(places) + printable(caveat.message))


def warn_beside_report(result: Result, json: bool) -> None:
    """Warns unless the report, which has the warnings too, is about to go to a terminal."""
    if json or not sys.stdout.isatty():
        warn_of_caveats(result)


def exit_with(verdict: Verdict) -> typer.Exit:
    return typer.Exit(0 if verdict == Verdict.PASSED else output.WRONG_SOLUTION)
