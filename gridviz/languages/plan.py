"""What to record of a run, and when to stop."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class RecordingPlan:
    seconds: float
    stall: float
    """The seconds that may pass between two moments."""
    moments: int
    items: int
    """How many values may be written in all."""
    bulk: int = 5_000_000
    """A list with more values in it, at any depth, may be left out."""
    is_fine: bool = False
    """Whether there is a moment at every site, and not only at `steps` and `starts`."""
    steps: Sequence[int] = ()
    starts: Sequence[int] = ()
    after: int = 0
    """How many times to pass one of `steps` before recording."""
    ticks: int = 0
    """When the recording is full, go on counting sites until so many have been passed."""
    is_probed: bool = False
    """Whether a fine recording also has `Events`: each statement, test and value read."""
    gap: tuple[int, int] | None = None
    """Between these two counts of `steps` passed, a fine recording has a moment only at those."""
    min_side: int = 0
    """The rows, columns or items of an oversized array to record, even if fewer are used."""
