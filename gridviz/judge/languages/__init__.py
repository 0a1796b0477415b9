"""From the user's file to a program: choose the language, and compile a copy once."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.core.source import decode, read_bytes
from gridviz.judge import allowances
from gridviz.judge.documents import is_document, program_in
from gridviz.judge.executables import image_bytes
from gridviz.judge.languages.command import prepare_command
from gridviz.judge.languages.java import prepare_java
from gridviz.judge.languages.javascript import prepare_javascript
from gridviz.judge.languages.native import prepare_c, prepare_cpp
from gridviz.judge.languages.python import prepare_python
from gridviz.judge.languages.siblings import c_sources, java_sources, sibling_names
from gridviz.judge.program import Program, Solution

_DECLARED_ENCODING = re.compile(rb"(?:[^\n]*\n)??[ \t]*(?:#|//)[^\n]*?coding[:=][ \t]*([-\w.]+)")


@dataclass(frozen=True)
class Toolchain:
    """What the user has said about running the solution."""

    python: str | None = None
    command: str | None = None


def load_solution(path: str, tools: Toolchain | None = None) -> Solution:
    """The file, or the program in a document. The user's own command gets the file as it is."""
    text = _decode_source(read_bytes(path))
    file = Solution(Path(path).absolute(), text.replace("\r\n", "\n").replace("\r", "\n"))
    has_command = tools is not None and tools.command is not None
    return program_in(file) if is_document(file.path) and not has_command else file


def _decode_source(data: bytes) -> str:
    """Code is ASCII in nearly any encoding, so an unknown one spoils only comments and strings."""
    if declared := _DECLARED_ENCODING.match(data):
        with suppress(LookupError, ValueError):
            return data.decode(declared[1].decode())
    return decode(data) or ("" if b"\0" in data else data.decode("latin-1"))


def prepare(solution: Solution, tools: Toolchain, folder: Path) -> Program:
    """Builds in `folder`. Raises `CompileError`."""
    if tools.command is not None:
        return prepare_command(solution, tools.command)
    if is_python(solution) or tools.python:
        return prepare_python(solution, folder, tools.python)
    require_known(solution, tools)
    build, allowance = _LANGUAGES[_suffix(solution)]
    program = replace(build(solution, folder), allowance=allowance)
    if allowance in (allowances.C, allowances.CPP):
        siblings = sibling_names(solution, c_sources(solution, solution.path.name))
        return replace(program, image_bytes=image_bytes(program.command[0]), siblings=siblings)
    if allowance == allowances.JAVA:
        siblings = sibling_names(solution, java_sources(solution, solution.path.name))
        return replace(program, siblings=siblings)
    return program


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


_LANGUAGES: dict[str, tuple[Callable[[Solution, Path], Program], allowances.Allowance]] = {
    ".c": (prepare_c, allowances.C),
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".c++"), (prepare_cpp, allowances.CPP)),
    ".java": (prepare_java, allowances.JAVA),
    **dict.fromkeys((".js", ".cjs", ".mjs"), (prepare_javascript, allowances.NODE)),
}
