"""The frames of `run`."""

from gridviz.view.program.show import Show


def frame_json(show: Show, step: int) -> dict[str, object]:
    snapshot, is_last = show.snapshot(step), step == show.level.last
    grids = {board.name: grid for board in show.boards if (grid := board.grid(snapshot))}
    name = show.facts.name_of
    return {
        "step": step,
        "line": show.line(step),
        "grids": {title: grid.rows_from_zero() for title, grid in grids.items()},
        "movers": {f"{name(m.row)}, {name(m.column)}": m.cell(snapshot.state) for m in show.movers},
        "notes": [
            {"id": note.id, "line": note.line}
            for note in show.notes
            if note.step == step or (is_last and note.step is None)
        ],
        "output": show.session.exit.output if is_last else None,
    }
