"""asciicast v2: a JSON header, and then one JSON event a line."""

import json
from collections.abc import Iterable
from typing import BinaryIO

from gridviz.export.film import Film, Shot
from gridviz.terminal.painter import Painter

_SET_UP = "\x1b[?25l\x1b[?7l"
_CLEAR_UP = "\x1b[?7h\x1b[?25h\r\n"


def write_cast(film: Film, shots: Iterable[Shot], file: BinaryIO) -> None:
    def put(value: object) -> None:
        file.write(json.dumps(value, ensure_ascii=False).encode() + b"\n")

    view, size = film.view, film.size
    title = f"gridviz {view.title} {view.name}"
    # The line to spare keeps the last line feed from scrolling the picture.
    put({"version": 2, "width": size.width, "height": size.height + 1, "title": title})
    put([0.0, "o", _SET_UP])
    painter, clock, marked = Painter(), 0.0, film.steps.start - 1
    for shot in shots:
        put([round(clock, 4), "o", painter.paint(shot.lines)])
        if step := view.timeline.mark_after(marked, until=shot.step):
            put([round(clock, 4), "m", f"{step}: {view.caption(step).sentence}"])
        clock, marked = clock + shot.seconds, shot.step
    put([round(clock, 4), "o", f"\x1b[{size.height};1H{_CLEAR_UP}"])
