"""Loads the user's own cases, and warns where the answers beside them are wrong."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from gridviz.cli import output
from gridviz.cli.cases import CaseFile, disagreement, load_file
from gridviz.core.answers import answers_in, same, share_out
from gridviz.core.folders import ANSWER_SUFFIXES, input_files
from gridviz.core.game import AnyGame
from gridviz.core.language import printable, say
from gridviz.core.source import read_text
from gridviz.judge.problems import Problem, pose


def load_own(game: AnyGame, paths: Iterable[str]) -> list[Problem]:
    """The user's cases. The rules decide their answers, whatever the files beside them say."""
    files = (load_file(game, name) for path in paths for name in input_files(path))
    return [problem for file in files for problem in _problems(file, file.numbers())]


def load_one(game: AnyGame, path: str, wanted: int | None = None) -> Problem:
    """The case with this number, or else the first."""
    file = load_file(game, path)
    [problem] = _problems(file, file.numbers(wanted)[:1])
    if hint := file.hint(wanted):
        output.inform(hint)
    return problem


def _problems(file: CaseFile, numbers: range) -> Iterator[Problem]:
    for number in numbers:
        problem = pose(file.game, file.samples[number - 1].case, file.path)
        file.warn(number)
        yield replace(problem, number=number) if len(file.samples) > 1 else problem
    for path in map(Path(file.path).with_suffix, ANSWER_SUFFIXES):
        if path.is_file() and path != Path(file.path):
            _compare_answers(file, numbers, str(path))


def _compare_answers(file: CaseFile, numbers: range, path: str) -> None:
    name, right = printable(path), [sample.answer for sample in file.samples]
    stated = share_out(answers_in(read_text(path)), right)
    if stated is None:
        output.warn(
            say(
                "{name} does not hold one answer for each of {count} cases",
                name=name,
                count=len(right),
            )
        )
        return
    for number in numbers:
        if not same(stated[number - 1], right[number - 1]):
            warning = disagreement(name, stated[number - 1], right[number - 1])
            output.warn(f"{file.name(number)}: {warning}" if len(right) > 1 else warning)
