"""Java."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gridviz.languages.text import (
    COMMENT_OR_STRING,
    INPUT,
    OUTPUT,
    Replacement,
    argument_end,
    blanked,
    replaced,
)

_NOT_CODE = re.compile(rf'"""(?:\\.|[^\\])*?"""|//[^\n]*|{COMMENT_OR_STRING}', re.DOTALL)
_ASIDE = re.compile(r"@(?!interface\b)[\w$.]+\s*(\()?|(?<=\.)<[\w$\s.,<>?\[\]]*>")
"""Annotations and a call's type arguments, whose braces and commas would mislead."""
_NEW = r"\bnew\s+(?:java\s*\.\s*io\s*\.\s*)?"
_READER = re.compile(rf"{_NEW}(?:FileInputStream|FileReader|RandomAccessFile)\s*\(")
_WRITER = re.compile(
    rf"{_NEW}(?:(?:FileOutputStream|FileWriter)\s*\("
    rf'|Print(?:Writer|Stream)\s*\((?=\s*(?:"|{_NEW}File\s*\()))'
)
_PATH = re.compile(rf"(?:{_NEW}File|\bPaths\s*\.\s*get|\bPath\s*\.\s*of)\s*\(")
_RESOURCE = re.compile(r"\.\s*getResourceAsStream\s*\(")
_TYPE = re.compile(
    r"(\bpublic\s+(?:[a-z-]+\s+)*?@?)?(?<![\w$.])"
    r"(?:class|interface|enum|record(?=\s+[\w$]+\s*[(<]))\s+([\w$]+)"
)
_MAIN = re.compile(
    r"(\bstatic\s+(?:\w+\s+)*?)?\bvoid\s+main\s*\(\s*"
    r"(?:(?:final\s+)?(?:java\.lang\.)?(String)\b[^,()]*[\].][^,()]*)?\)"
)


class JavaNames(NamedTuple):
    file: str
    main_class: str


def redirect_java(source: str) -> str:
    """Every file that it opens becomes `input.txt` or `output.txt`."""
    code, edits = _code(source), []
    own = {name for name, _, _ in _types(code)}
    for pattern, stop, name in (
        (_READER, ",", INPUT),
        (_WRITER, ",", OUTPUT),
        (_PATH, "", INPUT),
        (_RESOURCE, "", '"/input.txt"'),
    ):
        for call in pattern.finditer(code):
            end = argument_end(code, call.end(), stop)
            argument, words = code[call.end() : end].strip(), re.findall(r"\w+", call[0])
            is_own = "java" not in words and own.intersection(words)
            if argument and "FileDescriptor" not in argument and not is_own:
                edits.append(Replacement(call.end(), end, name))
    return replaced(source, edits)


def java_names(source: str) -> JavaNames:
    """The file name that `javac` insists on, and the class that `java` must be given."""
    code = _code(source)
    types = list(_types(code))
    public = next((name for name, is_public, _ in types if is_public), "Main")
    mains = [
        (main, "$".join(name for name, _, body in types if main.start() in body))
        for main in _MAIN.finditer(code)
    ]
    # Of several, the classic one, and then that of the class which a judge would start.
    ranks = [(not main[2], not main[1], owner != public, owner != "Main") for main, owner in mains]
    owner = mains[ranks.index(min(ranks))][1] if mains else public
    return JavaNames(f"{public}.java", ".".join([*java_package(source), owner or "Main"]))


def java_package(source: str) -> list[str]:
    package = re.search(r"^\s*package\s+([\w$.\s]+?)\s*;", _code(source), re.MULTILINE)
    return "".join(package[1].split()).split(".") if package else []


def java_references(source: str) -> set[str]:
    """Every name, dotted or not, that may stand for a type in another file."""
    code = _code(source)
    declared = {name for name, _, _ in _types(code)}
    names = re.findall(r"(?<![\w$.])[^\W\d][\w$]*(?:\.[\w$*]+)*", code)
    return {name for name in names if name.partition(".")[0] not in declared}


def _types(code: str) -> Iterator[tuple[str, bool, range]]:
    """Each type's name, whether it is public and outermost, and where its body is."""
    for found in _TYPE.finditer(code):
        start = code.find("{", found.end()) + 1
        outermost = code.count("{", 0, found.start()) == code.count("}", 0, found.start())
        yield found[2], bool(found[1]) and outermost, range(start, argument_end(code, start, ""))


def _code(source: str) -> str:
    code = _NOT_CODE.sub(blanked, source)
    for found in _ASIDE.finditer(code):
        end = argument_end(code, found.end(), "") + 1 if found[1] else found.end()
        code = code[: found.start()].ljust(end) + code[end:]
    return code
