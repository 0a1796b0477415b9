"""One step of a run as scenes, one for each grid."""

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import lru_cache

from gridviz.core.grid import DOWN, LEFT, RIGHT, UP, Cell
from gridviz.core.language import say
from gridviz.core.scene import Figure, Key, Label, Panel, Scene, Sprite, Swatch
from gridviz.trace.grids import HeldGrid
from gridviz.view.program import occupants
from gridviz.view.program.backdrop import Backdrop
from gridviz.view.program.changes import changed_cells
from gridviz.view.program.colours import UNMARKED, label, sampled
from gridviz.view.program.occupants import Occupant
from gridviz.view.program.recorded_run import RecordedRun
from gridviz.view.program.rows import LazyRows, looks
from gridviz.view.program.sheets import BoardLayer

_ALWAYS_FEW = 8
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
    changes = [cell for part in parts for cell in changed_cells(recorded, part, step)]
    is_few = len(changes) <= max(_ALWAYS_FEW, _FEW * len(rows) * len(columns))
    # Cells that were only emptied have no picture to hide, and no value to make bold.
    emphasis = 2 if is_few or not any(map(backdrop.text, changes)) else 1
    changed = dict.fromkeys(changes, emphasis)
    standing = occupants.occupants(recorded, sheet, step)
    legend = [*occupants.keys(recorded, sheet, set(standing.values())), *backdrop.keys()]
    if emphasis == 1:
        legend.append(Key(say("many changed"), (Swatch("floor", Label("1", emphasis=1)),)))
    elif changes or not all(part.palette.is_fixed for part in parts):
        legend.append(Key(say("changed"), (Swatch("floor", Label("", emphasis=2)),)))
    if picked:
        standing[picked] = Occupant("picked")
    width = max(_label_width(recorded, part, step) for part in sheet.parts)
    width = max(width, recorded.meanings.piece_width * recorded.meanings.is_in_space(sheet))

    def sprite(cell: Cell) -> Sprite | None:
        text, here, stress = backdrop.text(cell), standing.get(cell), changed.get(cell, 0)
        if grid and not text and (cell in marked or cell == picked or (stress and not here)):
            text = whole if len(whole := label(grid.at(cell))) <= width else "." * (stress == 1)
        if here:
            return (Occupant(here.mark) if cell in marked else here).sprite(text, stress)
        return Label(text, "", stress) if text or stress or cell in marked else None

    def on_screen(cell: Cell) -> Cell:
        return cell[0] - rows.start + 1, cell[1] - columns.start + 1

    cells = list(filter(extent.holds, {**changed, **standing, **dict.fromkeys(marked)}))
    leaders = [c for mark in ("picked", "mover") for c in standing if standing[c].mark == mark]
    focus = next(filter(extent.holds, [*leaders, *cells]), None)
    focus = focus or recorded.meanings.last_action(sheet, recorded.main_step(step)) or (0, 0)
    return Scene(
        ground=backdrop.ground,
        sprites={on_screen(cell): drawn for cell in cells if (drawn := sprite(cell))},
        focus=on_screen(extent.nearest(focus)),
        status="",
        panel=Panel(()),
        marked=frozenset(map(on_screen, filter(extent.holds, marked))),
        labels=backdrop.labels,
        label_width=width,
        origin=(rows.start, columns.start),
        legend=legend,
    )


def _label_width(recorded: RecordedRun, part: BoardLayer, step: int) -> int:
    """Within a step, a grid may hold longer values than it ever does between two."""
    if not recorded.outer:
        return part.palette.width
    return max(_sampled_width(recorded, part), _width(part, recorded.grid(part, step)))


@lru_cache(maxsize=8)
def _sampled_width(recorded: RecordedRun, part: BoardLayer) -> int:
    return max(part.palette.width, *(_width(part, part.grid(each)) for each in recorded.samples))


def _width(part: BoardLayer, grid: HeldGrid | None) -> int:
    return max(map(len, looks(part.palette.label, sampled(grid) if grid else [])), default=0)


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
