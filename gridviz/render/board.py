"""The visible part of the board, inside its numbered walls."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, product

from rich.segment import Segment

from gridviz.core.grid import DOWN, RIGHT, Cell
from gridviz.core.scene import Crash, Label, Pile, Scene, Sprite, Vacated
from gridviz.render import walls
from gridviz.render.canvas import Size
from gridviz.render.doubt import doubted
from gridviz.render.lines import ScreenLine
from gridviz.render.theme import Theme
from gridviz.render.tiles import tile
from gridviz.render.viewport import WALL, Viewport, gutter


def board(
    scene: Scene,
    view: Viewport,
    base: int,
    theme: Theme,
    filled_in: Mapping[Cell, bool] | None = None,
) -> list[ScreenLine]:
    """`base` is the number of the first row and column: 1 or 0. `filled_in` has the cells that are
    not known for sure, each with whether that goes for all of it.
    """
    rows, columns, size = view.rows, view.columns, view.tile
    first_row, first_column = scene.origin or (base, base)
    by_row: defaultdict[int, dict[int, Sprite]] = defaultdict(dict)
    for row in rows if scene.labels else ():
        texts = (scene.labels or ())[row - 1][columns.start - 1 : columns.stop - 1]
        by_row[row] = {at: _label(text) for at, text in enumerate(texts) if text}
    crash = None
    for (row, column), sprite in scene.sprites.items():
        if (row in rows or (scene.shore and not row)) and column in columns:
            by_row[row][column - columns.start] = sprite
        elif type(sprite) is Crash:
            crash = row, column

    # Where the board goes on beyond the window, its wall is left out.
    left = walls.SideWall(gutter(scene), columns.start == 1, size.height, theme)
    right = walls.SideWall(WALL, columns.stop > scene.columns, size.height, theme)
    top = walls.Beam(left.width, columns, size.width, rows.start == 1, theme)
    bottom = walls.Beam(left.width, columns, size.width, rows.stop > scene.rows, theme)
    hit_above = crash[1] if crash and crash[0] == rows.start - 1 else None
    hit_below = crash[1] if crash and crash[0] == rows.stop else None

    lines = [walls.numbered_beam(top, first_column, scene.focus[1], hit_above)]
    for row in [0] * bool(scene.shore) + list(rows):
        ground = (scene.shore,) * len(columns)
        if row:
            ground = scene.ground[row - 1][columns.start - 1 : columns.stop - 1]
        marked = tuple(c - columns.start for r, c in scene.marked if r == row and c in columns)
        sprites = tuple(by_row[row].items())
        covered = tuple(
            at
            for at, _ in sprites
            if scene.labelled and is_covered(scene, (row, at + columns.start))
        )
        unsure = tuple(map(filled_in.get, product([row], columns))) if filled_in else ()
        parity = (row + columns.start) % 2
        tiles = _row(ground, parity, sprites, marked, covered, unsure, size, theme)
        number = str(row - 1 + first_row) if row else ""
        before = walls.side(left, number, row == scene.focus[0], crash == (row, columns.start - 1))
        hint = "" if right.solid or row % 3 else theme.arrow(RIGHT)
        after = walls.side(right, hint, False, crash == (row, columns.stop))
        lines += [(a, *line, b) for a, line, b in zip(before, tiles, after, strict=True)]
    lines.append(walls.plain_beam(bottom, theme.arrow(DOWN), hit_below))
    return lines


_label = lru_cache(maxsize=4096)(Label)


def is_covered(scene: Scene, cell: Cell) -> bool:
    above = scene.labelled and scene.sprites.get((cell[0] - 1, cell[1]))
    return isinstance(above, Pile | Vacated) and bool(above.pieces)


@lru_cache(maxsize=512)
def _row(
    ground: tuple[str, ...],
    parity: int,
    sprites: tuple[tuple[int, Sprite], ...],
    marked: tuple[int, ...],
    covered: tuple[int, ...],
    unsure: tuple[bool | None, ...],
    size: Size,
    theme: Theme,
) -> tuple[tuple[Segment, ...], ...]:
    """Cached, so that only the rows that a step changes are drawn again."""
    tiles = list(_bare_row(ground, parity, size, theme))
    for index, sprite in (dict.fromkeys(marked) | dict(sprites)).items():
        shaded = (index + parity) % 2 == 1
        tiles[index] = tile(
            ground[index], shaded, sprite, size, theme, index in marked, index in covered
        )
    for index, is_whole in enumerate(unsure):
        if is_whole is not None:
            tiles[index] = doubted(tiles[index], is_whole, theme)
    return tuple(tuple(chain.from_iterable(line)) for line in zip(*tiles, strict=True))


@lru_cache(maxsize=256)
def _bare_row(
    ground: tuple[str, ...], parity: int, size: Size, theme: Theme
) -> tuple[tuple[ScreenLine, ...], ...]:
    return tuple(
        tile(colour, (index + parity) % 2 == 1, None, size, theme)
        for index, colour in enumerate(ground)
    )
