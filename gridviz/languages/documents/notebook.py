"""A Jupyter notebook's program: its code cells in order, without IPython's own syntax."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.languages.documents.code import labelled, parse, python_tree, whole_program
from gridviz.processes.program import NotebookCell, Solution

_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
_RUNS_ITS_CELL = {"time", "timeit", "capture", "prun", "python", "python3"}
_WRITES_ITS_CELL = {"writefile", "file"}
_TIMED = re.compile(r"(\s*(?:\w+\s*=\s*)?)%(?:time|timeit|prun)\s+(?:-\w\s*\d*\s+)*(.+)")
_MAGIC = re.compile(r"(\s*)(?:(?:\w+\s*=\s*)?[%!].*|\?.*|[\w.]+\?\??\s*)")


class _Cell(NamedTuple):
    number: int
    """From 1, among all of the notebook's cells."""
    code: str
    is_file: bool = False
    """Whether the notebook saves it, as it does a program in another language."""
    label: str = ""


def read(document: Solution) -> Solution:
    name = printable(document.path.name)
    cells, kernel = _load(document)
    whole = [
        (cell, suffix)
        for cell in cells
        if (suffix := whole_program(cell.code, cell.label)) and not _needs_others(cell, cells)
    ]
    if len({cell.code.strip() for cell, _ in whole}) > 1:
        numbers = ", ".join(str(cell.number) for cell, _ in whole)
        raise UserError(
            say(
                "{name}: several programs, in cells {cells}; expected one", name=name, cells=numbers
            )
        )
    if whole and (whole[0][0].is_file or len(whole) > 1):
        return _joined(document, [whole[0][0]], whole[0][1])
    cells = [cell for cell in cells if not cell.is_file]
    if not (cells and (language := labelled(kernel))):
        raise UserError(
            say(
                "{name}: no program; expected cells of Python, C, C++, Java or JavaScript",
                name=name,
            )
        )
    return _joined(document, cells, language)


def _joined(document: Solution, cells: Sequence[_Cell], language: str) -> Solution:
    """The cells as one source. Where there are several, a comment numbers each."""
    comment = "#" if language == ".py" else "//"
    source, places = "", []
    for cell in cells:
        if len(cells) > 1:
            source += f"{comment} [{cell.number}]\n"
        places.append(NotebookCell(cell.number, source.count("\n") + 1))
        source += f"{cell.code}\n"
    return replace(document, source=source, language=language, cells=tuple(places))


def _load(document: Solution) -> tuple[list[_Cell], str]:
    """The cells that hold code, and the kernel's language."""
    try:
        notebook = json.loads(document.source)
        about = notebook.get("metadata", {})
        kernel = about.get("language_info", {}).get("name")
        kernel = str(kernel or about.get("kernelspec", {}).get("language") or "python")
        texts = {
            number: "".join(cell["source"]).encode(errors="replace").decode()
            for number, cell in enumerate(notebook["cells"], 1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        name = printable(document.path.name)
        raise UserError(
            say("{name}: not a Jupyter notebook, or a damaged one", name=name)
        ) from None
    cells = (_cell(number, re.sub("\r\n?", "\n", text), kernel) for number, text in texts.items())
    return [cell for cell in cells if cell and _does_something(cell.code)], kernel


def _cell(number: int, text: str, kernel: str) -> _Cell | None:
    """A cell's code, each line in its place. None if it is the shell's, or another tool's."""
    if magic := _CELL_MAGIC.match(text):
        text = "\n" * magic[0].count("\n") + text[magic.end() :]
        if magic[1] in _WRITES_ITS_CELL:
            return _Cell(number, text.rstrip(), True, magic[2].rpartition(".")[2].strip(" '\""))
        if magic[1] not in _RUNS_ITS_CELL:
            return None
    code = _without_magics(text) if labelled(kernel) == ".py" else text
    return _Cell(number, code.rstrip(), label=kernel)


def _without_magics(code: str) -> str:
    """The code without IPython's lines. Only those that Python refuses go: `% 4` may end a sum."""
    lines = code.split("\n")
    while True:
        with suppress(ValueError, RecursionError, MemoryError):
            try:
                parse("\n".join(lines))
            except SyntaxError as error:
                index = min(error.lineno or 1, len(lines)) - 1
                if (plain := _as_python(lines[index])) != lines[index]:
                    lines[index] = plain
                    continue
        return "\n".join(lines)


def _as_python(line: str) -> str:
    if timed := _TIMED.fullmatch(line):
        return timed[1] + timed[2]
    if magic := _MAGIC.fullmatch(line):
        return f"{magic[1]}pass" if magic[1] else f"# {line}"
    return line


def _does_something(code: str) -> bool:
    tree = python_tree(code)
    return tree is None or bool(tree.body)


def _needs_others(cell: _Cell, cells: Sequence[_Cell]) -> bool:
    """Whether it uses what only an earlier cell defines. Two programs may share their imports."""
    earlier = {name for each in cells if each.number < cell.number for name in _defined(each)}
    used = {node.id for node in _nodes(cell) if isinstance(node, ast.Name)}
    return not earlier.isdisjoint(used - _defined(cell) - {"input"})


def _defined(cell: _Cell) -> set[str]:
    names = set()
    for node in _nodes(cell):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
    return names


def _nodes(cell: _Cell) -> list[ast.AST]:
    tree = python_tree(cell.code)
    return list(ast.walk(tree)) if tree else []
