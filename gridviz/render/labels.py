"""A value in a tile, with whatever stands on it."""

from gridviz.core.grid import RIGHT
from gridviz.core.scene import MARK_GLYPHS, Label
from gridviz.render.canvas import Canvas

_FILLING = ("mover", "second", "picked", "listed")
"""These colour the whole tile. A second list gets only an edge, so that the board still shows."""


def label_inks(label: Label, ground: str, marked: bool = False) -> tuple[str, str]:
    """What fills its tile, if anything does, and what its text is written in."""
    # A frame round a marked tile would run through its value.
    highlight = "marked" if marked else "changed" * (label.emphasis > 1)
    if fill := label.mark if label.mark in _FILLING else highlight:
        return fill, "light" if fill in ("picked", "marked") else "dark"
    is_faint = ground == "floor" and label.text in ("0", ".") and not label.emphasis
    return "", "on-floor" if is_faint else f"text-{ground}"


def label_edge(label: Label) -> str:
    """The ink, if any, of what its tile's fill leaves untold."""
    if label.mark in _FILLING:
        return "changed" * (label.mark == "listed" and label.emphasis > 1)
    return label.mark


def draw_label(canvas: Canvas, label: Label, ground: str, marked: bool = False) -> None:
    """The first column is the mark's, which also keeps neighbouring values apart."""
    (width, height), theme = canvas.size, canvas.theme
    line, arrow = (height - 1) // 2, theme.arrow(label.heading)
    text = label.text + arrow
    before = label.before + theme.arrow(RIGHT) * bool(label.before)
    before *= len(before + text) <= width - 2
    if len(text) > width - 1:
        text = label.text if len(label.text) < width else label.text[: width - 2] + "~"
    column = max(1, (width - len(before + text) + 1) // 2) + len(before)
    fill, ink = label_inks(label, ground, marked)
    if fill:
        canvas.fill(fill, 0, 0, canvas.width, canvas.height)
    if edge := label_edge(label):
        canvas.fill(edge, 0, 0, 1, canvas.height)
    canvas.write(column - len(before), line, before, f"text-{ground}")
    canvas.write(column, line, text, ink, bold=bool(label.emphasis or fill or label.before))
    if label.emphasis and not theme.coloured and (not label.mark or column + len(text) < width):
        canvas.write(column + len(text) if label.mark else column - 1, line, "*", ink)
    if label.mark and not theme.coloured:
        canvas.stamp(0, line, MARK_GLYPHS[label.mark], theme.tone(label.mark))
