"""The input files that a path on the command line stands for."""

import glob
import os
from collections.abc import Iterator
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say

ANSWER_SUFFIXES = (".out", ".ans")
_INPUT_SUFFIXES = (".in", ".txt", "")
"""Of a folder, only the first of these kinds that it has is taken: the rest are notes."""


def input_files(path: str) -> Iterator[str]:
    """The inputs that a file, a folder or a pattern with wildcards stands for."""
    for name in _matches(path):
        if name != "-" and Path(name).is_dir():
            yield from _in_folder(name)
        elif not _is_answer(name):
            yield name


def input_file(path: str) -> str:
    """The one input that a pattern with wildcards matches. Any other path is returned as it is."""
    names = _matches(path)
    first, *others = [name for name in names if not _is_answer(name)] or names
    if others:
        raise UserError(
            say(
                "{name}: matches {count} inputs; name one, such as {first}",
                name=printable(path),
                count=1 + len(others),
                first=printable(first),
            )
        )
    return first


def _matches(path: str) -> list[str]:
    """The names that `*` and `?` match, since cmd and PowerShell leave those to the program."""
    if not {"*", "?"}.intersection(path) or os.path.lexists(path):
        return [path]
    # Brackets are no wildcards on Windows, and are common in names such as `[BOJ] 3190`.
    if names := sorted(glob.glob(path.replace("[", "[[]"))):  # noqa: PTH207 (it may be absolute)
        return names
    raise UserError(say("{name}: no file matches", name=printable(path)))


def _is_answer(path: str) -> bool:
    """Whether it is the answer to an input beside it, which `samples/*` names too."""
    file = Path(path)
    inputs = map(file.with_suffix, _INPUT_SUFFIXES)
    return file.suffix in ANSWER_SUFFIXES and any(map(Path.is_file, inputs))


def _in_folder(path: str) -> list[str]:
    files = sorted(file for file in Path(path).glob("[!.]*") if file.is_file())
    for suffix in _INPUT_SUFFIXES:
        found = [f for f in files if f.suffix == suffix]
        if found := [f for f in found if suffix == ".in" or not f.name.startswith("output")]:
            return list(map(str, found))
    raise UserError(say("{name}: a folder with no .in or .txt files", name=printable(path)))
