"""Reads and edits a copy of C, C++ or Java source. Every line keeps its number."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

_COMMENT_OR_STRING = r"""/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n]){1,8}'"""
_C_NOT_CODE = re.compile(
    r"(?P<code>\b\d[\w.]*(?:\'\w+)+)"  # In 1'000, no character starts.
    r'|(?:(?<=\bR)|(?<=\b[uUL]R)|(?<=\bu8R))"(?P<fence>[^\s()]*)\(.*?\)(?P=fence)"'
    rf"|//(?:\\\n|[^\n])*|{_COMMENT_OR_STRING}",
    re.DOTALL,
)
_JAVA_NOT_CODE = re.compile(rf'"""(?:\\.|[^\\])*?"""|//[^\n]*|{_COMMENT_OR_STRING}', re.DOTALL)
_JAVA_ASIDE = re.compile(r"@(?!interface\b)[\w$.]+\s*(\()?|(?<=\.)<[\w$\s.,<>?\[\]]*>")
"""Annotations and a call's type arguments, whose braces and commas would mislead."""

_C_OPENER = re.compile(r"(?<![\w.])(?<!->)f(?:re)?open(?:_s\s*\([^,]*,|\s*\()")
_C_NO_NAME = re.compile(r"\s*(?:NULL|nullptr|0|(?:const\s+)?char\b.*)?\s*", re.DOTALL)
_C_STREAM = re.compile(r"\b([io]?)fstream\b")
_C_DECLARATOR = re.compile(r"[\s&*]*(\w*)\s*")
_C_MAIN = re.compile(r"(?<![\w.])(?<!->)main\s*\([^()]*\)\s*[^\s;,)]")
_C_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"', re.MULTILINE)
_C_PARAMETER = re.compile(r"\s*[\w:]+[\s&*]+[\w\s:&*]+")
_C_UNTYPED_MAIN = re.compile(r"(?:\A|[;}]|^[ \t]*#.*$)\s*(?=main\s*\()", re.MULTILINE)
_C_COMPARISON = re.compile(r"\boperator\s*[<>]\s*\([^,()]*\)(?=\s*\{)")
_C_FILLED_ARRAY = re.compile(r"(\w+)\s*((?:\[[^]]*\]\s*)+)(=?\s*\{+([^{},]*),?\s*\}+)")
_C_RANGE = re.compile(r"\(\s*(&(\w+)(?:\[0\])+)\s*,\s*(&\2\[([^][\n]+)\](?:\[0\])*)(?=\s*[,)])")
_JAVA_NEW = r"\bnew\s+(?:java\s*\.\s*io\s*\.\s*)?"
_JAVA_READER = re.compile(rf"{_JAVA_NEW}(?:FileInputStream|FileReader|RandomAccessFile)\s*\(")
_JAVA_WRITER = re.compile(
    rf"{_JAVA_NEW}(?:(?:FileOutputStream|FileWriter)\s*\("
    rf'|Print(?:Writer|Stream)\s*\((?=\s*(?:"|{_JAVA_NEW}File\s*\()))'
)
_JAVA_PATH = re.compile(rf"(?:{_JAVA_NEW}File|\bPaths\s*\.\s*get|\bPath\s*\.\s*of)\s*\(")
_JAVA_RESOURCE = re.compile(r"\.\s*getResourceAsStream\s*\(")
_JAVA_TYPE = re.compile(
    r"(\bpublic\s+(?:[a-z-]+\s+)*?@?)?(?<![\w$.])"
    r"(?:class|interface|enum|record(?=\s+[\w$]+\s*[(<]))\s+([\w$]+)"
)
_JAVA_MAIN = re.compile(
    r"(\bstatic\s+(?:\w+\s+)*?)?\bvoid\s+main\s*\(\s*"
    r"(?:(?:final\s+)?(?:java\.lang\.)?(String)\b[^,()]*[\].][^,()]*)?\)"
)

_INPUT, _OUTPUT = '"input.txt"', '"output.txt"'


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


class JavaNames(NamedTuple):
    file: str
    main_class: str


def redirect_c(source: str) -> str:
    """Every file that it opens becomes `input.txt` or `output.txt`."""
    code, edits = _c_code(source), []
    for call in _C_OPENER.finditer(code):
        end = _argument_end(code, call.end(), ",")
        mode = re.compile(r',\s*"').match(code, end)
        writes = mode and source.startswith(("w", "a"), mode.end())
        if not _C_NO_NAME.fullmatch(code, call.end(), end):
            edits.append(Replacement(call.end(), end, _OUTPUT if writes else _INPUT))
    for stream in _C_STREAM.finditer(code):
        for start in _openings(code, stream.end()):
            end = _argument_end(code, start, ",")
            modes = set(re.findall(r"::\s*(\w+)", code[end : _argument_end(code, end, "")]))
            writes_only = stream[1] == "o" or ("in" not in modes and modes & {"out", "app"})
            if code[start:end].strip() and not _C_PARAMETER.fullmatch(code, start, end):
                edits.append(Replacement(start, end, _OUTPUT if writes_only else _INPUT))
    return _apply(source, edits)


def _openings(code: str, start: int) -> Iterator[int]:
    """Where each stream that is declared from here on is given the name of its file."""
    while declarator := _C_DECLARATOR.match(code, start):
        name, end = declarator[1], declarator.end()
        if code.startswith(("(", "{"), end):
            yield end + 1
        if not name or not code.startswith(tuple("({=,;)"), end):
            return
        # Later, or among a constructor's initialisers.
        later = rf"\b{name}\s*(?:\.|->)\s*open\s*\(|\)\s*:(?:[^;{{}}?]*,)?\s*{name}\s*[({{]"
        yield from (call.end() for call in re.finditer(later, code))
        start = _argument_end(code, end, ",;") + 1
        if code[start - 1 : start] != ",":
            return


def rename_includes(source: str, rename: Callable[[str], str]) -> str:
    """Gives each `#include "name"` the name that `rename` returns for it."""
    spans = [found.span(1) for found in _C_INCLUDE.finditer(_c_code(source))]
    return _apply(
        source, [Replacement(start, end, rename(source[start:end])) for start, end in spans]
    )


def standard_cpp(source: str, variable_arrays: Collection[int]) -> str:
    """Rewords what only GCC and its library accept.

    That is `main` with no type, a comparison that is not `const`, and an initialiser for an array
    of variable length. Only a compiler can tell those arrays, so their lines are given.
    """
    code = _c_code(source)
    edits = [Replacement(main.end(), main.end(), "int ") for main in _C_UNTYPED_MAIN.finditer(code)]
    for found in _C_COMPARISON.finditer(code):
        edits.append(Replacement(found.end(), found.end(), " const"))
        if "const" not in found[0]:
            start = code.index("(", found.start()) + 1
            edits.append(Replacement(start, start, "const "))
    for array in _C_FILLED_ARRAY.finditer(code):
        if source.count("\n", 0, array.start()) + 1 in variable_arrays:
            name, value = array[1], source[slice(*array.span(4))].strip()
            fill = f" __builtin_memset({name}, 0, sizeof {name});"
            if value:
                fill += f" {name}{'[0]' * array[2].count('[')} = {value};"
            end = _argument_end(code, array.end(), ";") + 1
            edits += [Replacement(*array.span(3), ""), Replacement(end, end, fill)]
    return _apply(source, edits)


def ends_by_arithmetic(source: str) -> str:
    """In `fill(&a[0][0], &a[N][0], 0)` the end is never read, but a bounds check would object."""
    edits = []
    for found in _C_RANGE.finditer(_c_code(source)):
        first, array, rows = found[1], found[2], source[slice(*found.span(4))]
        end = f"{first} + ({rows}) * (sizeof {array}[0] / sizeof *{first})"
        edits.append(Replacement(*found.span(3), end))
    return _apply(source, edits)


def has_main(source: str) -> bool:
    return bool(_C_MAIN.search(_c_code(source)))


def redirect_java(source: str) -> str:
    code, edits = _java_code(source), []
    own = {name for name, _, _ in _java_types(code)}
    for pattern, stop, name in (
        (_JAVA_READER, ",", _INPUT),
        (_JAVA_WRITER, ",", _OUTPUT),
        (_JAVA_PATH, "", _INPUT),
        (_JAVA_RESOURCE, "", '"/input.txt"'),
    ):
        for call in pattern.finditer(code):
            end = _argument_end(code, call.end(), stop)
            argument, words = code[call.end() : end].strip(), re.findall(r"\w+", call[0])
            is_own = "java" not in words and own.intersection(words)
            if argument and "FileDescriptor" not in argument and not is_own:
                edits.append(Replacement(call.end(), end, name))
    return _apply(source, edits)


def java_names(source: str) -> JavaNames:
    """The file name that `javac` insists on, and the class that `java` must be given."""
    code = _java_code(source)
    types = list(_java_types(code))
    public = next((name for name, is_public, _ in types if is_public), "Main")
    mains = [
        (main, "$".join(name for name, _, body in types if main.start() in body))
        for main in _JAVA_MAIN.finditer(code)
    ]
    # Of several, the classic one, and then that of the class which a judge would start.
    ranks = [(not main[2], not main[1], owner != public, owner != "Main") for main, owner in mains]
    owner = mains[ranks.index(min(ranks))][1] if mains else public
    return JavaNames(f"{public}.java", ".".join([*java_package(source), owner or "Main"]))


def java_package(source: str) -> list[str]:
    package = re.search(r"^\s*package\s+([\w$.\s]+?)\s*;", _java_code(source), re.MULTILINE)
    return "".join(package[1].split()).split(".") if package else []


def java_references(source: str) -> set[str]:
    """Every name, dotted or not, that may stand for a type in another file."""
    code = _java_code(source)
    declared = {name for name, _, _ in _java_types(code)}
    names = re.findall(r"(?<![\w$.])[^\W\d][\w$]*(?:\.[\w$*]+)*", code)
    return {name for name in names if name.partition(".")[0] not in declared}


def _java_types(code: str) -> Iterator[tuple[str, bool, range]]:
    """Each type's name, whether it is public and outermost, and where its body is."""
    for found in _JAVA_TYPE.finditer(code):
        start = code.find("{", found.end()) + 1
        outermost = code.count("{", 0, found.start()) == code.count("}", 0, found.start())
        yield found[2], bool(found[1]) and outermost, range(start, _argument_end(code, start, ""))


def without_comments(source: str) -> str:
    """Of C, or of a language with its comments. Literals are kept."""
    return _C_NOT_CODE.sub(lambda found: _blank(found) if found[0][0] == "/" else found[0], source)


def _c_code(source: str) -> str:
    """Comments and the insides of literals blanked out, with everything left where it was."""
    return _C_NOT_CODE.sub(lambda found: found["code"] or _blank(found), source)


def _java_code(source: str) -> str:
    code = _JAVA_NOT_CODE.sub(_blank, source)
    for found in _JAVA_ASIDE.finditer(code):
        end = _argument_end(code, found.end(), "") + 1 if found[1] else found.end()
        code = code[: found.start()].ljust(end) + code[end:]
    return code


def _blank(found: re.Match[str]) -> str:
    edge = found[0][0].replace("/", " ")
    return edge + " " * (len(found[0]) - 2) + edge


def _argument_end(code: str, start: int, stop: str) -> int:
    """The first of `stop`, or closing bracket, that is not inside brackets of its own."""
    depth = 0
    for index in range(start, len(code)):
        char = code[index]
        if depth == 0 and (char in stop or char in ")}]"):
            return index
        depth += (char in "({[") - (char in ")}]")
    return len(code)


def _apply(source: str, edits: list[Replacement]) -> str:
    """Where one edit lies inside another, the outer one is made."""
    parts, done = [], 0
    for start, end, text in sorted(set(edits)):
        if start >= done:
            parts += [source[done:start], text, "\n" * source.count("\n", start, end)]
            done = end
    return "".join([*parts, source[done:]])
