"""The values that are not on the boards, the rules' beside the program's."""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size

from gridviz.core.language import say
from gridviz.core.scene import Span, Tone
from gridviz.render.lines import ScreenLine, typeset
from gridviz.render.theme import Theme
from gridviz.view.view import ValueRow

_NARROWEST_LABEL, _NARROWEST_VALUE = 10, 5
"""Most values fit these, so that the boards keep their place from step to step."""


def table(value_rows: Iterable[ValueRow], height: int, theme: Theme) -> list[ScreenLine]:
    """The table's lines. Where there are too many for `height`, the rows that differ stay."""
    rows = list(value_rows)
    kept = sorted(rows, key=lambda row: (not row.differs, row.actual is None))[: height - 1]
    if not (rows := [row for row in rows if row in kept]):
        return []
    rows.insert(0, ValueRow("", say("rules"), say("yours"), False))
    labels = max(_NARROWEST_LABEL, *(cell_len(row.label) for row in rows))
    values = max(_NARROWEST_VALUE, *(cell_len(text or "") for row in rows for text in row[1:3]))

    def value(text: str | None, tone: Tone) -> tuple[Span, Span]:
        gap = Span(" " * (values + 1 - cell_len(text or "?")))
        return gap, Span(text, tone) if text else Span("?", "dim")

    lines = []
    for row in rows:
        tone: Tone = "strong" if row.differs or row is rows[0] else "plain"
        parts = (
            Span(set_cell_size(row.label, labels), "strong" if row.differs else "dim"),
            *value(row.expected, tone),
            *value(row.actual, "marked" if row.differs else tone),
            Span("!" * row.differs, "marked"),
        )
        lines.append(typeset(parts, labels + 2 * values + 3, theme))
    return lines
