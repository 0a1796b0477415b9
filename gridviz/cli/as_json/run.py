"""The frames of `run`."""

from gridviz.view.program.recorded_run import RecordedRun


def frame_json(recorded: RecordedRun, step: int) -> dict[str, object]:
    snapshot, is_last = recorded.snapshot(step), step == recorded.level.last
    grids = {board.name: grid for board in recorded.boards if (grid := board.grid(snapshot))}
    name = recorded.facts.name_of
    return {
        "step": step,
        "line": recorded.line(step),
        "grids": {title: grid.rows_from_zero() for title, grid in grids.items()},
        "movers": {
            f"{name(m.row)}, {name(m.column)}": m.cell(snapshot.state) for m in recorded.movers
        },
        "notes": [
            {"id": note.id, "line": note.line}
            for note in recorded.notes
            if note.step == step or (is_last and note.step is None)
        ],
        "output": recorded.session.exit.output if is_last else None,
    }
