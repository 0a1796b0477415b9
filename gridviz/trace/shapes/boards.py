"""The shapes that have a value on each cell."""

from collections.abc import Iterable, Mapping
from typing import Any

from gridviz.core.grid import CellNamer
from gridviz.core.language import say
from gridviz.trace.shapes.base import Contrast, Noun, Shape
from gridviz.trace.slots import Slots
from gridviz.trace.values import Value

_MOST_NAMED_CELLS = 3


class Cells(Shape):
    """A set of cells, each with the value True."""

    is_board = is_coded = True

    def translated(self, raw: Slots, codes: Mapping[Value, Any], expected: Slots) -> Slots:
        return {cell: True for cell, code in raw.items() if codes.get(code, cell in expected)}

    def meanings(self, raw: Slots, expected: Slots) -> Iterable[tuple[Value, Any]]:
        return ((code, cell in expected) for cell, code in raw.items())

    def describe(self, contrast: Contrast, noun: Noun, name: CellNamer) -> str:
        right, wrong = contrast.expected.keys(), contrast.actual.keys()
        extra, missing = (
            " ".join(map(name, sorted(cells)[:_MOST_NAMED_CELLS]))
            for cells in (wrong - right, right - wrong)
        )
        if extra and missing:
            return say(
                "Your program has no {what} on {expected}, and has one on {actual} instead.",
                what=str(noun),
                expected=missing,
                actual=extra,
            )
        if extra:
            return say(
                "There should be no {what} on {cells}, but your program has one.",
                what=str(noun),
                cells=extra,
            )
        return say(
            "Your program has no {what} on {cells}, but there should be one.",
            what=str(noun),
            cells=missing,
        )

    def as_json(self, slots: Slots) -> object:
        return sorted(slots)


class Visited(Cells):
    """The cells of a grid that have changed since the start."""

    def describe(self, contrast: Contrast, noun: Noun, name: CellNamer) -> str:
        first = contrast.slots[0]
        cell = name(first)
        if first in contrast.expected:
            return say("{cell} has been visited, but your program has not marked it.", cell=cell)
        return say("{cell} has not been visited, but your program has marked it.", cell=cell)


class Occupants(Shape):
    """A number on some cells. The rest are empty."""

    is_board = True

    def translated(self, raw: Slots, codes: Mapping[Value, Any], expected: Slots) -> Slots:
        return {cell: value for cell, value in raw.items() if value}

    def describe(self, contrast: Contrast, noun: Noun, name: CellNamer) -> str:
        cell, *others = contrast.slots
        text = self._holds(name(cell), contrast.expected.get(cell), contrast.actual.get(cell), noun)
        more = say(" Other cells differ too ({count}).", count=len(others))
        return text + more if others else text

    def as_json(self, slots: Slots) -> object:
        return [{"cell": cell, "value": value} for cell, value in sorted(slots.items())]

    def _holds(self, cell: str, right: Any, wrong: Any, noun: Noun) -> str:
        expected, actual = self._content(right, noun), self._content(wrong, noun)
        if not expected:
            return say(
                "{cell} should be empty, but in your program it holds {actual}.",
                cell=cell,
                actual=actual,
            )
        if not actual:
            return say(
                "{cell} should hold {expected}, but in your program it is empty.",
                cell=cell,
                expected=expected,
            )
        return say(
            "{cell} should hold {expected}, but in your program it holds {actual}.",
            cell=cell,
            expected=expected,
            actual=actual,
        )

    def _content(self, value: Any, noun: Noun) -> str:
        """Empty for an empty cell. A noun with `{value}` in it is for a thing of some size."""
        if "{value}" in noun.template:
            return noun.words(value)[0] if value else ""
        return "" if value is None else self.word(value, noun)


class Grid(Occupants):
    """A number on every cell."""

    is_coded = keeps_numbers = True

    def translated(self, raw: Slots, codes: Mapping[Value, Any], expected: Slots) -> Slots:
        # A new number stands for itself if all those before it did, but for one marker.
        are_literal = sum(code != value for code, value in codes.items()) <= 1

        def meaning(code: Value, due: Any) -> Any:
            if code in codes:
                return codes[code]
            if type(code) not in (int, float) or not are_literal:
                return due
            if type(code) is int:
                return code
            return int(code) if code.is_integer() else round(code, ndigits=2)

        return {cell: meaning(raw[cell], due) for cell, due in expected.items()}

    def word(self, value: Any, noun: Noun) -> str:
        return _listed_word(value, noun) or str(value)

    def _holds(self, cell: str, right: Any, wrong: Any, noun: Noun) -> str:
        if (expected := _listed_word(right, noun)) and (actual := self._content(wrong, noun)):
            return say(
                "{cell} should be {expected}, but in your program it is {actual}.",
                cell=cell,
                expected=expected,
                actual=actual,
            )
        return super()._holds(cell, right, wrong, noun)


def _listed_word(value: Any, noun: Noun) -> str:
    """A grid's noun may list a word for each value from 0. Empty if it has none for this."""
    words = noun.words()
    return words[value] if len(words) > 1 and value in range(len(words)) else ""
