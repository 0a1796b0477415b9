"""Finds the file that a program opens itself, and the expected output beside an input."""

import ast
import re
from pathlib import Path, PureWindowsPath

from gridviz.core.folders import ANSWER_SUFFIXES
from gridviz.core.source import display_name, read_text
from gridviz.judge.languages.python import syntax_tree
from gridviz.judge.program import Program

_OPENERS = ("open", "read_text", "read_bytes", "loadtxt")
_READERS = ("input", "stdin")
_COMPILED_READERS = re.compile(r"\b(?:cin|stdin|scanf(?:_s)?|gets|getchar|read|\w+\s*\.\s*in)\b")
_COMPILED_STRINGS = re.compile(r'^(?!\s*(?:#|//))[^"\n]*"([^"\n]+)"', re.MULTILINE)


def own_input(program: Program) -> str | None:
    """The first file that its source names and that exists: as named, or beside the program."""
    folder = program.solution.path.parent
    for name in _file_names(program):
        for path in (Path(name), folder / name, folder / PureWindowsPath(name).name):
            if _is_input(path) and not name.startswith("/dev/"):
                return str(path)
    return None


def reads_input(program: Program) -> bool:
    if not program.python:
        return program.may_read_file or bool(_COMPILED_READERS.search(program.solution.source))
    return bool(_names(list(ast.walk(syntax_tree(program.solution)))) & {*_READERS, *_OPENERS})


def expected_output(path: str) -> tuple[str, str] | None:
    """The name and the text of the answer file beside an input."""
    for suffix in ANSWER_SUFFIXES if Path(path).name and path != "-" else ():
        if (answer := Path(path).with_suffix(suffix)).is_file() and answer != Path(path):
            return display_name(answer.name), read_text(str(answer))
    return None


def _file_names(program: Program) -> list[str]:
    """Its strings, if it opens any file."""
    if not program.python:
        return _COMPILED_STRINGS.findall(program.solution.source) if program.may_read_file else []
    nodes = list(ast.walk(syntax_tree(program.solution)))
    texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return [text for text in texts if isinstance(text, str)] if _names(nodes) & {*_OPENERS} else []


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
