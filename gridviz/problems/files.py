"""Finds the file that a program opens itself, and the expected output beside an input."""

import ast
import re
from pathlib import Path, PureWindowsPath

from gridviz.core.folders import ANSWER_SUFFIXES
from gridviz.core.source import display_name, read_text
from gridviz.languages import is_known, is_python
from gridviz.languages.c.rewrite import without_comments
from gridviz.languages.python.build import syntax_tree
from gridviz.processes.program import Solution

_OPENERS = (
    "open read_text read_bytes loadtxt fopen freopen fopen_s freopen_s ifstream "
    "File FileReader FileInputStream"
).split()
_READERS = "input stdin cin scanf scanf_s gets getchar read in".split()
_STRING = re.compile(r'^(?!\s*#)[^"\n]*"([^"\n]+)"', re.MULTILINE)


def own_input(solution: Solution) -> str | None:
    """The first file that its source names and that exists: as named, or beside the program."""
    folder = solution.path.parent
    for name in _file_names(solution):
        for path in (Path(name), folder / name, folder / PureWindowsPath(name).name):
            if _is_input(path) and not name.startswith("/dev/"):
                return str(path)
    return None


def reads_input(solution: Solution) -> bool:
    return not _names(solution).isdisjoint((*_READERS, *_OPENERS))


def expected_output(path: str) -> tuple[str, str] | None:
    """The name and the text of the answer file beside an input."""
    for suffix in ANSWER_SUFFIXES if Path(path).name and path != "-" else ():
        if (answer := Path(path).with_suffix(suffix)).is_file() and answer != Path(path):
            return display_name(answer.name), read_text(str(answer))
    return None


def _file_names(solution: Solution) -> list[str]:
    """Its strings, if it opens any file."""
    if _names(solution).isdisjoint(_OPENERS):
        return []
    if _is_compiled(solution):
        return _STRING.findall(without_comments(solution.source))
    nodes = ast.walk(syntax_tree(solution))
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def _names(solution: Solution) -> set[str]:
    if _is_compiled(solution):
        return set(re.findall(r"\w+", without_comments(solution.source)))
    nodes = ast.walk(syntax_tree(solution))
    return {getattr(node, "id", "") or getattr(node, "attr", "") for node in nodes}


def _is_compiled(solution: Solution) -> bool:
    return is_known(solution) and not is_python(solution)


def _is_input(path: Path) -> bool:
    try:
        return (
            path.is_file()
            and path.suffix not in (".py", *ANSWER_SUFFIXES)
            and "output" not in path.name
        )
    except (OSError, ValueError):
        return False
