"""A scene in the making. A game's fields draw on it first, and then the game itself."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from unicodedata import east_asian_width

from gridviz.core.grid import Cell
from gridviz.core.scene import Gauge, Panel, Row, Scene, Span, Sprite


class Picture:
    """A scene being drawn. Its attributes are those of `Scene` and `Panel`."""

    def __init__(self, rows: int, columns: int, status: str) -> None:
        self.ground: list[tuple[str, ...]] = [("floor",) * columns] * rows
        self.labels: Sequence[Sequence[str]] | None = None
        self.label_width = 0
        self.labelled = False
        self.is_map = False
        self.sprites: dict[Cell, Sprite] = {}
        self.focus: Cell = (1, 1)
        self.status = status
        self.alert = ""
        self.legend: list[Row] = []
        self._facts: list[tuple[str, Row]] = []
        self._list = Panel(())

    def paint(self, cells: Iterable[Cell], ground: str) -> None:
        rows: dict[int, list[str]] = {}
        for row, column in cells:
            if row not in rows:
                rows[row] = list(self.ground[row - 1])
            rows[row][column - 1] = ground
        for row, painted in rows.items():
            self.ground[row - 1] = tuple(painted)

    def fact(self, label: str, *parts: Span | Gauge | str) -> None:
        """A line of the panel. Labels are lined up."""
        self._facts.append((label, tuple(Span(p) if isinstance(p, str) else p for p in parts)))

    def explain(self, key: Span, meaning: str) -> None:
        """A line of the legend."""
        self.legend.append((key, Span(f" {meaning}", "dim")))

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
        panel = replace(self._list, facts=facts, alert=self.alert, legend=self.legend)
        return Scene(
            self.ground,
            self.sprites,
            self.focus,
            self.status,
            panel,
            self.labelled,
            labels=self.labels,
            label_width=self.label_width,
            is_map=self.is_map,
        )


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(char) in "WF") for char in text)
