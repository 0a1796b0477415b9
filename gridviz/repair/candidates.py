"""What the searches for an edit share, whatever the language.

A fault can often be made up for elsewhere, but only by adding something: a term, a condition or a
statement. So an edit costs more the more it makes up, and the less the line is suspected.
"""

import math
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from gridviz.blame.blame import Edit
from gridviz.problems.cases import Case, Trial
from gridviz.processes.program import Program

_RANK_COST = 0.25
"""For each doubling of a line's place among the suspects."""
_LEAST_SECONDS = 0.003
_SECONDS_PER_STEP_AND_CHARACTER = 3e-7


class Candidate(NamedTuple):
    cost: float
    edit: Edit
    patience: float = 1
    """How many times the usual time it is given."""


class Survivor(NamedTuple):
    edit: Edit
    program: Program
    """The mended copy."""
    is_whole: bool = True
    """Whether the copy differs by that edit alone. A statement that is moved changes two lines."""


class Search(Protocol):
    def survivors(self, suspects: Sequence[int]) -> Generator[Survivor, None, None]:
        """The edits that pass a few small cases, the likeliest first."""

    def add(self, trial: Trial) -> None:
        """Later edits meet this case too."""


def doubts(suspects: Sequence[int], heirs: Iterable[tuple[int, int]]) -> Callable[[int], float]:
    """What it costs to edit a line.

    `heirs` pairs lines with those that they are part of, the outermost first. A table of several
    lines is suspected by its first, and a `break` by its test.
    """
    ranks = {line: rank for rank, line in reversed(list(enumerate(suspects)))}
    for line, outer in heirs:
        if outer in ranks:
            ranks.setdefault(line, ranks[outer])
    return cache(lambda line: _RANK_COST * math.log2(1 + ranks.get(line, 2 * len(suspects))))


def allowance(case: Case) -> float:
    """What an edit may take beyond the program's own time, since that may have given up early."""
    work = case.expected.steps * len(case.text)
    return _LEAST_SECONDS + work * _SECONDS_PER_STEP_AND_CHARACTER


def spread(trials: Sequence[Trial], count: int) -> list[Trial]:
    """The lightest, which reject quickly, and some of all sizes, which reject more."""
    light, rest = trials[: count // 2], trials[count // 2 :]
    return [*light, *rest[:: len(rest) // (count // 2) + 1]]
