"""Finds the file that a program opens itself, and the expected output beside an input."""

import ast
from pathlib import Path, PureWindowsPath

from gridviz.core.folders import ANSWER_SUFFIXES
from gridviz.core.source import display_name, read_text
from gridviz.judge.languages.python import syntax_tree
from gridviz.judge.program import Solution

_OPENERS = ("open", "read_text", "read_bytes", "loadtxt")
_READERS = ("input", "stdin")


def own_input(solution: Solution) -> str | None:
    """The first file that its source names and that exists: as named, or beside the program."""
    nodes = list(ast.walk(syntax_tree(solution)))
    if not _names(nodes) & set(_OPENERS):
        return None
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(name := node.value, str):
            folder = solution.path.parent
            for path in (Path(name), folder / name, folder / PureWindowsPath(name).name):
                if _is_input(path) and not name.startswith("/dev/"):
                    return str(path)
    return None


def reads_input(solution: Solution) -> bool:
    return bool(_names(list(ast.walk(syntax_tree(solution)))) & {*_READERS, *_OPENERS})


def expected_output(path: str) -> tuple[str, str] | None:
    """The name and the text of the answer file beside an input."""
    for suffix in ANSWER_SUFFIXES if Path(path).name and path != "-" else ():
        if (answer := Path(path).with_suffix(suffix)).is_file() and answer != Path(path):
            return display_name(answer.name), read_text(str(answer))
    return None


def _names(nodes: list[ast.AST]) -> set[str]:
    return {getattr(node, "id", "") or getattr(node, "attr", "") for node in nodes}


def _is_input(path: Path) -> bool:
    try:
        return (
            path.is_file()
            and path.suffix not in (".py", *ANSWER_SUFFIXES)
            and "output" not in path.name
        )
    except (OSError, ValueError):
        return False
