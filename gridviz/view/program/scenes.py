"""One step of a run as scenes, one for each grid."""

from collections.abc import Sequence, Set
from dataclasses import replace

from gridviz.core.grid import DOWN, LEFT, RIGHT, UP, Cell
from gridviz.core.language import say
from gridviz.core.scene import Figure, Key, Label, Panel, Scene, Sprite, Swatch
from gridviz.view.program import occupants
from gridviz.view.program.backdrop import Backdrop
from gridviz.view.program.colours import UNMARKED, label
from gridviz.view.program.occupants import Occupant
from gridviz.view.program.recorded_run import RecordedRun
from gridviz.view.program.rows import LazyRows
from gridviz.view.program.sheets import BoardLayer

_FEWEST = 3
_FEW = 0.3
"""Past this share of the cells, a highlight on each would hide the picture."""
MIRRORED = {RIGHT: DOWN, DOWN: RIGHT, LEFT: UP, UP: LEFT}
"""What each heading becomes when a board is transposed."""


def scene(
    recorded: RecordedRun,
    sheet: BoardLayer,
    step: int,
    picked: Cell | None = None,
    marked: Set[Cell] = frozenset(),
) -> Scene:
    """Cells are in the program's own indices. One that is `marked` always shows its own value."""
    grid, parts = recorded.grid(sheet, step), sheet.parts
    if sheet.board.pieces or (sheet.board in recorded.meanings.indexes and not recorded.is_chosen):
        sheet, parts = sheet._replace(palette=UNMARKED), ()
    backdrop = Backdrop(recorded, sheet, step)
    rows, columns = extent = backdrop.extent
    changes = [cell for part in parts for cell in recorded.changes(part, step)]
    emphasis = 2 if len(changes) <= max(8, _FEW * len(rows) * len(columns)) else 1
    if len(changes) > _FEWEST:  # Cells that were only cleared would hide those that were written.
        changes = list(filter(backdrop.text, changes)) if emphasis > 1 else changes
    changed = dict.fromkeys(changes, emphasis)
    standing = occupants.occupants(recorded, sheet, step)
    if picked:
        standing[picked] = Occupant("picked")
    width = max(part.palette.width for part in sheet.parts)
    width = max(width, recorded.meanings.piece_width * recorded.meanings.is_in_space(sheet))

    def sprite(cell: Cell) -> Sprite | None:
        text, here, stress = backdrop.text(cell), standing.get(cell), changed.get(cell, 0)
        if grid and not text and (cell in marked or cell == picked or (stress > 1 and not here)):
            text = whole if len(whole := label(grid.at(cell))) <= width else ""
        if here:
            return (Occupant(here.mark) if cell in marked else here).sprite(text, stress)
        return Label(text, "", stress) if text or stress > 1 or cell in marked else None

    def on_screen(cell: Cell) -> Cell:
        return cell[0] - rows.start + 1, cell[1] - columns.start + 1

    cells = list(filter(extent.holds, {**changed, **standing, **dict.fromkeys(marked)}))
    leaders = [c for mark in ("picked", "mover") for c in standing if standing[c].mark == mark]
    legend = [*occupants.keys(recorded, sheet), *backdrop.keys()]
    if parts and not all(part.palette.is_fixed for part in parts):
        legend.append(Key(say("changed"), (Swatch("floor", Label("", emphasis=2)),)))
    return Scene(
        ground=backdrop.ground,
        sprites={on_screen(cell): drawn for cell in cells if (drawn := sprite(cell))},
        focus=on_screen(next(filter(extent.holds, [*leaders, *cells]), extent.nearest((0, 0)))),
        status="",
        panel=Panel(()),
        marked=frozenset(map(on_screen, filter(extent.holds, marked))),
        labels=backdrop.labels,
        label_width=width,
        origin=(rows.start, columns.start),
        legend=legend,
    )


def transposed(scene: Scene) -> Scene:
    """With its rows as columns, for a program whose first index runs across."""

    def turned(rows: Sequence[Sequence[str]]) -> LazyRows[tuple[str, ...]]:
        return LazyRows(scene.columns, lambda at: tuple(row[at] for row in rows))

    def mirrored(sprite: Sprite) -> Sprite:
        if isinstance(sprite, Figure) and sprite.heading:
            return sprite._replace(heading=MIRRORED[sprite.heading])
        return sprite

    return replace(
        scene,
        ground=turned(scene.ground),
        labels=scene.labels and turned(scene.labels),
        sprites={cell[::-1]: mirrored(sprite) for cell, sprite in scene.sprites.items()},
        marked=frozenset(cell[::-1] for cell in scene.marked),
        focus=scene.focus[::-1],
        origin=scene.origin and scene.origin[::-1],
    )
