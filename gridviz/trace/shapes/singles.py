"""The shapes that have one value: a number, a heading, a cell, a path of cells."""

from collections.abc import Callable
from typing import Any

from gridviz.core.grid import Cell, CellNamer
from gridviz.core.language import heading_word, say
from gridviz.trace.shapes.base import (
    Contrast,
    Marks,
    Noun,
    Shape,
    should_be,
    should_be_on,
    should_face,
)
from gridviz.trace.slots import WHOLE, Slots


class Number(Shape):
    is_placed = is_rich = False

    def marks(self, contrast: Contrast, cell_of: Callable[[Any], Cell]) -> Marks:
        return Marks(set(), set())

    def misplaced(self, contrast: Contrast) -> list[tuple[Cell, Cell]]:
        return []

    def describe(self, contrast: Contrast, noun: Noun, name: CellNamer) -> str:
        return should_be(str(noun), *_both(contrast))

    def as_json(self, slots: Slots) -> object:
        return slots[WHOLE]


class Heading(Number):
    is_coded = True

    def marks(self, contrast: Contrast, cell_of: Callable[[Any], Cell]) -> Marks:
        cells = set(map(cell_of, contrast.slots))
        return Marks(cells, cells)

    def word(self, value: Any, noun: Noun) -> str:
        return heading_word(value)

    def describe(self, contrast: Contrast, noun: Noun, name: CellNamer) -> str:
        return should_face(str(noun), *_both(contrast))

    def as_json(self, slots: Slots) -> object:
        return [slots[WHOLE]]


class Position(Shape):
    is_rich = False

    def head(self, slots: Slots) -> Cell | None:
        """The cell that leads when it moves."""
        return slots.get(WHOLE)

    def marks(self, contrast: Contrast, cell_of: Callable[[Any], Cell]) -> Marks:
        pairs = self.misplaced(contrast)
        return Marks({right for right, _ in pairs}, {wrong for _, wrong in pairs})

    def misplaced(self, contrast: Contrast) -> list[tuple[Cell, Cell]]:
        right, wrong = self.head(contrast.expected), self.head(contrast.actual)
        return [(right, wrong)] if right and wrong and right != wrong else []

    def describe(self, contrast: Contrast, noun: Noun, name: CellNamer) -> str:
        return should_be_on(str(noun), self.head(contrast.before), _both(contrast), name)

    def as_json(self, slots: Slots) -> object:
        return slots[WHOLE]


class Head(Position):
    """The first cell of a path."""

    def describe(self, contrast: Contrast, noun: Noun, name: CellNamer) -> str:
        return should_be_on(say("the head"), self.head(contrast.before), _both(contrast), name)


class Path(Position):
    """Cells in a row, head first."""

    is_rich = True

    def head(self, slots: Slots) -> Cell | None:
        return next(iter(slots.get(WHOLE, ())), None)

    def marks(self, contrast: Contrast, cell_of: Callable[[Any], Cell]) -> Marks:
        right, wrong = _both(contrast)
        cells = {*right} ^ {*wrong} or {*right[:1], *wrong[:1]} if right != wrong else set()
        return Marks(cells, cells)

    def describe(self, contrast: Contrast, noun: Noun, name: CellNamer) -> str:
        right, wrong = _both(contrast)
        for heads in self.misplaced(contrast):
            return should_be_on(say("the head"), self.head(contrast.before), heads, name)
        if len(wrong) != len(right):
            return should_be(say("the length"), len(right), len(wrong))
        cells = next(pair for pair in zip(right, wrong, strict=True) if pair[0] != pair[1])
        return should_be_on(say("the body"), None, cells, name)


def _both(contrast: Contrast) -> tuple[Any, Any]:
    return contrast.expected[WHOLE], contrast.actual[WHOLE]
