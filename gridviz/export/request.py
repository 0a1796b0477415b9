"""What is to be exported, checked before any work is done for it."""

import re
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.extras import install_command
from gridviz.core.language import printable, say
from gridviz.export.film import stride
from gridviz.export.marks import require_replaceable
from gridviz.view.view import View

_MOST_FRAMES = {".html": 20_000, ".gif": 1000, ".png": 1, ".cast": 20_000}
_MOST_CELLS = 250_000_000
"""In all the frames of a page, each of which is looked at."""
_APPROACH = 40
"""How many steps of the way to a departure, or to a crash, a recording shows."""


@dataclass(frozen=True)
class ExportRequest:
    path: str
    steps: str | None = None
    at: int | None = None
    speed: float = 4
    board_only: bool = False
    light: bool = False

    def __post_init__(self) -> None:
        if self.suffix not in _MOST_FRAMES:
            name = printable(self.path)
            raise UserError(
                say("{name}: expected a name ending in .html, .gif, .png or .cast", name=name)
            )
        if self.is_picture and not find_spec("PIL"):
            command = install_command("gif")
            raise UserError(say("pictures need Pillow; to install it: {command}", command=command))
        if self.steps is not None and self.suffix == ".png":
            raise UserError(say("a PNG is of one step, which --at chooses"))
        if self.light and self.suffix == ".cast":
            raise UserError(say("a .cast takes its player's background, so --light cannot apply"))
        self._bounds()
        require_replaceable(self.path)

    @property
    def suffix(self) -> str:
        return Path(self.path).suffix.lower()

    @property
    def is_picture(self) -> bool:
        return self.suffix in (".gif", ".png")

    @property
    def opening(self) -> int | None:
        """The step that the user wants to see first. `at` cuts nothing off a page."""
        start, _ = self._bounds()
        choices = (self.at, start) if self.suffix == ".html" else (start, self.at)
        return next((step for step in choices if step is not None), None)

    def range_in(self, view: View) -> range:
        """Looks no further than it takes to know that there are too many steps."""
        (start, stop), fault = self._bounds(), view.opening_step
        frames, every = _MOST_FRAMES[self.suffix], stride(self.speed)
        if self.suffix != ".html":
            start = self.opening
        if self.suffix == ".png":
            start = stop = fault if start is None else start
        elif self.suffix == ".html":
            scenes = (board.scene for board in view.panes(fault).boards)
            cells = sum(scene.rows * scene.columns for scene in scenes)
            frames, every = max(1, min(frames, _MOST_CELLS // max(1, cells))), 1
            if fault and self.steps is None:
                start = max(0, fault - frames // 2)
                stop = start + frames - 1
        elif fault:
            start = max(0, fault - _APPROACH) if start is None else start
            stop = fault if stop is None and start <= fault else stop
        first = view.timeline.clamp(start or 0)
        too_far = first + (frames - 1) * every + 1
        last = view.timeline.clamp(too_far if stop is None else min(stop, too_far))
        if last == too_far:
            raise UserError(
                say(
                    "this replay is too long to export whole: the limit is {limit:,} steps. "
                    "Choose a range, as in --steps {first}-{last}",
                    limit=frames * every,
                    first=first,
                    last=first + min(100, frames - 1),
                )
            )
        return range(first, max(first, last) + 1)

    def _bounds(self) -> tuple[int | None, int | None]:
        found = re.fullmatch(r"(\d{0,9})[-:](\d{0,9})", self.steps or "-")
        if not found or (all(found.groups()) and int(found[1]) > int(found[2])):
            text = printable(self.steps or "")
            raise UserError(say('--steps is "{text}"; expected a range such as 10-50', text=text))
        return int(found[1]) if found[1] else None, int(found[2]) if found[2] else None
