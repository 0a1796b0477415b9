"""Which part of the board is shown, and how large."""

from dataclasses import dataclass, replace
from typing import Self

from gridviz.core.grid import DELTA, Heading
from gridviz.core.scene import Scene
from gridviz.render.canvas import Size

LARGEST_SCALE = 8
_LABELLED_WIDTHS = {1: (4, 8), 2: (4, 6)}
"""Low tiles hold few labels, so they widen into whatever room there is."""
_SCROLLED_SCALES = 3, 4
"""The least and the most at which a scene that scrolls opens."""
WALL = 2
"""The width of the right wall. The top and bottom walls are one line thick."""


def gutter(scene: Scene) -> int:
    """The width of the left wall, which carries the row numbers."""
    first = scene.origin[0] if scene.origin else 1
    return max(len(str(first)), len(str(first + scene.rows - 1))) + 2


def least_size(scene: Scene, scale: int = 1) -> Size:
    """The room in which the whole board fits."""
    width = tile_widths(scene, scale)[0]
    return Size(gutter(scene) + width * scene.columns + WALL, scale * scene.drawn_rows + 2)


def tile_widths(scene: Scene, scale: int) -> tuple[int, int]:
    """The least and the most. A tile is square, unless what is written on it needs more."""
    if scene.labelled and scale in _LABELLED_WIDTHS:
        return _LABELLED_WIDTHS[scale]
    if scene.is_wide and scale > 1:
        least = max(2 * scale, scene.label_width + 2)
        return least, max(least + 2, 3 * scale)
    if scene.label_width:
        return max(2 * scale, scene.label_width + 1), max(2 * scale, scene.label_width + 2)
    return 2 * scale, 2 * scale


@dataclass(frozen=True)
class Viewport:
    """The reader's wishes, and the window that `fit` last made of them."""

    zoom: int = 0
    """Steps from the largest scale at which the whole board fits, or a scene scrolls."""
    following: bool = True
    overview: bool | None = None
    """None until the reader or the first scene has decided."""
    tile: Size = Size(2, 1)  # noqa: RUF009 (immutable)
    rows: range = range(0)
    columns: range = range(0)

    def fit(self, scene: Scene, room: Size) -> Self:
        """The window for this scene in this much room, walls included."""
        width, height = room.width - gutter(scene) - WALL, room.height - 2
        scales = range(1, min(LARGEST_SCALE, height // scene.drawn_rows) + 1)
        whole = max(
            (s for s in scales if tile_widths(scene, s)[0] * scene.columns <= width), default=1
        )
        is_scrolled = scene.scrolls and whole < _SCROLLED_SCALES[0] <= len(scales)
        if is_scrolled:
            whole = min(scales[-1], _SCROLLED_SCALES[-1])
        tallest = height // (1 + bool(scene.shore))
        scale = max(1, min(whole + self.zoom, LARGEST_SCALE, width // 2, tallest))
        least, most = tile_widths(scene, scale)
        least += is_scrolled and scale >= _SCROLLED_SCALES[0]  # It is cut anyway.
        tile = Size(max(least, min(width // scene.columns, most)), scale)
        row, column = scene.focus if self.following else (None, None)
        rows = _window(self.rows, height // tile.height - bool(scene.shore), scene.rows, row)
        columns = _window(self.columns, width // tile.width, scene.columns, column)
        is_mostly_hidden = 2 * len(rows) * len(columns) < scene.rows * scene.columns
        is_map = scene.is_map and is_mostly_hidden and not is_scrolled
        return replace(
            self,
            overview=is_map if self.overview is None else self.overview,
            zoom=scale - whole,
            tile=tile,
            rows=rows,
            columns=columns,
        )

    def panned(self, heading: Heading) -> Self:
        down, right = DELTA[heading]
        return replace(
            self,
            following=False,
            overview=False,
            rows=_shifted(self.rows, down),
            columns=_shifted(self.columns, right),
        )

    def zoomed(self, steps: int) -> Self:
        return replace(self, zoom=self.zoom + steps, overview=False)

    def shows_all(self, scene: Scene) -> bool:
        return len(self.rows) == scene.rows and len(self.columns) == scene.columns


def _window(before: range, room: int, size: int, focus: int | None) -> range:
    """Stays put until the focus nears an end, then centres on it, so the board rarely moves."""
    length = max(1, min(room, size))
    start = before.start + len(before) // 2 - length // 2
    margin = length // 6
    if focus is not None and not start + margin <= focus < start + length - margin:
        start = focus - length // 2
    start = max(1, min(start, size - length + 1))
    return range(start, start + length)


def _shifted(window: range, direction: int) -> range:
    distance = direction * max(1, len(window) // 4)
    return range(window.start + distance, window.stop + distance)
