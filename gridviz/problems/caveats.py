"""A warning: what leaves a program's answers right, but may still get it rejected by a judge."""

from dataclasses import dataclass
from enum import IntEnum

from gridviz.problems.cases import Case


class Rejection(IntEnum):
    """Whether a judge would reject the program for it. Only `YES` changes the verdict."""

    NO = 0
    MAYBE = 1
    YES = 2


@dataclass(frozen=True)
class Caveat:
    """One warning."""

    id: str
    message: str
    rejection: Rejection = Rejection.YES
    line: int | None = None
    case: Case | None = None
    """A case that brings it out."""
    more_lines: tuple[int, ...] = ()
    """Further lines that are at fault in the same way."""

    @property
    def is_undefined_behaviour(self) -> bool:
        return self.id in ("undefined-behaviour", "uninitialised")

    @property
    def lines(self) -> tuple[int, ...]:
        return (self.line, *self.more_lines) if self.line else ()
