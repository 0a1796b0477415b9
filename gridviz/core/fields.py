"""The typed parts of a game's state.

A rule works on a plain, changeable value. Its field says how that is frozen into a frame, put in
JSON, watched by a breakpoint and drawn.
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, Generic, NamedTuple, Self, TypeVar, overload

from gridviz.core.frames import as_json
from gridviz.core.grid import OPPOSITE, Cell, Heading, heading_between
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import BodyLink, Head, Span, Sprite

T = TypeVar("T")


class Field(Generic[T]):
    """Any value that cannot change in place: a heading, a tuple, a frozen record."""

    name: str
    noun = ""

    def __init__(self, in_json: bool = True) -> None:
        self.in_json = in_json

    def called(self, noun: str) -> Self:
        """Its name in `debug` and the legend, as in "the robot"; for cells, what is on one.

        A list with commas names a record's parts, or a grid's values from 0. `{value}` in a noun
        stands for a cell's number.
        """
        self.noun = noun
        return self

    @property
    def meaning(self) -> str:
        """What the legend calls its look. A noun that is a list or a pattern will not do."""
        return say(self.noun) if self.noun and not set(",{") & set(self.noun) else ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, game: None, owner: type) -> Self: ...
    @overload
    def __get__(self, game: object, owner: type) -> T: ...
    def __get__(self, game: Any, owner: type) -> Self | T:
        """A game in progress has the value itself. One made from a frame thaws it on first use."""
        if game is None:
            return self
        if "_frame" not in vars(game):
            raise AttributeError(f"start() has not set {self.name}")
        value = vars(game)[self.name] = self.thaw(getattr(game._frame, self.name))
        return value

    def freeze(self, value: T) -> Any:
        return value

    def thaw(self, frozen: Any) -> T:
        return frozen  # type: ignore[no-any-return]

    def to_json(self, frozen: Any) -> Any:
        return as_json(frozen)

    def at(self, value: T, cell: Cell) -> object:
        """What it has on a cell. A breakpoint there stops when this changes."""
        return None

    def draw(self, value: T, picture: Picture, game: Any) -> None:
        return None


class Number(Field[int]):
    """A whole number. With a `label`, it stands in the panel."""

    def __init__(self, label: str = "") -> None:
        super().__init__()
        self.label = label

    def draw(self, value: int, picture: Picture, game: Any) -> None:
        if self.label:
            picture.fact(say(self.label), Span(f"{value:,}", "strong"))


class Facing(Field[Heading]):
    """A heading."""


class Series(Field[list[T]]):
    """A list."""

    def freeze(self, value: list[T]) -> tuple[T, ...]:
        return tuple(value)

    def thaw(self, frozen: Iterable[T]) -> list[T]:
        return list(frozen)


class Position(Field[Cell]):
    """The mover's cell, which the view follows. `look` is given the game."""

    def __init__(self, look: Callable[[Any], Sprite] | None = None) -> None:
        super().__init__()
        self.look = look

    def at(self, value: Cell, cell: Cell) -> bool:
        return value == cell

    def draw(self, value: Cell, picture: Picture, game: Any) -> None:
        picture.focus = value
        if self.look:
            picture.put(value, self.look(game), self.meaning)


class Path(Field[deque[Cell]]):
    """Cells that touch, head first. The head faces as the named field does."""

    def __init__(self, facing: str) -> None:
        super().__init__()
        self.facing = facing

    def freeze(self, value: deque[Cell]) -> tuple[Cell, ...]:
        return tuple(value)

    def thaw(self, frozen: Iterable[Cell]) -> deque[Cell]:
        return deque(frozen)

    def to_json(self, frozen: Sequence[Cell]) -> Sequence[Cell]:
        return frozen

    def at(self, value: deque[Cell], cell: Cell) -> bool:
        return cell in value

    def draw(self, value: deque[Cell], picture: Picture, game: Any) -> None:
        """A wrong program's path may be in pieces, or cross itself."""
        head, *rest = value
        behind = [*(heading_between(*pair) for pair in pairwise(value)), None]
        body: dict[Cell, Sprite] = {
            cell: BodyLink(before and OPPOSITE[before], after)
            for cell, (before, after) in zip(rest, pairwise(behind), strict=True)
        }
        picture.put(head, Head(getattr(game, self.facing), behind[0]), say("head"))
        picture.spread(body, self.meaning)
        picture.focus = head


class Cells(Field[set[Cell]]):
    """A set of cells. `look` is the sprite on each, or the name of its ground."""

    def __init__(self, look: Sprite | str | None = None) -> None:
        super().__init__()
        self.look = look

    def freeze(self, value: set[Cell]) -> frozenset[Cell]:
        return frozenset(value)

    def thaw(self, frozen: Iterable[Cell]) -> set[Cell]:
        return set(frozen)

    def to_json(self, frozen: Iterable[Cell]) -> list[Cell]:
        return sorted(frozen)

    def at(self, value: set[Cell], cell: Cell) -> bool:
        return cell in value

    def draw(self, value: set[Cell], picture: Picture, game: Any) -> None:
        if isinstance(self.look, str):
            picture.paint(value, self.look, self.meaning)
        elif self.look is not None:
            picture.spread(dict.fromkeys(value, self.look), self.meaning)


class Grid(Field[list[list[int]]]):
    """A number in each cell, by rows. `look` gives a number's ground and text, `width` wide."""

    def __init__(
        self, look: Callable[[int], tuple[str, str]] | None = None, width: int = 1
    ) -> None:
        super().__init__()
        self.look = look and cache(look)
        self.width = width

    def freeze(self, value: list[list[int]]) -> tuple[tuple[int, ...], ...]:
        return tuple(map(tuple, value))

    def thaw(self, frozen: Iterable[Iterable[int]]) -> list[list[int]]:
        return list(map(list, frozen))

    def to_json(self, frozen: Any) -> Any:
        return frozen

    def at(self, value: list[list[int]], cell: Cell) -> int:
        return value[cell[0] - 1][cell[1] - 1]

    def draw(self, value: list[list[int]], picture: Picture, game: Any) -> None:
        if self.look:
            rows = [tuple(zip(*map(self.look, row), strict=True)) for row in value]
            picture.ground = [row[0] for row in rows]
            if self.width:
                picture.labels, picture.label_width = [row[1] for row in rows], self.width
            if "," in self.noun:
                meanings = enumerate(say(self.noun).split(", "))
                picture.grounds |= {self.look(number)[0]: meaning for number, meaning in meanings}


class Stack(NamedTuple):
    cell: Cell
    pieces: tuple[int, ...]
    """Bottom first."""


class Piles(Field[dict[Cell, tuple[int, ...]]]):
    """Numbered pieces that stand on each other. A frame has them as `Stack`s, in reading order."""

    def freeze(self, value: dict[Cell, tuple[int, ...]]) -> tuple[Stack, ...]:
        return tuple(map(Stack._make, sorted(value.items())))

    def thaw(self, frozen: Iterable[Stack]) -> dict[Cell, tuple[int, ...]]:
        return dict(frozen)

    def at(self, value: Mapping[Cell, object], cell: Cell) -> object:
        return value.get(cell)


class Occupants(Field[dict[Cell, T]]):
    """A record on each of some cells. A frame has (cell, record) pairs, in reading order."""

    def __init__(self, look: Callable[[T], Sprite] | None = None, compared: str = "") -> None:
        """`compared` names the part of a record on which all right programs agree."""
        super().__init__()
        self.compared = compared
        self.look = look

    def freeze(self, value: dict[Cell, T]) -> tuple[tuple[Cell, T], ...]:
        return tuple(sorted(value.items()))

    def thaw(self, frozen: Iterable[tuple[Cell, T]]) -> dict[Cell, T]:
        return dict(frozen)

    def to_json(self, frozen: Iterable[tuple[Cell, T]]) -> list[dict[str, object]]:
        return [{"cell": cell, **as_json(record)} for cell, record in frozen]

    def at(self, value: Mapping[Cell, T], cell: Cell) -> object:
        return value.get(cell)

    def draw(self, value: dict[Cell, T], picture: Picture, game: Any) -> None:
        if self.look:
            sprites = {cell: self.look(record) for cell, record in value.items()}
            picture.spread(sprites, self.meaning)
