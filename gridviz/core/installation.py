"""The commands that start this very installation of gridviz, and its Python."""

import os
import shutil
import sys
from pathlib import Path

from gridviz.core.shell import command_line


def gridviz_command(*words: str) -> str:
    """A line to paste into the shell. `gridviz` may be off the PATH, or be another one there."""
    return command_line([*_gridviz(), *words])


def python() -> str:
    return _shortest(Path(sys.executable))


def _gridviz() -> list[str]:
    started = Path(sys.argv[0])
    if started.stem == "gridviz" and started.suffix in ("", ".exe"):
        return [_shortest(started)]
    if _is_on_path(Path(sys.executable).with_name("gridviz")):
        return ["gridviz"]
    return [python(), "-m", "gridviz"]


def _shortest(program: Path) -> str:
    """What to type for it, in the current folder."""
    program = program.absolute()
    if _is_on_path(program):
        return program.name.removesuffix(".exe")
    if Path.cwd() in program.parent.parents:
        return str(program.relative_to(Path.cwd()))
    return str(program)


def _is_on_path(program: Path) -> bool:
    """Whether the program's folder is on the PATH. Every environment's Python is one file."""
    if "UV" in os.environ:  # `uv run` and `uvx` lend a PATH that the user's shell does not have.
        return False
    found = shutil.which(program.name)
    return found is not None and Path(found).parent.resolve() == program.parent.resolve()
