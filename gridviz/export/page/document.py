"""Puts the page together.

Users' text is only in the data, which is compressed and in base 64, and the script sets it only as
text. The page's policy lets nothing be loaded, and nothing run but that script.
"""

from base64 import b64encode
from collections.abc import Callable, Iterator
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from gridviz.core.art import TEXTURES
from gridviz.core.language import current_language
from gridviz.export.page import words
from gridviz.export.page.content import Content, Data
from gridviz.export.page.packing import Packing
from gridviz.export.page.patches import patch
from gridviz.export.page.shapes import parts
from gridviz.export.request import ExportRequest
from gridviz.player.state import SPEEDS
from gridviz.render.theme import FINE, TONE_INKS, Theme
from gridviz.view.titles import spoken_title
from gridviz.view.view import View

_STYLES = "page.css", "controls.css"
_SCRIPTS = (
    "basics.js",
    "painter.js",
    "board.js",
    "stage.js",
    "captions.js",
    "side.js",
    "controls.js",
    "player.js",
)
"""They share one scope, and the last starts the page."""


def page(
    request: ExportRequest, view: View, steps: range, on_progress: Callable[[int, int], None]
) -> bytes:
    content = Content(view, request.board_only)
    packing = Packing(_patches(content, steps, on_progress))
    marks = [step for step in view.timeline.marks if step in steps]
    inks = Theme("truecolor", FINE, request.light).inks
    data = (
        content.constants()
        | content.tables()
        | {
            "title": spoken_title(view),
            "name": view.name,
            "first": steps.start,
            "last": steps[-1],
            "opening": view.opening_step if request.at is None else request.at,
            "marks": marks,
            "stops": [step for step in marks if view.breakpoints or step == view.opening_step],
            "textures": {ground: list(parts(art, ground)) for ground, art in TEXTURES.items()},
            "stride": view.stride,
            "speed": request.speed,
            "speeds": SPEEDS,
            "inks": {name: ink.truecolor for name, ink in inks.items()},
            "tones": TONE_INKS,
            "help": words.help_lines(view),
            "words": words.sentences(steps),
        }
    )
    style = "".join(map(_asset, _STYLES))
    script = "".join(map(_asset, _SCRIPTS))
    text = Template(_asset("page.html")).substitute(
        {name: escape(text) for name, text in words.labels().items()},
        language=current_language(),
        look="light" if request.light else "dark",
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}",
        style=style,
        script=script,
        data=packing.finish(data),
    )
    return text.encode()


def _patches(
    content: Content, steps: range, on_progress: Callable[[int, int], None]
) -> Iterator[Data]:
    before: Data = {}
    for done, step in enumerate(steps):
        on_progress(done, len(steps))
        frame = content.frame(step)
        yield patch(before, frame)
        before = frame


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
