"""How Java writes what the rules for all languages put into a program."""

import re
from collections.abc import Iterator, Mapping
from typing import ClassVar

from gridviz.languages.editing.spelling import Spelling

_METHODS = {
    **dict.fromkeys(("List", "ArrayList", "Set", "HashSet"), ("add", "clear()")),
    **dict.fromkeys(("Queue", "PriorityQueue"), ("add", "poll() clear()")),
    **dict.fromkeys(
        ("Deque", "ArrayDeque", "LinkedList"),
        ("addLast addFirst", "pollFirst() pollLast() clear()"),
    ),
    "Stack": ("push", "pop() clear()"),
}
_LACKING = {
    **dict.fromkeys(("List", "ArrayList", "Stack"), "First|Last"),
    **dict.fromkeys(("Queue", "PriorityQueue"), "First|Last|pop|get"),
    **dict.fromkeys(("Set", "HashSet", "TreeSet"), "First|Last|get"),
    **dict.fromkeys(("Deque", "ArrayDeque"), "^get$"),
}
"""By collection, a pattern for those of the confused methods that it does not have."""


class JavaSpelling(Spelling):
    words: ClassVar[Mapping[str, str]] = {
        **{"this->": "this.", "empty": "isEmpty"},
        **{name: f"Math.{name}" for name in ("abs", "min", "max")},
    }
    confused = (
        "addFirst addLast, offerFirst offerLast, pollFirst pollLast, peekFirst peekLast, "
        "getFirst getLast, removeFirst removeLast, pollFirst peekFirst, pollLast peekLast, "
        "poll peek pollLast, peek peekLast, pop peek, add addFirst, offer offerFirst, "
        "push addLast, get remove, indexOf lastIndexOf, min max, floor ceil"
    )
    methods = _METHODS
    reading = re.compile(r"readLine|\.next\w*\(")
    printing = re.compile(r"print|\.write\(")

    def has_method(self, kind: str, name: str) -> bool:
        lacking = _LACKING.get(kind.partition("<")[0])
        return not (lacking and re.search(lacking, name))

    def clearings(self, grid: str, kind: str) -> Iterator[str]:
        cell, empty = ("int", "0") if kind.startswith("int") else ("boolean", "false")
        yield f"for ({cell}[] eachRow : {grid}) java.util.Arrays.fill(eachRow, {empty})"

    def print(self, value: str) -> str:
        return f"System.out.println({value})"

    def alterations(self, collection: str, family: str) -> list[str]:
        reversal = [f"java.util.Collections.reverse({collection})"] * family.endswith("List")
        return super().alterations(collection, family) + reversal

    def cells(self, kind: str, row: str, column: str) -> Iterator[str]:
        if kind == "int[]":
            yield f"new int[]{{{row}, {column}}}"
        elif re.search(rf"\b{re.escape(kind)} *\( *int \w+, *int \w+ *\)", self._text):
            yield f"new {kind}({row}, {column})"
