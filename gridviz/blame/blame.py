"""The lines that a divergence may come from, and the way to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gridviz.languages.editing.edit import Edit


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
    """A ranking of lines. It is a guess until it has an `edit`."""

    chain: Sequence[ChainLink]
    """From where the divergence shows to the first suspect."""
    suspects: Sequence[int]
    """Lines, the likeliest first."""
    edit: Edit | None = None
    chain_to: Callable[[int], Sequence[ChainLink]] = field(default=lambda line: (), compare=False)
    """The chain that ends on any other line."""
    is_missing: bool = False
    """Whether the line itself is right, and a statement is missing next to it."""
    out_of_bounds: OutOfBounds | None = None
    """Where the chain starts, if it starts at one."""

    @property
    def line(self) -> int:
        return self.chain[-1].line

    def with_edit(self, edit: Edit, is_fix: bool) -> "Blame":
        """The same ranking with the edited line first. Only a fix is kept as the `edit`."""
        return replace(
            self,
            chain=self.chain_to(edit.line),
            suspects=list(dict.fromkeys([edit.line, *self.suspects])),
            edit=edit if is_fix else None,
            is_missing="\n" in edit.text,
        )

    def seen_from(self, other: "Blame") -> "Blame":
        """The same line and edit, reached from where another look finds the divergence."""
        chain = other.chain_to(self.line)
        return replace(
            self, chain=chain, chain_to=other.chain_to, out_of_bounds=other.out_of_bounds
        )
