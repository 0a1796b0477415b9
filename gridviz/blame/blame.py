"""The lines that a divergence may come from, and the way to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gridviz.core.language import say


class ChainLink(NamedTuple):
    """A statement on the way from the divergence back to a suspect."""

    line: int
    step: int
    """The game's step in which it ran."""
    values: str
    """What it read or wrote then, as in `nx = 0, in_range(nx, ny) = False`."""
    reason: str = ""
    """How the link before depends on it, as in `nx comes from here`."""


class OutOfBounds(NamedTuple):
    """An index that the language let pass, in the step that went wrong."""

    container: str
    value: int
    sentence: str


@dataclass(frozen=True)
class Blame:
    """A ranking of lines, which is a guess."""

    chain: Sequence[ChainLink]
    """From where the divergence shows to the first suspect."""
    suspects: Sequence[int]
    """Lines, the likeliest first."""
    chain_to: Callable[[int], Sequence[ChainLink]] = field(default=lambda line: (), compare=False)
    """The chain that ends on any other line."""
    is_missing: bool = False
    """Whether the line itself is right, and a statement is missing next to it."""
    out_of_bounds: OutOfBounds | None = None
    """Where the chain starts, if it starts at one."""

    @property
    def line(self) -> int:
        return self.chain[-1].line

    def led_by(self, lines: Sequence[int], is_missing: bool) -> "Blame":
        """The same ranking with these lines first."""
        suspects = list(dict.fromkeys([*lines, *self.suspects]))
        return replace(self, suspects=suspects, is_missing=is_missing)._ending_on(lines[0])

    def seen_from(self, other: "Blame") -> "Blame":
        """The same line, reached from where another look finds the divergence."""
        seen = replace(self, chain_to=other.chain_to, out_of_bounds=other.out_of_bounds)
        return seen._ending_on(self.line)

    def _ending_on(self, line: int) -> "Blame":
        *way, last = self.chain_to(line)
        if way and self.is_missing:  # The line is only a neighbour, whose values tell nothing.
            last = ChainLink(line, last.step, "", say("The missing statement belongs here."))
        return replace(self, chain=[*way, last])
