"""The inputs that the user has given."""

from collections.abc import Sequence

from gridviz.core.folders import input_files
from gridviz.core.source import read_text
from gridviz.problems.files import own_input
from gridviz.processes.program import Solution


def given_inputs(paths: Sequence[str], solutions: Sequence[Solution]) -> dict[str, str]:
    """The text of each, with its file. With no paths, the file that a program opens itself."""
    files = [file for path in paths for file in input_files(path)]
    if not paths:
        files += filter(None, map(own_input, solutions))
    inputs: dict[str, str] = {}
    for file in dict.fromkeys(files):
        inputs.setdefault(as_judge_gives(read_text(file)), file)
    return inputs


def as_judge_gives(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"
