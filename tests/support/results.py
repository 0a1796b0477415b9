"""A benchmark's rows, kept in a file as they come, so that it can be resumed or partly rerun."""

import json
from pathlib import Path
from typing import NamedTuple


class Results(NamedTuple):
    path: Path | None
    """Without one, nothing is kept."""

    def read(self):
        """The newest row of each program."""
        is_there = self.path and self.path.exists()
        lines = self.path.read_text(encoding="utf-8").splitlines() if is_there else ()
        return dict(map(json.loads, lines))

    def add(self, program, row):
        if self.path:
            with self.path.open("a", encoding="utf-8") as file:
                file.write(json.dumps([program, row]) + "\n")
