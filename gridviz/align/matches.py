"""One aspect of a game as a program holds it, with the codes that were learned for it."""

from dataclasses import dataclass, field
from typing import Any

from gridviz.core.grid import Cell, heading_between
from gridviz.trace.aspects import Aspect
from gridviz.trace.decoders import Decoder, Slots
from gridviz.trace.runs import Clock, Run
from gridviz.trace.traces import Held


@dataclass
class Match:
    aspect: Aspect
    decoder: Decoder
    lag: int
    """1 if the program brings it up to date only in its next pass."""
    codes: dict[Held, Any] = field(default_factory=dict)
    score: float = 0
    lost: set[Run] = field(default_factory=set)
    """The runs in which it came to differ."""
    finishes: bool = False
    """Whether the program is known to bring it up to date on the game's last step too."""

    def read(self, run: Run, clock: Clock, tick: int) -> Slots | None:
        """In the game's terms. None if it is not known."""
        ticks, step = run.ticks(clock), min(run.last, run.step_of(clock, tick))
        is_reached = tick + self.lag < len(ticks)
        raw = run.decoded(self.decoder, ticks[tick + self.lag]) if is_reached else None
        return None if raw is None else self.translated(raw, run.expected(self.aspect, step))

    def translated(self, raw: Slots, expected: Slots) -> Slots:
        """A code that has not been met is given the benefit of the doubt."""
        kind, codes = self.aspect.kind, self.codes
        if kind == "cells":
            return {cell: True for cell, code in raw.items() if codes.get(code, cell in expected)}
        if kind == "grid":
            return {cell: self._number(raw[cell], value) for cell, value in expected.items()}
        if self.aspect.is_coded:
            return {slot: codes.get(code, expected.get(slot)) for slot, code in raw.items()}
        return {slot: value for slot, value in raw.items() if value or kind != "occupants"}

    def _number(self, held: Held, expected: Any) -> Any:
        """A new number stands for itself if nearly all those before it did."""
        if held in self.codes:
            return self.codes[held]
        are_literal = sum(code != value for code, value in self.codes.items()) < 2
        if type(held) not in (int, float) or not are_literal:
            return expected
        return held if type(held) is int else int(held) if held.is_integer() else round(held, 2)

    def learn(self, raw: Slots, expected: Slots, may_recode: bool) -> bool:
        """Returns whether it agrees, given the codes that this adds."""
        if not self.aspect.is_coded:
            return self.translated(raw, expected) == expected
        is_set = self.aspect.kind == "cells"
        if not expected.keys() <= raw.keys():
            return False
        new: dict[Held, Any] = {}
        for slot in raw if is_set else expected:
            code, value = raw[slot], expected.get(slot, False)
            if self.codes.get(code, new.setdefault(code, value)) != value:
                return False
        new = {code: value for code, value in new.items() if code not in self.codes}
        is_grid = self.aspect.kind == "grid"
        cost = sum(not is_grid or code != value for code, value in new.items())
        if cost and is_grid and not may_recode:
            return False
        self.codes |= new
        self.score -= cost / 2
        return True


class HeadingByMove(Match):
    """A heading as the program's next move shows it. The decoder is that of the mover."""

    def read(self, run: Run, clock: Clock, tick: int) -> Slots | None:
        ticks = run.ticks(clock)
        # The pass in which a program ends may leave its mover half updated.
        moments = ticks[tick : min(tick + 2, len(ticks) - run.has_ended)]
        return move_of([run.decoded(self.decoder, moment) for moment in moments])


def move_of(movers: list[Slots | None]) -> Slots | None:
    """None unless they are two positions, or two paths' heads, that are one step apart."""
    cells: list[Cell] = [
        mover[()][0] if isinstance(mover[()][0], tuple) else mover[()]
        for mover in movers
        if mover and mover[()]
    ]
    heading = heading_between(*cells) if len(cells) == 2 else None
    return {(): heading} if heading else None
