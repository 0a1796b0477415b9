"""What an exported page holds, and what it shows in a browser."""

import base64
import gzip
import json
import re

_COLOURS = """(({painter: {pen}, tile, wall, board: {ground}}) => {
    const hex = (x, y) => "#" + [...pen.getImageData(x, y, 1, 1).data].slice(0, 3)
        .map((part) => part.toString(16).padStart(2, "0")).join("");
    const at = (index, share) => wall + Math.floor((index + share) * tile);
    return ground.map((row, r) => row.map((_, c) => hex(at(c, %f), at(r, %f))));
})(player.stage.shown[%d])"""


def data_of(path):
    [packed] = re.findall(r'id="data">([^<]*)<', path.read_text(encoding="utf-8"))
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def step(page):
    return int(page.value("ui.step.value"))


def is_shown(page, selector):
    return page.box(selector)["height"] > 0


def cells_in(page, colour, board=0, x=0.3, y=0.5):
    """The cells that have a colour at this point of their tiles."""
    rows = page.value(_COLOURS % (x, y, board))
    return {
        (r, c) for r, row in enumerate(rows, 1) for c, seen in enumerate(row, 1) if seen == colour
    }


def click_cell(page, row, column, board=0):
    """Rows and columns count from 0."""
    edges = f"[{column + 0.5}, {row + 0.5}].map((at) => player.stage.shown[{board}].edge(at))"
    (x, y), box = page.value(edges), page.box(f"figure:nth-child({board + 1}) canvas")
    page.drag((box["x"] + x, box["y"] + y))


def marked_lines(page):
    rows = "[...ui.source.querySelectorAll('.current')]"
    return page.value(f"{rows}.map((row) => Number(row.dataset.line))")


def is_inside(inner, outer):
    """Of two boxes, to within a pixel."""
    starts = all(inner[side] >= outer[side] - 1 for side in ("left", "top"))
    return starts and all(inner[side] <= outer[side] + 1 for side in ("right", "bottom"))
