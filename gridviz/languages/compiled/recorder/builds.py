"""What C and Java share in compiling the copy of a program that records itself."""

from collections.abc import Callable
from pathlib import Path

from gridviz.languages.compiled.recorder.instrument import SpanTest
from gridviz.languages.errors import blamed_lines
from gridviz.languages.language import RecordingCopy
from gridviz.processes.program import CompileError

MOST_ATTEMPTS = 4

_recorders: dict[tuple[str, ...], dict[str, bytes]] = {}
"""By compiler, the files that it made of the recorder. They are the same for every program."""


def until_it_compiles(
    attempt: Callable[[SpanTest], RecordingCopy], source: bytes, name: str, attempts: int
) -> RecordingCopy:
    """Hooks are written without knowing the types, so some may not compile.

    The lines with errors are then skipped, which costs their own values and no more.
    """
    skipped = set[int]()

    def is_skipped(start: int, end: int) -> bool:
        if not skipped:
            return False
        first, last = (source.count(b"\n", 0, place) + 1 for place in (start, end))
        return not skipped.isdisjoint(range(first, last + 1))

    for _ in range(attempts - 1):
        try:
            return attempt(is_skipped)
        except CompileError as error:
            lines = blamed_lines(error, name)
            if lines <= skipped:
                raise
            skipped |= lines
    return attempt(is_skipped)


def reuse_recorder(compiler: tuple[str, ...], folder: Path) -> bool:
    """Writes it into the folder, if this compiler has made it before."""
    for name, content in _recorders.get(compiler, {}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    return compiler in _recorders


def keep_recorder(compiler: tuple[str, ...], folder: Path, pattern: str) -> None:
    files = folder.glob(pattern)
    _recorders[compiler] = {str(file.relative_to(folder)): file.read_bytes() for file in files}
