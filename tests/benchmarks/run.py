"""What `gridviz run` makes of public programs.

    python -m tests.benchmarks.run FOLDER [LABELS]

FOLDER has a folder for each problem, with programs and `input.txt`. LABELS is
a table written before looking at the choices: a program's path, the names that would do as its main
grid, and the lines that would do as its step, with tabs between the three and commas within.
"""

import sys
from contextlib import contextmanager
from pathlib import Path

from gridviz.pipeline.run import RunRequest, opener
from gridviz.view.program.recorded_run import recorded_run


@contextmanager
def opened(program, case):
    python = sys.executable if str(program).endswith(".py") else None
    with opener(RunRequest(str(program), str(case), (), (), python, 5), str) as source:
        ready = source.read()
        yield recorded_run(source.record(*ready, lambda stage: None), (), None)


def choices(folder, labels=None):
    rows = [line.split("\t") for line in Path(labels).read_text().splitlines()] if labels else []
    truth = {row[0]: (row[1].split(","), row[2].split(",")) for row in rows}
    scores = []
    for program in sorted(Path(folder).glob("*/*.py")):
        name = program.relative_to(folder).as_posix()
        with opened(program, program.with_name("input.txt")) as recorded:
            facts, session = recorded.facts, recorded.session
            lines = sorted(str(facts.sites[site].line) for site in session.main)
            grids = [board.name for board in recorded.boards]
            over = [
                facts.name_of(mover.row) + "," + facts.name_of(mover.column)
                for mover in recorded.movers
            ]
            over += [facts.name_of(each.path) for each in recorded.lists]
            good_grids, good_lines = truth.get(name, ((), ()))
            score = (
                session.recorded_exit.output == session.exit.output,
                (grids or ["-"])[0] in good_grids,
                bool(lines) and set(lines) <= set(good_lines),
            )
        scores.append(score)
        marks = "".join("+-"[not each] for each in score)
        notes = [note.id for note in recorded.notes if note.id != "output-matches"]
        print(marks, name, grids, lines, recorded.level.last, over, *notes, flush=True)
    for title, column in zip(
        ("output unchanged", "main grid", "natural step"), zip(*scores, strict=True), strict=True
    ):
        print(f"{title}: {sum(column)} of {len(column)}")


if __name__ == "__main__":
    choices(*sys.argv[1:])
