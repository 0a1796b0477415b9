"""Python, on the user's own interpreter."""

import ast
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.judge.allowances import PYPY, PYTHON
from gridviz.judge.documents.code import python_tree
from gridviz.judge.languages.tools import QUICK, WINDOWS, run_tool, write_copy
from gridviz.judge.program import HOSTS, CompileError, Program, Solution

_WHICH_PYTHON = (
    "import sys; assert sys.version_info >= (3, 8); print(sys.implementation.name, sys.executable)"
)


def prepare_python(solution: Solution, folder: Path, wanted: str | None) -> Program:
    """On the first interpreter that has all of its imports, or else on the first."""
    files = (write_copy(solution, solution.source, folder / "solution.py"), str(solution.path))
    host = str(HOSTS / "gridviz_host.py")
    chosen = None
    for implementation, python in _interpreters(wanted):
        missing_modules = run_tool([python, host, "compile", *files]).strip()
        if chosen is None or not missing_modules:
            chosen = implementation, python
        if not missing_modules:
            break
    if chosen is None:
        name = printable(wanted or "")
        raise UserError(say("--python {name}: not found, or not Python 3.8 or later", name=name))
    implementation, python = chosen
    imports = _imports(solution)
    own = tuple(name for name in imports if _is_beside(solution, name))
    return Program(
        solution,
        (python, host, "once", *files),
        QUICK,
        server=() if WINDOWS else (python, host, "serve", *files),
        warm=(python, str(HOSTS / "gridviz_warm.py"), *files),
        python=(python, *files),
        allowance=PYPY if implementation == "pypy" else PYTHON,
        packages=tuple(name for name in imports if name not in own),
        siblings=own,
    )


def syntax_tree(solution: Solution) -> ast.Module:
    """Empty if it cannot be parsed here: the user's Python may be newer than ours."""
    return python_tree(solution.source) or ast.Module([], [])


def _imports(solution: Solution) -> list[str]:
    """From outside the standard library. Some may never be run, or be done without."""
    names = set[str]()
    for statement in ast.walk(syntax_tree(solution)):
        if isinstance(statement, ast.Import):
            names.update(alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            names.add(statement.module)
    return sorted({name.partition(".")[0] for name in names} - sys.stdlib_module_names)


def _is_beside(solution: Solution, module: str) -> bool:
    beside = solution.path.with_name
    return beside(module).is_dir() or beside(f"{module}.py").exists()


def _interpreters(wanted: str | None) -> Iterator[tuple[str, str]]:
    """The one asked for. Or else those on PATH, the one that ours was made from, and ours."""
    usual = ["python", "py"] if WINDOWS else ["python3", "python"]
    ours = [getattr(sys, "_base_executable", ""), sys.executable]
    for name in [wanted] if wanted else usual + ours:
        with suppress(CompileError):
            yield _identify(shutil.which(name) or name)


@cache
def _identify(command: str) -> tuple[str, str]:
    """Its implementation and real path. That gets past launchers and shims, which start slowly."""
    implementation, _, path = run_tool([command, "-c", _WHICH_PYTHON]).strip().partition(" ")
    return implementation, path
