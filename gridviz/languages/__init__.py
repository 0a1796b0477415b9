"""From the user's file to a program: choose the language, and compile a copy once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.core.source import read_bytes
from gridviz.languages.c.build import prepare_native
from gridviz.languages.c.compilers import CPP, C
from gridviz.languages.command import prepare_command
from gridviz.languages.documents import is_document, program_in
from gridviz.languages.java.build import prepare_java
from gridviz.languages.javascript.build import prepare_javascript
from gridviz.languages.python.build import prepare_python
from gridviz.languages.tools import decode_source
from gridviz.processes.program import Program, Solution

_LANGUAGES: dict[str, Callable[[Solution, Path], Program]] = {
    ".c": partial(prepare_native, C),
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".c++"), partial(prepare_native, CPP)),
    ".java": prepare_java,
    **dict.fromkeys((".js", ".cjs", ".mjs"), prepare_javascript),
}


@dataclass(frozen=True)
class Toolchain:
    """What the user has said about running the solution."""

    python: str | None = None
    command: str | None = None


def load_solution(path: str, tools: Toolchain | None = None) -> Solution:
    """The file, or the program in a document. The user's own command gets the file as it is."""
    file = Solution(Path(path).absolute(), decode_source(read_bytes(path)))
    has_command = tools is not None and tools.command is not None
    return program_in(file) if is_document(file.path) and not has_command else file


def prepare(solution: Solution, tools: Toolchain, folder: Path) -> Program:
    """Builds in `folder`. Raises `CompileError`."""
    if tools.command is not None:
        return prepare_command(solution, tools.command, folder)
    if is_python(solution) or tools.python:
        return prepare_python(solution, folder, tools.python)
    require_known(solution, tools)
    return _LANGUAGES[_suffix(solution)](solution, folder)


def require_known(solution: Solution, tools: Toolchain) -> None:
    if not (is_known(solution) or tools.python or tools.command is not None):
        raise UserError(
            say(
                "{name}: expected a solution ending in .py, .c, .cpp, .java or .js; "
                'for anything else, say how to run it, as in --command "ruby {{}}"',
                name=printable(solution.path.name),
            )
        )


def is_python(solution: Solution) -> bool:
    return _suffix(solution) in (".py", ".pyw")


def is_known(solution: Solution) -> bool:
    """Whether its name tells how to run it."""
    return is_python(solution) or _suffix(solution) in _LANGUAGES


def _suffix(solution: Solution) -> str:
    """To compilers, an upper-case .C is C++."""
    return ".cpp" if solution.suffix == ".C" else solution.suffix.lower()
