"""Which way a mover faces, where the run bears that out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gridviz.core.grid import OPPOSITE, Heading, distance, heading_between
from gridviz.languages.facts import GLOBAL, Facts, VariablePath
from gridviz.trace.boards import Snapshot
from gridviz.trace.compass import Compass, compasses
from gridviz.trace.movers import Mover, family
from gridviz.trace.state import ProgramState
from gridviz.trace.tuning import DRAW


class Facing(NamedTuple):
    """A variable that holds a mover's direction."""

    path: VariablePath
    compass: Compass

    def heading(self, state: ProgramState) -> Heading | None:
        return self.compass.heading(state.at(self.path))


def last_move(mover: Mover, before: ProgramState, now: ProgramState) -> Heading | None:
    """None unless it went to a cell that touches the one that it was on."""
    start, end = mover.cell(before), mover.cell(now)
    return heading_between(start, end) if start and end else None


def walks(mover: Mover, trail: Sequence[Snapshot]) -> bool:
    """Whether it goes from cell to cell. One that jumps about is next to its last by chance."""
    cells = [cell for state, _ in trail if (cell := mover.cell(state))]
    moves = [distance(*move) for move in pairwise(cells) if move[0] != move[1]]
    return len(moves) >= DRAW.fewest_moves and moves.count(1) >= DRAW.borne_out * len(moves)


def find_facing(facts: Facts, mover: Mover, trail: Sequence[Snapshot]) -> Facing | None:
    """A direction variable that agrees with how it moves. `trail` has steps in a row."""
    states = [state for state, _ in trail]
    moves = [(way, *pair) for pair in pairwise(states) if (way := last_move(mover, *pair))]

    def is_borne_out(facing: Facing) -> bool:
        # It may also turn once it has moved, or back up. But it sets out the way that it faces.
        ahead = [facing.heading(now) == way for way, _, now in moves]
        turned = [facing.heading(before) == way for way, before, _ in moves]
        backed = [facing.heading(now) == OPPOSITE[way] for way, _, now in moves]
        agreeing = sum(map(any, zip(ahead, turned, backed, strict=True)))
        sets_out = any(ahead) and not backed[0] and 2 * sum(ahead) + sum(backed) >= len(moves)
        return sets_out and agreeing >= DRAW.borne_out * len(moves)

    # What is only being tried, as `nd` is, is named after what it may become.
    return next(filter(is_borne_out, _facings(facts, mover, states[-1])), None)


def _facings(facts: Facts, mover: Mover, state: ProgramState) -> Iterator[Facing]:
    """In the order in which the program names them."""
    kin = family(facts, mover)
    rows = {facts.last_name(each.row) for each in kin}
    columns = {facts.last_name(each.column) for each in kin}
    found = compasses(facts, state, rows, columns)
    for name, compass in found.items() if len(mover.row) > 1 else ():
        yield Facing((*mover.row[:-1], int(name) if name.isdecimal() else name), compass)
    for number, (name, scope, _) in enumerate(facts.variables):
        if name in found and scope in (GLOBAL, facts.variables[mover.row[0]].scope):
            yield Facing((number,), found[name])
