"""C and C++."""

import re
from collections.abc import Callable, Collection, Iterator

from gridviz.languages.text import (
    COMMENT_OR_STRING,
    INPUT,
    OUTPUT,
    Replacement,
    argument_end,
    blanked,
    replaced,
)

_NOT_CODE = re.compile(
    r"(?P<code>\b\d[\w.]*(?:\'\w+)+)"  # In 1'000, no character starts.
    r'|(?:(?<=\bR)|(?<=\b[uUL]R)|(?<=\bu8R))"(?P<fence>[^\s()]*)\(.*?\)(?P=fence)"'
    rf"|//(?:\\\n|[^\n])*|{COMMENT_OR_STRING}",
    re.DOTALL,
)
_OPENER = re.compile(r"(?<![\w.])(?<!->)f(?:re)?open(?:_s\s*\([^,]*,|\s*\()")
_NO_NAME = re.compile(r"\s*(?:NULL|nullptr|0|(?:const\s+)?char\b.*)?\s*", re.DOTALL)
_STREAM = re.compile(r"\b([io]?)fstream\b")
_DECLARATOR = re.compile(r"[\s&*]*(\w*)\s*")
_MAIN = re.compile(r"(?<![\w.])(?<!->)main\s*\([^()]*\)\s*[^\s;,)]")
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"', re.MULTILINE)
_PARAMETER = re.compile(r"\s*[\w:]+[\s&*]+[\w\s:&*]+")
_UNTYPED_MAIN = re.compile(r"(?:\A|[;}]|^[ \t]*#.*$)\s*(?=main\s*\()", re.MULTILINE)
_COMPARISON = re.compile(r"\boperator\s*[<>]\s*\([^,()]*\)(?=\s*\{)")
_FILLED_ARRAY = re.compile(r"(\w+)\s*((?:\[[^]]*\]\s*)+)(=?\s*\{+([^{},]*),?\s*\}+)")
_RANGE = re.compile(r"\(\s*(&(\w+)(?:\[0\])+)\s*,\s*(&\2\[([^][\n]+)\](?:\[0\])*)(?=\s*[,)])")
_READING = re.compile(r"\b[fs]?scanf(?:_s)?\s*\(|\bcin\s*(?=>>)")
_INDEX = r"\[(?:(?!\+\+|--)[\w .+*/%-]|\[[\w ]+\])+\]"
"""One that can be worked out twice, since it changes nothing."""
_READ_ITEM = re.compile(rf"(?:,\s*&|>>)\s*(([\w.]+(?:{_INDEX})*){_INDEX})\s*(?=,|>>|\Z)")


def redirect_c(source: str) -> str:
    """Every file that it opens becomes `input.txt` or `output.txt`."""
    code, edits = _code(source), []
    for call in _OPENER.finditer(code):
        end = argument_end(code, call.end(), ",")
        mode = re.compile(r',\s*"').match(code, end)
        writes = mode and source.startswith(("w", "a"), mode.end())
        if not _NO_NAME.fullmatch(code, call.end(), end):
            edits.append(Replacement(call.end(), end, OUTPUT if writes else INPUT))
    for stream in _STREAM.finditer(code):
        for start in _openings(code, stream.end()):
            end = argument_end(code, start, ",")
            modes = set(re.findall(r"::\s*(\w+)", code[end : argument_end(code, end, "")]))
            writes_only = stream[1] == "o" or ("in" not in modes and modes & {"out", "app"})
            if code[start:end].strip() and not _PARAMETER.fullmatch(code, start, end):
                edits.append(Replacement(start, end, OUTPUT if writes_only else INPUT))
    return replaced(source, edits)


def _openings(code: str, start: int) -> Iterator[int]:
    """Where each stream that is declared from here on is given the name of its file."""
    while declarator := _DECLARATOR.match(code, start):
        name, end = declarator[1], declarator.end()
        if code.startswith(("(", "{"), end):
            yield end + 1
        if not name or not code.startswith(tuple("({=,;)"), end):
            return
        # Later, or among a constructor's initialisers.
        later = rf"\b{name}\s*(?:\.|->)\s*open\s*\(|\)\s*:(?:[^;{{}}?]*,)?\s*{name}\s*[({{]"
        yield from (call.end() for call in re.finditer(later, code))
        start = argument_end(code, end, ",;") + 1
        if code[start - 1 : start] != ",":
            return


def rename_includes(source: str, rename: Callable[[str], str]) -> str:
    """Gives each `#include "name"` the name that `rename` returns for it."""
    spans = [found.span(1) for found in _INCLUDE.finditer(_code(source))]
    return replaced(
        source, [Replacement(start, end, rename(source[start:end])) for start, end in spans]
    )


def standard_cpp(source: str, variable_arrays: Collection[int]) -> str:
    """Rewords what only GCC and its library accept.

    That is `main` with no type, a comparison that is not `const`, and an initialiser for an array
    of variable length. Only a compiler can tell those arrays, so their lines are given.
    """
    code = _code(source)
    edits = [Replacement(main.end(), main.end(), "int ") for main in _UNTYPED_MAIN.finditer(code)]
    for found in _COMPARISON.finditer(code):
        edits.append(Replacement(found.end(), found.end(), " const"))
        if "const" not in found[0]:
            start = code.index("(", found.start()) + 1
            edits.append(Replacement(start, start, "const "))
    for array in _FILLED_ARRAY.finditer(code):
        if source.count("\n", 0, array.start()) + 1 in variable_arrays:
            name, value = array[1], source[slice(*array.span(4))].strip()
            fill = f" __builtin_memset({name}, 0, sizeof {name});"
            if value:
                fill += f" {name}{'[0]' * array[2].count('[')} = {value};"
            end = argument_end(code, array.end(), ";") + 1
            edits += [Replacement(*array.span(3), ""), Replacement(end, end, fill)]
    return replaced(source, edits)


def ends_by_arithmetic(source: str) -> str:
    """In `fill(&a[0][0], &a[N][0], 0)` the end is never read, but a bounds check would object."""
    edits = []
    for found in _RANGE.finditer(_code(source)):
        first, array, rows = found[1], found[2], source[slice(*found.span(4))]
        end = f"{first} + ({rows}) * (sizeof {array}[0] / sizeof *{first})"
        edits.append(Replacement(*found.span(3), end))
    return replaced(source, edits)


def checked_inputs(source: str) -> str:
    """Each item of an array that `scanf` or `cin` reads into, as `gridviz_into(array, item)`."""
    code, edits = _code(source), []
    for reading in _READING.finditer(code):
        for found in _READ_ITEM.finditer(
            code, reading.end(), argument_end(code, reading.end(), ";")
        ):
            edits.append(Replacement(*found.span(1), f"gridviz_into({found[2]}, {found[1]})"))
    return replaced(source, edits)


def has_main(source: str) -> bool:
    return bool(_MAIN.search(_code(source)))


def without_comments(source: str) -> str:
    """Of C, or of a language with its comments. Literals are kept."""
    return _NOT_CODE.sub(lambda found: blanked(found) if found[0][0] == "/" else found[0], source)


def _code(source: str) -> str:
    return _NOT_CODE.sub(lambda found: found["code"] or blanked(found), source)
