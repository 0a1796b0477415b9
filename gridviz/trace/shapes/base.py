"""What every shape does, and the sentences that several of them share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from gridviz.core.grid import Cell, CellNamer, heading_between
from gridviz.core.language import heading_word, say
from gridviz.trace.slots import Slots, differing_slots
from gridviz.trace.values import Value


class Contrast(NamedTuple):
    """One channel on one step, in the reference's terms."""

    expected: Slots
    actual: Slots
    before: Slots = {}  # noqa: RUF012
    """A step earlier, when both still agreed."""

    @property
    def slots(self) -> list[Any]:
        """Where the two differ, in order."""
        return sorted(differing_slots(self.expected, self.actual))


class Marks(NamedTuple):
    """The cells to mark on each side's board, in the reference's indices."""

    theirs: set[Cell]
    yours: set[Cell]


class Noun(NamedTuple):
    """What a game calls a channel. See `Field.called` for the forms of `template`."""

    template: str
    name: str
    """What stands in for it, if the game has no word."""
    part: int = 0
    """Which part of a record it is."""

    def words(self, value: object = "") -> list[str]:
        return say(self.template, value=value).split(", ") if self.template else []

    def __str__(self) -> str:
        words = self.words()
        return words[self.part] if self.part < len(words) else self.name.replace("_", " ")


class Shape(ABC):
    is_placed = True
    """Whether it puts anything on the board."""
    is_board = False
    """Whether its slots are cells."""
    is_rich = True
    """Whether agreeing on it once is already no accident."""
    is_coded = False
    """Whether a program has values of its own for it, which have to be learned."""
    keeps_numbers = False
    """Whether a program's code for a value is most often that value."""

    def __repr__(self) -> str:
        return type(self).__name__.lower()

    def translated(self, raw: Slots, codes: Mapping[Value, Any], expected: Slots) -> Slots:
        """What was read, in the rules' values. A code never met is taken to be as `expected`."""
        if not self.is_coded:
            return raw
        return {slot: codes.get(code, expected.get(slot)) for slot, code in raw.items()}

    def meanings(self, raw: Slots, expected: Slots) -> Iterable[tuple[Value, Any]]:
        """Each code that was read, with what it must mean if the two agree."""
        return ((raw[slot], value) for slot, value in expected.items())

    def marks(self, contrast: Contrast, cell_of: Callable[[Any], Cell]) -> Marks:
        """`cell_of` gives the place of a piece, or for `WHOLE` that of the mover."""
        cells = set(contrast.slots)
        return Marks(cells, cells)

    def misplaced(self, contrast: Contrast) -> list[tuple[Cell, Cell]]:
        """For each thing that is on a wrong cell: where it should be, and where it is."""
        expected, actual, slots = contrast.expected, contrast.actual, contrast.slots
        lacking = [cell for cell in slots if _is_more(expected.get(cell), actual.get(cell))]
        surplus = [cell for cell in slots if _is_more(actual.get(cell), expected.get(cell))]
        return [(lacking[0], surplus[0])] if len(lacking) == len(surplus) == 1 else []

    def word(self, value: Any, noun: Noun) -> str:
        """One slot's value, as the reader is told it."""
        return str(value)

    @abstractmethod
    def describe(self, contrast: Contrast, noun: Noun, name: CellNamer) -> str:
        """A sentence on how the two differ."""

    @abstractmethod
    def as_json(self, slots: Slots) -> object: ...


def _is_more(one: Any, other: Any) -> bool:
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) > len(other)
    return bool(one) and not other


def should_be(what: str, expected: object, actual: object) -> str:
    text = say(
        "{what} should be {expected}, but in your program it is {actual}.",
        what=what,
        expected=expected,
        actual=actual,
    )
    return _sentence(text)


def should_face(what: str, expected: Any, actual: Any) -> str:
    text = say(
        "{what} should face {expected}, but in your program it faces {actual}.",
        what=what,
        expected=heading_word(expected),
        actual=heading_word(actual),
    )
    return _sentence(text)


def should_be_on(what: str, before: Cell | None, cells: tuple[Any, Any], name: CellNamer) -> str:
    """`cells` are the right one and the program's. A move by one cell is told as a direction."""
    expected, actual = (before and heading_between(before, cell) for cell in cells)
    if expected and actual:
        text = say(
            "In your program {what} moved {actual}, not {expected}.",
            what=what,
            expected=heading_word(expected),
            actual=heading_word(actual),
        )
    else:
        text = say(
            "{what} should be on {expected}, but your program has it on {actual}.",
            what=what,
            expected=name(cells[0]),
            actual=name(cells[1]),
        )
    return _sentence(text)


def _sentence(text: str) -> str:
    """With a capital letter, unless it starts with a field's own name."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "piece ")) else text
