"""The values that a board shows poorly or not at all, as the rules and a program have them."""

from collections.abc import Iterator
from typing import Any

from gridviz.align.divergence import Divergence
from gridviz.align.lockstep import Lockstep
from gridviz.core import fields
from gridviz.core.grid import CellNamer
from gridviz.core.language import say
from gridviz.trace import shapes
from gridviz.trace.channels import Declared
from gridviz.trace.slots import WHOLE
from gridviz.view.view import ValueRow


def value_rows(
    program: Lockstep, found: Divergence | None, step: int, name: CellNamer
) -> Iterator[ValueRow]:
    """Numbers, a heading, and what lies under a mover. There are as many on every step."""
    rules, seen = program.theirs, program.seen_on(step)
    state, played = program.state_to_show(seen), min(step, rules.last)
    has_parted = found is not None and found.step <= step == seen
    movers = [each for each in rules.game.fields if isinstance(each, fields.Position)]

    def row(label: str, channel: Declared, slot: Any) -> ValueRow:
        expected, actual = rules.at(channel, played).get(slot), state.get(channel, {}).get(slot)
        word, noun = channel.shape.word, channel.noun
        differs = has_parted and actual not in (None, expected)
        return ValueRow(
            label, word(expected, noun), None if actual is None else word(actual, noun), differs
        )

    for channel in rules.channels:
        if channel.shape is shapes.NUMBER:
            yield row(str(channel.noun).removeprefix("the "), channel, WHOLE)
        elif channel.shape is shapes.HEADING:
            yield row(say("heading"), channel, WHOLE)
        elif channel.shape is shapes.GRID:
            for cell in (getattr(rules.frames[played], mover.name) for mover in movers):
                yield row(say("cell {cell}", cell=name(cell)), channel, cell)
