"""The input files that a path on the command line stands for."""

from collections.abc import Iterator
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say

ANSWER_SUFFIXES = (".out", ".ans")
_INPUT_SUFFIXES = (".in", ".txt", "")
"""Of a folder, only the first of these kinds that it has is taken: the rest are notes."""


def input_files(path: str) -> Iterator[str]:
    place = Path(path)
    if path == "-" or not place.is_dir():
        # A shell's `samples/*` names the answers too.
        is_answer = place.suffix in ANSWER_SUFFIXES
        if not (is_answer and any(place.with_suffix(s).is_file() for s in _INPUT_SUFFIXES)):
            yield path
        return
    files = sorted(file for file in place.glob("[!.]*") if file.is_file())
    for suffix in _INPUT_SUFFIXES:
        found = [f for f in files if f.suffix == suffix]
        if found := [f for f in found if suffix == ".in" or not f.name.startswith("output")]:
            yield from map(str, found)
            return
    raise UserError(say("{name}: a folder with no .in or .txt files", name=printable(path)))
