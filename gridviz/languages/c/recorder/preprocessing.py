"""Takes a C or C++ file's own lines out of the preprocessor's output, and puts them back.

Its macros are then expanded, so a loop in one is a loop like any other.
"""

import re
from collections import defaultdict
from collections.abc import Callable

_MARKER = re.compile(r'^# (\d+) "(.*)".*\n', re.MULTILINE)
_ALLOCATION = re.compile(r"(?<![\w.>])(?:std::|::)?(?=(?:malloc|calloc|realloc|free)\s*\()")
_ESCAPED = re.compile(r"\\U([0-9a-f]{8})")
"""How GCC spells a letter of a name that is not ASCII."""
_REGISTER = re.compile(r"\bregister\b")
_LITERAL = re.compile(r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')""")


class Preprocessed:
    def __init__(self, output: str, name: str) -> None:
        self._name = name
        self._included: defaultdict[int, str] = defaultdict(str)
        """What the headers brought in, by the index of the line that it comes before."""
        own: defaultdict[int, str] = defaultdict(str)
        markers, last = list(_MARKER.finditer(output)), 0
        for marker, following in zip(markers, [*markers[1:], None], strict=True):
            text = output[marker.end() : following.start() if following else None]
            if marker[2] != name:
                self._included[last] += marker[0] + text
                continue
            for index, line in enumerate(text.split("\n"), max(0, int(marker[1]) - 1)):
                own[index] += line and f" {line}" if own[index] else line
                last = index + 1 if line.strip() else last
        source = "\n".join(own[index] for index in range(max(own, default=0) + 1))
        self.source = _in_code(source, lambda code: _ESCAPED.sub(_letter, code))

    def with_headers(self, source: str) -> str:
        """`source` is the file's own lines, each still in its place."""
        parts = []
        for index, line in enumerate([*source.split("\n"), ""]):
            if index in self._included or not index:
                parts.append(f'{self._included[index]}\n# {index + 1} "{self._name}"')
            parts.append(line)
        return "\n".join(parts)


def followable(source: str) -> str:
    """With its blocks allocated by the recorder, and no variable whose address cannot be taken."""
    return _in_code(source, lambda code: _ALLOCATION.sub("gridviz_", _REGISTER.sub("", code)))


def _in_code(source: str, change: Callable[[str], str]) -> str:
    """Literals are left alone."""
    pieces = _LITERAL.split(source)
    pieces[::2] = map(change, pieces[::2])
    return "".join(pieces)


def _letter(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16))
