"""Two programs' runs on one input, and where they part."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import NamedTuple

from gridviz.align.divergence import Divergence
from gridviz.core.grid import Cell
from gridviz.trace.state import Plain
from gridviz.view.program.show import Sheet, Show


class SideValue(NamedTuple):
    """One program's side of a difference, in its own steps, names, indices and values."""

    step: int
    line: int | None = None
    """The one that wrote it."""
    variable: str | None = None
    """A grid, a list of cells or a number; or a mover's pair, as in `r, c`. None for an ending."""
    cell: Cell | None = None
    value: Plain = None
    """For a mover, its cell. For a list of cells, whether it has this one."""
    is_list: bool = False


@dataclass(frozen=True, kw_only=True)
class CompareDivergence(Divergence):
    """Its `step` is yours. It has each program's own value in place of a game's aspect."""

    yours: SideValue
    theirs: SideValue
    due: Plain = None
    """Their value as your program would write it, if that is another."""


class ShownRun(NamedTuple):
    show: Show
    sheet: Sheet | None
    """The one to draw: where they part, or else one that both keep, or else its main one."""


@dataclass(frozen=True)
class Pairing:
    """The two runs on the input that is shown. A program that cannot be recorded has none."""

    yours: ShownRun | None = None
    theirs: ShownRun | None = None
    corresponds: bool = False
    """Whether anything was found that both keep."""
    their_step: Callable[[int], int] = lambda step: step
    """For one of yours. It may be past their last."""
    differing: Callable[[int], tuple[Set[Cell], Set[Cell]]] = lambda step: (set(), set())
    """For one of your steps, the cells to mark on each sheet."""
    divergence: CompareDivergence | None = None
