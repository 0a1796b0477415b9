"""The values that a board shows poorly or not at all, as the rules and a program have them."""

from collections.abc import Iterator
from typing import Any

from gridviz.align.comparison import Comparison
from gridviz.core import fields
from gridviz.core.grid import CellNamer
from gridviz.core.language import heading_word, say
from gridviz.trace.aspects import Aspect, all_aspects
from gridviz.view.sides.game_words import noun_of, value_word
from gridviz.view.view import (
    ValueRow,
)


def value_rows(comparison: Comparison, step: int, name: CellNamer) -> Iterator[ValueRow]:
    """Numbers, a heading, and what lies under a mover. There are as many on every step."""
    run, seen, divergence = comparison.run, comparison.seen_on(step), comparison.divergence
    state = {(a.name, a.kind): slots for a, slots in comparison.state_to_show(seen).items()}
    frame, start = run.frames[min(step, run.last)], run.frames[0]
    has_parted = divergence is not None and divergence.step <= step == seen
    movers = [each for each in comparison.game.fields if isinstance(each, fields.Position)]

    def row(label: str, aspect: Aspect, slot: Any) -> ValueRow:
        expected = aspect.of(frame, start).get(slot)
        actual = state.get((aspect.name, aspect.kind), {}).get(slot)
        found = None if actual is None else _text(aspect, actual)
        differs = has_parted and actual not in (None, expected)
        return ValueRow(label, _text(aspect, expected), found, differs)

    for aspect in all_aspects(comparison.game.fields, start):
        if aspect.kind == "number":
            yield row(noun_of(aspect).removeprefix("the "), aspect, ())
        elif aspect.kind == "heading":
            yield row(say("heading"), aspect, ())
        elif aspect.kind == "grid":
            for cell in (getattr(frame, mover.name) for mover in movers):
                yield row(say("cell {cell}", cell=name(cell)), aspect, cell)


def _text(aspect: Aspect, value: Any) -> str:
    if aspect.kind == "heading":
        return heading_word(value)
    return value_word(aspect, value) or str(value)
