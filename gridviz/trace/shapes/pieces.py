"""The shapes of numbered pieces: how they are piled, where each is, and which way it faces."""

from collections.abc import Callable, Iterable
from typing import Any

from gridviz.core.fields import Stack
from gridviz.core.frames import as_json
from gridviz.core.grid import Cell, CellNamer, counted
from gridviz.core.language import say
from gridviz.trace.shapes.base import Contrast, Marks, Noun, Shape, should_be_on, should_face
from gridviz.trace.slots import Slots


class Piles(Shape):
    """The pieces on each cell that has any, bottom first."""

    is_board = True

    def describe(self, contrast: Contrast, noun: Noun, name: CellNamer) -> str:
        right, wrong, before = (
            {piece: cell for cell, pile in side.items() for piece in pile} for side in contrast
        )
        has_all = sorted(p for pile in contrast.actual.values() for p in pile) == sorted(right)
        if has_all and (misplaced := [piece for piece in right if wrong[piece] != right[piece]]):
            # The lowest is the one that carried the rest.
            piece = min(misplaced, key=lambda each: contrast.before[before[each]].index(each))
            cells = right[piece], wrong[piece]
            return should_be_on(_piece(piece, name), before[piece], cells, name)

        def numbers(pile: Iterable[int]) -> str:
            return "+".join(str(counted(piece, name)) for piece in pile) or say("nothing")

        cell = contrast.slots[0]
        return say(
            "From the bottom, {cell} should hold {expected}, "
            "but in your program it holds {actual}.",
            cell=name(cell),
            expected=numbers(contrast.expected.get(cell, ())),
            actual=numbers(contrast.actual.get(cell, ())),
        )

    def as_json(self, slots: Slots) -> object:
        return [as_json(Stack(*pile)) for pile in sorted(slots.items())]


class Places(Shape):
    """Each piece's cell."""

    def marks(self, contrast: Contrast, cell_of: Callable[[Any], Cell]) -> Marks:
        pairs = self.misplaced(contrast)
        return Marks({right for right, _ in pairs}, {wrong for _, wrong in pairs})

    def misplaced(self, contrast: Contrast) -> list[tuple[Cell, Cell]]:
        expected, actual = contrast.expected, contrast.actual
        return [(expected[p], actual[p]) for p in contrast.slots if p in expected and p in actual]

    def describe(self, contrast: Contrast, noun: Noun, name: CellNamer) -> str:
        piece = contrast.slots[0]
        cells = contrast.expected.get(piece), contrast.actual.get(piece)
        return should_be_on(_piece(piece, name), contrast.before.get(piece), cells, name)

    def as_json(self, slots: Slots) -> object:
        return [value for _, value in sorted(slots.items())]


class Headings(Places):
    """Each piece's heading."""

    is_coded = True

    def marks(self, contrast: Contrast, cell_of: Callable[[Any], Cell]) -> Marks:
        cells = {cell_of(piece) for piece in contrast.slots if piece in contrast.expected}
        return Marks(cells, cells)

    def misplaced(self, contrast: Contrast) -> list[tuple[Cell, Cell]]:
        return []

    def describe(self, contrast: Contrast, noun: Noun, name: CellNamer) -> str:
        piece = contrast.slots[0]
        return should_face(
            _piece(piece, name), contrast.expected.get(piece), contrast.actual.get(piece)
        )


def _piece(number: int, name: CellNamer) -> str:
    return say("piece {number}", number=counted(number, name))
