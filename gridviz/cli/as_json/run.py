"""The frames of `run`."""

from gridviz.view.program.occupants import record_lists
from gridviz.view.program.recorded_run import RecordedRun


def frame_json(recorded: RecordedRun, step: int) -> dict[str, object]:
    snapshot, is_last = recorded.snapshot(step), step == recorded.level.last
    grids = {board.name: grid for board in recorded.boards if (grid := board.grid(snapshot))}
    return {
        "step": step,
        "line": recorded.line(step),
        "grids": {title: grid.rows_from_zero() for title, grid in grids.items()},
        "movers": {recorded.name_of(m): recorded.place(m, step) for m in recorded.movers},
        "records": {
            recorded.facts.name_of(each.path): [
                {"cell": cell, "value": snapshot.state.plain(value), "heading": heading}
                for cell, value, heading in each.pieces(snapshot.state)
            ]
            for each in record_lists(recorded)
        },
        "notes": [
            {"id": note.id, "line": note.line}
            for note in recorded.notes
            if note.step == step or (is_last and note.step is None)
        ],
        "output": recorded.session.exit.output if is_last else None,
    }
