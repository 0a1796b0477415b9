"""What is written beside and under a run's grids: its variables, and a sentence a step."""

from collections.abc import Iterator

from gridviz.core.grid import Cell
from gridviz.core.language import printable, say
from gridviz.core.scene import Row, Span
from gridviz.render.lines import shorten
from gridviz.trace.grids import is_cell
from gridviz.trace.level import Phase
from gridviz.trace.notes import Note
from gridviz.trace.spelling import spelled
from gridviz.trace.state import Complex, Opaque, ProgramState, RawValue
from gridviz.view.program.changes import changed_cells, changed_records, is_new
from gridviz.view.program.occupants import record_lists
from gridviz.view.program.recorded_run import TOLD_SHEETS, RecordedRun
from gridviz.view.program.sheets import BoardLayer

_MOST_CHANGES = 3
_LONGEST_NAME = 40


def places(recorded: RecordedRun, step: int) -> Iterator[Row]:
    """Each mover's cell, and the size of each list that is drawn."""
    state = recorded.snapshot(step).state
    for mover in recorded.movers:
        cell = recorded.place(mover, step)
        place = Span(" ({},{})".format(*cell) if cell else "", "strong")
        yield Span(printable(recorded.name_of(mover))), place
    for cells in recorded.lists:
        yield (
            Span(printable(recorded.facts.name_of(cells.path))),
            Span(" " + _length(state, state.at(cells.path)), "strong"),
        )


def variables(recorded: RecordedRun, step: int) -> list[Row]:
    """The variables in use that are not drawn. Those that change come first, and stay put."""
    (state, scopes), before = recorded.snapshot(step), recorded.snapshot(max(0, step - 1)).state
    hidden = {path for board in recorded.boards for path in board.paths.values()}
    hidden |= {path for mover in recorded.movers for path in mover[:2]}
    hidden |= {m.row[:-1] for m in recorded.movers if is_cell(state.at(m.row[:1]))}
    names = {board.name for board in recorded.boards}
    boxes = ((number, state.box(value)) for number, value in state.variables.items())
    hidden |= {
        (n,)
        for n, box in boxes
        if box and len(box.items) == 1 and type(box.items) is dict and names >= box.items.keys()
    }
    hidden |= {(number,) for number in recorded.spent(step)}
    hidden |= {each.path for each in recorded.lists if each.has_pieces}
    rows: dict[str, tuple[str, bool]] = {}
    for number, is_table in recorded.variable_order.items():
        name, scope, _ = recorded.facts.variables[number]
        value = state.variables.get(number, Opaque(""))
        if scope in scopes and (number,) not in hidden and type(value) is not Opaque:
            text = spelled(state, value)
            is_changed = number not in before.variables or text != spelled(
                before, before.variables[number]
            )
            if name not in rows or scope == scopes[0]:
                rows[name] = _length(state, value) if is_table else text, is_changed
    return [
        (Span(f"{printable(name)} ", "dim"), Span(text, "accent" if is_changed else "plain"))
        for name, (text, is_changed) in rows.items()
    ]


def _length(state: ProgramState, value: RawValue) -> str:
    return say("length {count}", count=len(state.items(value) or ()))


def values_on(recorded: RecordedRun, step: int, line: int) -> str:
    """The variables that a line reads, as in `nx = 4, len(board) = 4`."""
    state, parts = recorded.snapshot(step).state, []
    reads = (read for site in recorded.facts.sites if site.line == line for read in site.reads)
    for number in dict.fromkeys(reads):
        name, value = recorded.facts.variables[number].name, state.variables.get(number, Opaque(""))
        text = spelled(state, value)
        if len(text) > 30 and (items := state.items(value)) is not None:
            parts.append(f"len({name}) = {len(items)}")
            if isinstance(items, list) and (row := state.items(items[0])):
                parts.append(f"len({name}[0]) = {len(row)}")
        elif type(value) is not Opaque:
            parts.append(f"{name} = {text}")
    return ", ".join(parts)


def note_text(recorded: RecordedRun, note: Note) -> str:
    """A note's text, with the values on its line if the step is at that line."""
    if note.step is None or note.line is None or note.line != recorded.line(note.step):
        return note.text
    values = values_on(recorded, note.step, note.line)
    return f"{note.text} ({values})" if values else note.text


def sentence(recorded: RecordedRun, step: int) -> str:
    level, site = recorded.level, recorded.level.site(step)
    for note in recorded.notes:
        if note.step == step:
            return note_text(recorded, note)
    if step == 0 and level.phases:
        return say("A step is now one part of a larger step.")
    if step == 0 and site.kind == "start":
        return say("A step is one pass of the loop on line {line}.", line=site.line)
    if step == 0 and site.kind == "function":
        return say("A step is one call of {name}, on line {line}.", name=site.name, line=site.line)
    if (phase := level.phase(step)) and not level.is_ending(step):
        return _phase_sentence(recorded, step, phase)
    changes = _grid_changes(recorded, step)
    state = recorded.snapshot(step).state
    values = [state.variables.get(number) for number in site.writes]
    if site.kind == "function" and not level.is_ending(step):
        changes.insert(0, f"{site.name}({', '.join(spelled(state, value, 0) for value in values)})")
    elif site.kind == "write" and values and not changes:
        names = (recorded.facts.variables[number].name for number in site.writes)
        changes = [
            ", ".join(f"{n} = {spelled(state, v)}" for n, v in zip(names, values, strict=True))
        ]
    changes = changes or list(_moves(recorded, step))
    return "; ".join(changes) + "." if changes else say("No grid changed.")


def _phase_sentence(recorded: RecordedRun, step: int, phase: Phase) -> str:
    """Its name, and what it did to the grids, or else to the variables."""
    name = printable(_counters(recorded, step, phase.loop) or phase.name)
    changes = _grid_changes(recorded, step) or list(_assignments(recorded, step))[:_MOST_CHANGES]
    what = "; ".join(changes) + "." if changes else say("No grid changed.")
    return f"[{shorten(name, _LONGEST_NAME)}] {what}"


def _counters(recorded: RecordedRun, step: int, loop: int | None) -> str:
    """Which pass of a `for` a step is, as in `r = 2, c = 0`."""
    sites, state = recorded.facts.sites, recorded.snapshot(step).state
    if loop is None or recorded.level.site(step) != sites[loop] or sites[loop].kind != "loop":
        return ""
    rows = sites[loop].parent
    outer = sites[rows].writes if rows and recorded.session.loops.is_rows(rows) else ()
    names = {n: recorded.facts.variables[n].name for n in (*outer, *sites[loop].writes)}
    values = ((name, state.variables.get(n)) for n, name in names.items() if name != "_")
    return ", ".join(f"{name} = {spelled(state, value)}" for name, value in values)


def _assignments(recorded: RecordedRun, step: int) -> Iterator[str]:
    """The variables that a step changed, but for counters. First those drawn, then containers."""
    (state, scopes), before = recorded.snapshot(step), recorded.snapshot(step - 1).state
    drawn = {path[0] for path in recorded.overlaid}
    counters = {n for site in recorded.facts.sites if site.kind == "loop" for n in site.writes}
    numbers = (n for n in state.variables if n not in counters)
    for number in sorted(numbers, key=lambda n: (n not in drawn, not state.box(state.at((n,))), n)):
        name, scope, _ = recorded.facts.variables[number]
        value, old = state.variables[number], before.variables.get(number, Opaque(""))
        is_shown = scope in scopes and name != "()" and type(value) is not Opaque
        if is_shown and state.plain(value) != before.plain(old):
            text, name = spelled(state, value), printable(name)
            is_long = len(text) > _LONGEST_NAME
            yield say("{name} changed", name=name) if is_long else f"{name} = {text}"


def _grid_changes(recorded: RecordedRun, step: int) -> list[str]:
    """What changed in the grids, and then among the records."""
    grids = [sheet for sheet in recorded.parts[:TOLD_SHEETS] if not sheet.board.pieces]
    texts = [_changes(recorded, sheet, step) for sheet in grids]
    for each in record_lists(recorded):
        if cells := changed_records(recorded, each, step):
            texts.append(_count(len(cells), printable(recorded.facts.name_of(each.path))))
    return list(filter(None, texts))


def _count(cells: int, name: str) -> str:
    if cells == 1:
        return say("1 cell of {name} changed", name=name)
    return say("{count:,} cells of {name} changed", count=cells, name=name)


def _moves(recorded: RecordedRun, step: int) -> Iterator[str]:
    """What the movers and the lists of cells did."""
    earlier = max(0, step - 1)
    before, now = recorded.snapshot(earlier).state, recorded.snapshot(step).state
    for mover in recorded.movers:
        name, cell = printable(recorded.name_of(mover)), recorded.place(mover, step)
        facing = recorded.meanings.facings.get(mover)
        if cell and cell != recorded.place(mover, earlier):
            yield say("{mover} moves to {cell}", mover=name, cell="({},{})".format(*cell))
        elif cell and facing and facing.heading(now) != facing.heading(before):
            yield say("{mover} turns", mover=name)
    for each in recorded.lists:
        if each.cells(now) != each.cells(before):
            yield say("{name} changed", name=printable(recorded.facts.name_of(each.path)))


def cell_name(sheet: BoardLayer, cell: Cell) -> str:
    if sheet.board.is_complex:
        return f"{sheet.board.name}[{Complex(*cell)!r}]"
    return sheet.board.name + "".join(f"[{key}]" for key in sheet.board.keys(sheet.layer, cell))


def _cell_value(recorded: RecordedRun, value: object) -> str:
    return printable(recorded.facts.literals.repr(value)[:30])


def _key_change(recorded: RecordedRun, sheet: BoardLayer, cell: Cell, value: object) -> str:
    name, key = sheet.title, repr(Complex(*cell) if sheet.board.is_complex else cell)
    if value is None:
        return say("{cell} is taken out of {name}", cell=key, name=name)
    if value is True:
        return say("{cell} is added to {name}", cell=key, name=name)
    return f"{name}[{key.strip('()')}] = {_cell_value(recorded, value)}"


def _changes(recorded: RecordedRun, sheet: BoardLayer, step: int) -> str:
    cells, grid = changed_cells(recorded, sheet, step), recorded.grid(sheet, step)
    if is_new(recorded, sheet, step):
        return say("{name} is created", name=sheet.title)
    if not cells or not grid:
        return ""
    if len(cells) > _MOST_CHANGES:
        return _count(len(cells), sheet.title)
    if grid.is_keyed:
        return ", ".join(_key_change(recorded, sheet, cell, grid.at(cell)) for cell in cells)
    return ", ".join(
        f"{cell_name(sheet, cell)} = {_cell_value(recorded, grid.at(cell))}" for cell in cells
    )
