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
from gridviz.core.language import current_language, say
from gridviz.export.page.content import Content, Data
from gridviz.export.page.packing import Packing
from gridviz.export.page.patches import patch
from gridviz.export.page.shapes import parts
from gridviz.export.request import ExportRequest
from gridviz.player.bindings import bindings
from gridviz.player.state import SPEEDS, State
from gridviz.render.theme import FINE, TONE_INKS, Theme
from gridviz.view.view import View

_KEYS = {"space", "right . l", "pagedown down", "]", "home g", "0", ":", "+ =", "z", "w", "?"}
_KEYS |= {"enter e", ">", "v", "t", "j"}
"""One key of each binding that a page has too."""


def page(
    request: ExportRequest, view: View, steps: range, on_progress: Callable[[int, int], None]
) -> bytes:
    content = Content(view, request.board_only)
    packing = Packing(_patches(content, steps, on_progress))
    marks = [step for step in view.timeline.marks if step in steps]
    inks = Theme("truecolor", FINE, request.light).inks
    data = content.constants() | {
        "title": view.title,
        "name": view.name,
        "first": steps.start,
        "opening": view.opening_step if request.at is None else request.at,
        "marks": marks,
        "stops": [step for step in marks if view.breakpoints or step == view.opening_step],
        "textures": {ground: list(parts(art, ground)) for ground, art in TEXTURES.items()},
        "stride": view.stride,
        "speed": request.speed,
        "speeds": SPEEDS,
        "inks": {name: ink.truecolor for name, ink in inks.items()},
        "tones": TONE_INKS,
        "keys": _keys(view),
        "words": _words(),
        "sprites": content.sprites,
    }
    style, script = _asset("page.css"), _asset("board.js") + _asset("player.js")
    text = Template(_asset("page.html")).substitute(
        {name: escape(text) for name, text in _words().items()},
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


def _keys(view: View) -> list[tuple[str, str]]:
    """The lines of the player's help that hold for a page too."""
    table = bindings(State(), view)
    return [(each.label, each.meaning) for each in table if not _KEYS.isdisjoint(each.actions)]


def _words() -> dict[str, str]:
    return {
        "play": say("Play or pause"),
        "back": say("A step back"),
        "forward": say("A step forward"),
        "previous": say("Previous event"),
        "next": say("Next event"),
        "step": say("Current step"),
        "speed": say("Steps a second"),
        "zoom": say("Zoom"),
        "keys": say("Keys"),
        "departure": say("Go to where they part"),
        "chain": say("Where it comes from"),
        "edit": say("Show the edit"),
        "texts": say("Input and output"),
        "rules": say("rules"),
        "yours": say("yours"),
        "line": say("line {line}", line="#"),
        "unable": say("This page needs JavaScript, in a browser from 2023 or later."),
    }


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
