"""The inputs that the user has given."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.core.source import read_text
from gridviz.judge.program import Solution
from gridviz.run.inputs import own_input

_INPUT_SUFFIXES = (".in", ".txt", "")
"""Of a folder, only the first of these kinds that it has is taken: the rest are notes."""
_ANSWER_SUFFIXES = (".out", ".ans")


def given_inputs(paths: Sequence[str], solutions: Sequence[Solution]) -> dict[str, str]:
    """The text of each, with its file. With no paths, the file that a program opens itself."""
    files = [file for path in paths for file in _files(path)]
    if not paths:
        files += filter(None, map(own_input, solutions))
    inputs: dict[str, str] = {}
    for file in dict.fromkeys(files):
        inputs.setdefault(as_judge_gives(read_text(file)), file)
    return inputs


def as_judge_gives(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"


def _files(path: str) -> Iterator[str]:
    place = Path(path)
    if path == "-" or not place.is_dir():
        # A shell's `samples/*` names the answers too.
        is_answer = place.suffix in _ANSWER_SUFFIXES
        if not (is_answer and any(place.with_suffix(s).is_file() for s in _INPUT_SUFFIXES)):
            yield path
        return
    files = sorted(file for file in place.glob("[!.]*") if file.is_file())
    for suffix in _INPUT_SUFFIXES:
        if found := [f for f in files if f.suffix == suffix and not f.name.startswith("output")]:
            yield from map(str, found)
            return
    raise UserError(say("{name}: a folder with no .in or .txt files", name=printable(path)))
