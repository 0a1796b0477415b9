"""A scene in the making. A game's fields draw on it first, and then the game itself."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from unicodedata import east_asian_width

from gridviz.core.grid import OPPOSITE, Cell, towards
from gridviz.core.scene import (
    Gauge,
    Key,
    Label,
    Panel,
    Route,
    Row,
    Scene,
    Span,
    Sprite,
    Swatch,
    layered,
    layers_of,
)


class Picture:
    """A scene being drawn. Its attributes are those of `Scene` and `Panel`.

    Whatever is drawn with a `meaning` is in the legend for as long as it is on the board.
    """

    def __init__(self, rows: int, columns: int, status: str) -> None:
        self.ground: list[tuple[str, ...]] = [("floor",) * columns] * rows
        self.labels: Sequence[Sequence[str]] | None = None
        self.label_width = 0
        self.labelled = self.is_map = self.is_wide = self.scrolls = False
        self.shore = ""
        self.sprites: dict[Cell, Sprite] = {}
        self.focus: Cell = (1, 1)
        self.status = status
        self.alert = ""
        self.footnotes: list[Row] = []
        self.grounds: dict[str, str] = {}
        """The meaning of each ground that has one. Grounds of one meaning make a scale."""
        self.samples: dict[str, tuple[Cell, Sprite]] = {}
        """For the legend, by meaning: a part of a cell's sprite, such as one piece of a pile."""
        self._meant: dict[str, dict[Cell, Sprite]] = {}
        self._facts: list[tuple[str, Row]] = []
        self._list = Panel(())

    def paint(self, cells: Iterable[Cell], ground: str, meaning: str = "") -> None:
        rows: dict[int, list[str]] = {}
        for row, column in cells:
            if row not in rows:
                rows[row] = list(self.ground[row - 1])
            rows[row][column - 1] = ground
        for row, painted in rows.items():
            self.ground[row - 1] = tuple(painted)
        if meaning:
            self.grounds[ground] = meaning

    def put(self, cell: Cell, sprite: Sprite, meaning: str = "") -> None:
        """Adds a sprite to what is on the cell, as `layered` does."""
        under = self.sprites.get(cell)
        if under is None and self.labels and self._has(cell):
            under = Label(text) if (text := self.labels[cell[0] - 1][cell[1] - 1]) else None
        self.sprites[cell] = sprite if under is None else layered(under, sprite)
        if meaning:
            self._meant.setdefault(meaning, {})[cell] = sprite

    def spread(self, sprites: dict[Cell, Sprite], meaning: str = "") -> None:
        """Sets many sprites at once, on the cells that have none."""
        self.sprites = sprites | self.sprites
        if meaning:
            self._meant[meaning] = sprites

    def trace(
        self,
        cells: Sequence[Cell],
        ink: str,
        meaning: str = "",
        arrows: bool = True,
        is_dotted: bool = False,
    ) -> None:
        """A line through cells, each of which touches the one before."""
        for cell, onward in pairwise(cells):
            out, back = frozenset([way := towards(cell, onward)]), frozenset([OPPOSITE[way]])
            self.put(cell, Route(ink, out, out if arrows else frozenset(), is_dotted), meaning)
            self.put(onward, Route(ink, back, is_dotted=is_dotted))

    def fact(self, label: str, *parts: Span | Gauge | str) -> None:
        """A line of the panel. Labels are lined up."""
        self._facts.append((label, tuple(Span(p) if isinstance(p, str) else p for p in parts)))

    def explain(self, key: Span, meaning: str) -> None:
        """A footnote to the panel's list."""
        self.footnotes.append((key, Span(f" {meaning}", "dim")))

    def listing(
        self, title: str, items: Sequence[Row], current: int = 0, whole: bool = False
    ) -> None:
        """The panel's list, which scrolls to `current`."""
        self._list = Panel((), title=title, items=items, current=current, whole=whole)

    def scene(self) -> Scene:
        width = max((_width(label) + 2 for label, _ in self._facts if label), default=0)
        facts = [
            (Span(label + " " * (width - _width(label)), "dim"), *row) if label else row
            for label, row in self._facts
        ]
        return Scene(
            self.ground,
            self.sprites,
            self.focus,
            self.status,
            replace(self._list, facts=facts, alert=self.alert, footnotes=self.footnotes),
            self.labelled,
            labels=self.labels,
            label_width=self.label_width,
            is_map=self.is_map,
            legend=self._legend(),
            is_wide=self.is_wide,
            scrolls=self.scrolls,
            shore=self.shore,
        )

    def _legend(self) -> list[Key]:
        """The grounds that are there, and then the sprites that nothing has replaced."""
        swatches: dict[str, tuple[Swatch, ...]] = {}
        present = set[str]().union(*self.ground) if self.grounds else ()
        for ground, meaning in self.grounds.items():
            if ground in present:
                swatches[meaning] = (*swatches.get(meaning, ()), Swatch(ground))
        for meaning, sprites in self._meant.items():
            for cell, sprite in sprites.items():
                shown = layers_of(self.sprites.get(cell))
                if sprite in shown or isinstance(sprite, Route):  # It may have joined another.
                    swatches[meaning] = (Swatch(self._ground_of(cell), sprite),)
                    break
        for meaning, (cell, sprite) in self.samples.items():
            swatches[meaning] = (Swatch(self._ground_of(cell), sprite),)
        return list(map(Key._make, swatches.items()))

    def _has(self, cell: Cell) -> bool:
        return 0 < cell[0] <= len(self.ground) and 0 < cell[1] <= len(self.ground[0])

    def _ground_of(self, cell: Cell) -> str:
        return self.ground[cell[0] - 1][cell[1] - 1] if self._has(cell) else self.shore or "floor"


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(char) in "WF") for char in text)
