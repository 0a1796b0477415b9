"""The files that a compiler is given: a copy of the solution, and of those that it needs."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gridviz.languages.tools import decode_source
from gridviz.processes.program import Solution


@dataclass(frozen=True)
class SourceFile:
    """A file as the compiler gets it."""

    name: str
    text: str
    original: Path
    included: bool = False
    """Whether it is compiled only as a part of another."""


def sibling_names(solution: Solution, sources: list[SourceFile]) -> tuple[str, ...]:
    return tuple(sorted({one.original.name for one in sources if one.original != solution.path}))


def write_sources(sources: list[SourceFile], folder: Path) -> None:
    for source in sources:
        (folder / source.name).parent.mkdir(parents=True, exist_ok=True)
        (folder / source.name).write_text(source.text, encoding="utf-8", newline="\n")


def with_real_names(message: str, sources: list[SourceFile]) -> str:
    """A compiler's message, about the user's files and not our copies."""
    real = {source.name: source.original.name for source in sources}
    real |= {name.replace("/", "\\"): original for name, original in real.items()}
    pattern = "|".join(map(re.escape, real))
    return re.sub(rf"(?:\.[/\\])?({pattern})", lambda found: real[found[1]], message)


def read_sibling(path: Path) -> str | None:
    """The text of a file of the user's. None if there is no such file."""
    with suppress(OSError, ValueError):
        if path.is_file():
            return decode_source(path.read_bytes())
    return None
