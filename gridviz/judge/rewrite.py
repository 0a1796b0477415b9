"""Reads and edits a copy of C, C++ or Java source. Every line keeps its number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n]){1,8}'""", re.DOTALL
)
_C_OPENER = re.compile(r"\bf(?:re)?open_s\s*\([^,]*,|\bf(?:re)?open\s*\(")
_C_STREAM = re.compile(r"\b([io]?)fstream\b\s*(\w*)")
_JAVA_READER = re.compile(
    r"\bnew\s+(?:java\.io\.)?(?:FileInputStream|FileReader|RandomAccessFile)\s*\("
)
_JAVA_WRITER = re.compile(
    r"\bnew\s+(?:java\.io\.)?(?:(?:FileOutputStream|FileWriter)\s*\(|Print\w+\s*\((?=\s*\"))"
)
_JAVA_PATH = re.compile(r"\b(?:new\s+(?:java\.io\.)?File|Paths\s*\.\s*get|Path\s*\.\s*of)\s*\(")
_JAVA_RESOURCE = re.compile(r"\bgetResourceAsStream\s*\(")
_JAVA_TYPE = re.compile(r"(\bpublic\s+(?:\w+\s+)*?)?\b(?:class|interface|enum|record)\s+([\w$]+)")
_JAVA_MAIN = re.compile(r"\bvoid\s+main\s*\(")

_INPUT, _OUTPUT = '"input.txt"', '"output.txt"'


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class JavaNames(NamedTuple):
    file: str
    main_class: str


def redirect_c(source: str) -> str:
    """Every file that it opens becomes `input.txt` or `output.txt`."""
    code, edits = _code_only(source), []
    for call in _C_OPENER.finditer(code):
        end = _argument_end(code, call.end(), ",")
        writes = re.match(r',\s*"[wa]', source[end:])
        edits.append(Edit(call.end(), end, _OUTPUT if writes else _INPUT))
    for stream in _C_STREAM.finditer(code):
        name = _OUTPUT if stream[1] == "o" else _INPUT
        opening = rf"\b{stream[2]}\s*(?:\.\s*open\s*)?[({{]" if stream[2] else r"fstream\s*\("
        for call in re.finditer(opening, code):
            end = _argument_end(code, call.end(), ",")
            if code[call.end() : end].strip():
                edits.append(Edit(call.end(), end, name))
    return _apply(source, edits)


def redirect_java(source: str) -> str:
    code, edits = _code_only(source), []
    for pattern, stop, name in (
        (_JAVA_READER, ",", _INPUT),
        (_JAVA_WRITER, ",", _OUTPUT),
        (_JAVA_PATH, "", _INPUT),
        (_JAVA_RESOURCE, "", '"/input.txt"'),
    ):
        for call in pattern.finditer(code):
            end = _argument_end(code, call.end(), stop)
            if "FileDescriptor" not in code[call.end() : end]:
                edits.append(Edit(call.end(), end, name))
    return _apply(source, edits)


def java_names(source: str) -> JavaNames:
    """The file name that `javac` insists on, and the class that `java` must be given."""
    code = _code_only(source)
    types = list(_java_types(code))
    public = [name for name, is_public, _ in types if is_public]
    main = _JAVA_MAIN.search(code)
    owners = [name for name, _, body in types if main and main.start() in body]
    package = re.search(r"^\s*package\s+([\w.\s]+?)\s*;", code, re.MULTILINE)
    prefix = "".join(package[1].split()) + "." if package else ""
    return JavaNames((public or ["Main"])[0] + ".java", prefix + "$".join(owners or ["Main"]))


def _java_types(code: str) -> Iterator[tuple[str, bool, range]]:
    """Each type's name, whether it is public and outermost, and where its body is."""
    for found in _JAVA_TYPE.finditer(code):
        start = code.find("{", found.end()) + 1
        outermost = code.count("{", 0, found.start()) == code.count("}", 0, found.start())
        yield found[2], bool(found[1]) and outermost, range(start, _argument_end(code, start, ""))


def _code_only(source: str) -> str:
    """Comments and the insides of literals blanked out, with everything left where it was."""

    def blank(found: re.Match[str]) -> str:
        edge = found[0][0].replace("/", " ")
        return edge + " " * (len(found[0]) - 2) + edge

    return _COMMENT_OR_LITERAL.sub(blank, source)


def _argument_end(code: str, start: int, stop: str) -> int:
    """The first `stop` or closing bracket that is not inside brackets of its own."""
    depth = 0
    for index in range(start, len(code)):
        char = code[index]
        if depth == 0 and (char == stop or char in ")}]"):
            return index
        depth += (char in "({[") - (char in ")}]")
    return len(code)


def _apply(source: str, edits: list[Edit]) -> str:
    """Where one edit lies inside another, the outer one is made."""
    parts, done = [], 0
    for start, end, text in sorted(set(edits)):
        if start >= done:
            parts += [source[done:start], text, "\n" * source.count("\n", start, end)]
            done = end
    return "".join([*parts, source[done:]])
