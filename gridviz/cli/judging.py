"""What the commands that judge tell the user on standard error, of a program and its cases."""

from dataclasses import replace

from gridviz.cli import output
from gridviz.cli.inputs import warn_of_case
from gridviz.core.language import printable
from gridviz.games.case_file import CaseFile
from gridviz.judge.job import Result
from gridviz.judge.problems import Problem, pose
from gridviz.judge.program import Solution


def problems_in(file: CaseFile, numbers: range) -> list[Problem]:
    """The rules decide their answers. A file that says otherwise gets a warning."""
    problems = []
    for number in numbers:
        problem = pose(file.game, file.samples[number - 1].case, file.path)
        problems.append(replace(problem, number=number) if len(file.samples) > 1 else problem)
        warn_of_case(file, number)
    for warning in file.answer_file_warnings(numbers):
        output.warn(warning)
    return problems


def tell_numbering(solution: Solution) -> None:
    if solution.numbering:
        output.inform(solution.numbering)


def warn_of_caveats(result: Result) -> None:
    for caveat in result.caveats:
        place = f"{result.solution.place(caveat.line)}: " if caveat.line else ""
        output.warn(place + printable(caveat.message))
