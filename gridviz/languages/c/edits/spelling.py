"""How C and C++ write what the rules for all languages put into a program."""

import re
from collections.abc import Iterator

from gridviz.languages.editing.spelling import Spelling

_METHODS = {
    "vector": ("push_back", "pop_back() clear()"),
    **dict.fromkeys(("deque", "list"), ("push_back push_front", "pop_back() pop_front() clear()")),
    **dict.fromkeys(("queue", "stack", "priority_queue"), ("push", "pop()")),
    "set": ("insert erase", "clear()"),
}


class NativeSpelling(Spelling):
    assigns_arrays = False
    confused = (
        "front back, push_front push_back, emplace_front emplace_back, pop_front pop_back, "
        "first second, min max, floor ceil"
    )
    methods = _METHODS
    reading = re.compile(r"\bcin\b|scanf|\bios|\.tie\(|freopen")
    printing = re.compile(r"\bcout *<<|print|puts")

    def has_method(self, kind: str, name: str) -> bool:
        return not (kind.startswith("vector<") and name.endswith("_front"))

    def clearings(self, grid: str, kind: str) -> Iterator[str]:
        if re.search(r"\bmem(set|cpy)\b|string\.h|cstring|stdc\+\+", self._text):
            yield f"memset({grid}, 0, sizeof({grid}))"

    def print(self, value: str) -> str:
        return f'printf("%d\\n", {value})' if "stdio" in self._text else f"std::cout << {value}"

    def alterations(self, collection: str, family: str) -> list[str]:
        can_reverse = family in ("vector", "deque") and re.search(r"algorithm|stdc\+\+", self._text)
        calls = [
            f"{name}({collection}.begin(), {collection}.end())" for name in ("reverse", "sort")
        ]
        return super().alterations(collection, family) + (calls if can_reverse else [])

    def cells(self, kind: str, row: str, column: str) -> Iterator[str]:
        is_record = re.search(rf"\b(?:struct|class)\s+{re.escape(kind)}\b", self._text)
        if kind == "pair<int,int>" or is_record:
            yield f"{{{row}, {column}}}"
