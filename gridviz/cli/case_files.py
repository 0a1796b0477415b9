"""Cases on disk, as `.in` and `.out` pairs."""

import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from gridviz.cli import output
from gridviz.cli.cases import CaseFile, disagreement, load_file
from gridviz.core.answers import answers_in, same, share_out
from gridviz.core.errors import UserError
from gridviz.core.folders import ANSWER_SUFFIXES, input_files
from gridviz.core.game import AnyGame
from gridviz.core.language import printable, say
from gridviz.core.source import read_text
from gridviz.judge.outputs import lines_in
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


def make_folder(folder: str) -> None:
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        name, reason = printable(folder), error.strerror
        raise UserError(
            say("{name}: cannot be made a folder: {reason}", name=name, reason=reason)
        ) from None


def save(game: AnyGame, problem: Problem, folder: str) -> str:
    """Writes a pair under a name that is free, or finds it already there. Returns the `.in`."""
    answer = "".join(f"{line}\n" for line in lines_in(str(problem.survey.answer)))
    contents = {".in": problem.text.encode(), ".out": answer.encode()}
    stem = f"{game.name}-{hashlib.sha256(contents['.in']).hexdigest()[:6]}"
    for attempt in count(1):
        name = Path(folder, stem if attempt == 1 else f"{stem}-{attempt}")
        pair = {name.with_suffix(suffix): data for suffix, data in contents.items()}
        if all(_may_hold(path, data) for path, data in pair.items()):
            break
    for path, data in pair.items():
        if not path.exists():
            with path.open("xb") as file:
                file.write(data)
    return str(name.with_suffix(".in"))


def file_of(game: AnyGame, problem: Problem) -> str:
    """A file that a command can name: the user's own, or else one among the temporary files."""
    if problem.path not in (None, "-"):
        return str(problem.path)
    return save(game, problem, tempfile.gettempdir())


def _may_hold(path: Path, data: bytes) -> bool:
    try:
        return not path.is_symlink() and path.read_bytes() == data
    except FileNotFoundError:
        return True
    except OSError:
        return False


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
