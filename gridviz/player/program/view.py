"""The middle of the screen for a program: grids, the variables beside them, the source below."""

from collections.abc import Sequence
from dataclasses import replace

from gridviz.core.language import printable, say
from gridviz.core.scene import Panel, Row, Scene, Span, Tone
from gridviz.player.layout import GAP, NARROWEST_PANEL
from gridviz.player.program.replay import ProgramReplay
from gridviz.player.state import State
from gridviz.render.canvas import Size
from gridviz.render.lines import (
    ScreenLine,
    clipped,
    line_width,
    padded,
    paragraph,
    plain_text,
    row_width,
    typeset,
)
from gridviz.render.listing import listing
from gridviz.render.panel import panel
from gridviz.render.stage import picture, side_by_side, titled
from gridviz.render.theme import Theme
from gridviz.render.viewport import Viewport, least_size
from gridviz.view.program import words

MOST_SHEETS = 3
_WIDEST_PANEL = 44
_LEAST_SOURCE, _LEAST_TOP = 5, 10
_LOW, _SOURCE_BESIDE = 12, 44
_TALLEST_TILE = 3
_COLUMN = 12


def middle(
    state: State, replay: ProgramReplay, caption: list[ScreenLine], room: Size, theme: Theme
) -> tuple[State, list[ScreenLine]]:
    """Exactly `room` in size; and the state with its viewport moved to where it shows."""
    count = len(replay.show.sheets)
    order = [(state.sheet + offset) % count for offset in range(min(count, MOST_SHEETS))]
    scenes = {index: replay.sheet_scene(state.step, index, state.picked) for index in order}
    below = _below(state, replay, caption, room, theme)
    height = room.height - len(below)
    if height < _LOW and room.width >= 2 * _SOURCE_BESIDE:
        width = max(_SOURCE_BESIDE, room.width * 2 // 5)
        state, lines = _top(state, replay, scenes, Size(room.width - width - GAP, height), theme)
        source = _source(state, replay, Size(width, height), theme)
        return state, side_by_side([lines, source], GAP, room.width) + below
    least = min(_LEAST_SOURCE, height // 3)
    sizes = _sizes(scenes, Size(_grids_width(room.width), height - least - 1))
    tallest = max((size.height + 1 for size in sizes.values()), default=0)
    source_height = max(least, min(height - max(_LEAST_TOP, tallest), len(replay.source)))
    state, lines = _top(state, replay, scenes, Size(room.width, height - source_height), theme)
    return state, lines + _source(state, replay, Size(room.width, source_height), theme) + below


def _top(
    state: State, replay: ProgramReplay, scenes: dict[int, Scene], room: Size, theme: Theme
) -> tuple[State, list[ScreenLine]]:
    width = _grids_width(room.width)
    has_panel = width < room.width or not scenes
    state, columns = _grids(state, replay, scenes, Size(width, room.height), theme)
    left = room.width - sum(line_width(column[0]) + GAP for column in columns)
    if has_panel:
        width = min(left, _WIDEST_PANEL) if columns else left
        lines = panel(_panel(state, replay, width, theme), (), width, room.height, theme)
        columns.append(padded(lines, width, room.height))
    return state, padded(side_by_side(columns, GAP, room.width), room.width, room.height)


def _grids_width(width: int) -> int:
    return width - NARROWEST_PANEL - GAP if width >= 2 * NARROWEST_PANEL + 8 else width


def _sizes(scenes: dict[int, Scene], room: Size) -> dict[int, Size]:
    """As many grids as fit across, and then as large as they can all be, so that rows line up."""

    def fits(sizes: dict[int, Size]) -> bool:
        return sum(size.width + GAP for size in sizes.values()) <= room.width + GAP

    sizes = {index: least_size(scene) for index, scene in scenes.items()}
    while len(sizes) > 1 and not fits(sizes):
        sizes.popitem()
    for scale in range(2, _TALLEST_TILE + 1):
        larger = {index: least_size(scenes[index], scale) for index in sizes}
        if fits(larger) and all(size.height <= room.height for size in larger.values()):
            sizes = larger
    return sizes


def _grids(
    state: State, replay: ProgramReplay, scenes: dict[int, Scene], room: Size, theme: Theme
) -> tuple[State, list[list[ScreenLine]]]:
    sizes = _sizes(scenes, Size(room.width, room.height - 1))
    spare = (room.width + GAP - sum(size.width + GAP for size in sizes.values())) // max(
        1, len(sizes)
    )
    columns, sheets = [], replay.show.sheets
    for index, size in sizes.items():
        each = Size(size.width + spare, room.height - 1)
        scale = (size.height - 2) // scenes[index].rows
        lower = Viewport().fit(scenes[index], each).tile.height - scale
        view = replace(state.view, zoom=state.view.zoom - lower).fit(scenes[index], each)
        title = sheets[index].title
        if index == state.sheet:
            state = replace(state, view=replace(view, zoom=view.zoom + lower))
        if index == list(sizes)[-1] and len(sheets) > len(sizes) and state.output == "terminal":
            title += say("  (Tab: {count} more)", count=len(sheets) - len(sizes))
        lines = picture(scenes[index], view, 0, each, theme)
        columns.append(titled(printable(title)[: line_width(lines[0])], lines, theme))
    return state, columns


def _panel(state: State, replay: ProgramReplay, width: int, theme: Theme) -> Panel:
    show, whole = replay.show, replay.panel(state.step)
    facts = [clipped(row, width, theme) for row in whole.facts]
    if state.picked is None:
        return replace(whole, facts=facts, items=_in_columns(whole.items, width, theme))
    sheet = show.sheets[state.sheet]
    title = words.cell_name(sheet, state.picked)
    if not show.has_history(sheet, state.picked):
        return Panel(facts, title=title, items=[(Span(say("Enter lists its values"), "dim"),)])
    entries = show.history(sheet, state.picked)
    current = max(0, sum(entry.step <= state.step for entry in entries) - 1)
    near = range(max(0, current - 60), min(len(entries), current + 60))
    digits = len(str(show.level.last))
    rows = []
    for index in near:
        step, value, line = entries[index]
        where = say("line {line}", line=line) if line else ""
        text = printable(show.facts.literals.repr(value))
        row: Row = (
            Span(f"{'>' if index == current else ' '}{step:>{digits}} ", "accent"),
            Span(f"{where:<8} ", "dim"),
            Span(text, "strong" if index == current else "plain"),
        )
        rows.append(clipped(row, width, theme))
    return Panel(facts, title=title, items=rows, current=current - near.start)


def _in_columns(rows: Sequence[Row], width: int, theme: Theme) -> list[Row]:
    """Short ones share a line, on a grid, so that a value that grows does not move the others."""
    lines: list[Row] = []
    for row in rows:
        used = row_width(lines[-1], theme) if lines else width
        start = -(-(used + 1) // _COLUMN) * _COLUMN
        if start + max(_COLUMN - 2, row_width(row, theme)) <= width:
            lines[-1] += (Span(" " * (start - used)), *row)
        else:
            lines.append(clipped(row, width, theme))
    return lines


def _source(state: State, replay: ProgramReplay, room: Size, theme: Theme) -> list[ScreenLine]:
    show, line = replay.show, replay.show.line(state.step)
    is_fault = replay.is_at_fault(state.step)
    # What matters about a loop or a function is below its first line.
    opens_block = show.level.site(state.step).kind != "write" and not is_fault
    scroll = state.scroll + room.height // 2 * opens_block
    lines = listing(replay.source, line, room, theme, scroll, "marked" if is_fault else "mover")
    return padded(lines, room.width, room.height)


def _below(
    state: State, replay: ProgramReplay, caption: list[ScreenLine], room: Size, theme: Theme
) -> list[ScreenLine]:
    """The sentence, then the notes that it does not already tell. As high on every step."""
    lines, height = [line for line in caption if plain_text([line])], len(caption) - 1
    for note in replay.show.notes:
        tone: Tone = "plain" if note.id in ("output-matches", "no-grid") else "bad"
        text = note.text
        if note.step is not None:
            text = say("Step {step}: {text}", step=note.step, text=text)
        wrapped = paragraph(text, tone, room.width, theme)
        height += len(wrapped)
        lines += wrapped * (note.step != state.step)
    height = max(len(caption), min(height, room.height // 5))
    if len(lines) > height > len(caption):
        more = Span(say("More is said when you quit."), "dim")
        lines[height - 1] = typeset((more,), room.width, theme)
    return padded(lines, room.width, height)
