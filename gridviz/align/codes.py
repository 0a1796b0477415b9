"""Which of one program's values stand for which of the other's."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from gridviz.align.tuning import UNDECLARED
from gridviz.trace.values import Value

Cooccurrences = Counter[tuple[Value, Value]]
"""How often each of your values stood where they had one of theirs."""


class Codes(NamedTuple):
    """Both programs' values are brought to one of theirs. Where either program tells two things
    apart and the other does not, they come to the same.
    """

    shift: int = 0
    """By how much your numbers exceed theirs."""
    markers: Mapping[Value, Value] = {}
    merged: Mapping[Value, Value] = {}

    def yours(self, value: Value) -> Value:
        return self.theirs(self.markers.get(value, _less(value, self.shift)))

    def theirs(self, value: Value) -> Value:
        return self.merged.get(value, value)

    def as_yours(self, value: Value) -> Value:
        """Your value for one of theirs. None if you have no value for it, or several."""
        offered = {*self.markers, _less(value, -self.shift)}
        fitting = [own for own in offered if self.yours(own) == self.theirs(value)]
        marked = [own for own in fitting if own in self.markers] or fitting
        return marked[0] if len(marked) == 1 else None

    @property
    def is_one_to_one(self) -> bool:
        return not self.merged and len(set(self.markers.values())) == len(self.markers)

    @property
    def size(self) -> int:
        """How much had to be learned."""
        return bool(self.shift) + len(self.markers) + len(self.merged)


def learn(runs: Sequence[Cooccurrences], right: Set[tuple[Value, Value]]) -> Codes:
    """The codes by which each value goes with the one that it meets most.

    Among numbers that are in line with each other, an exception is an error, unless it is so in
    most runs and thus a marker. It must be among the `right` ones, which met where all was well.
    """
    total: Cooccurrences = sum(runs, Counter())
    presence = Counter(pair for run in runs for pair in run)
    forward, backward = (
        _likeliest(total),
        _likeliest(Counter({p[::-1]: n for p, n in total.items()})),
    )
    mutual = [(a, b) for a, b in forward.items() if backward[b] == a]
    in_line = {k: sum(_less(a, k) == b for a, b in mutual) for k in (0, 1, -1)}
    shift = max(in_line, key=in_line.__getitem__)
    are_numbers = in_line[shift] >= max(UNDECLARED.least_in_line, len(mutual) / 2)
    least = len(runs) / 2 if are_numbers else min(2, len(runs))
    shift *= are_numbers
    usual = {pair for pair, count in presence.items() if count >= least}
    usual = usual & right if are_numbers else usual
    markers = {a: b for a, b in forward.items() if b != _less(a, shift) and (a, b) in usual}
    partial = Codes(shift, markers)
    merged = {
        b: partial.yours(a)
        for b, a in backward.items()
        if partial.yours(a) != b and (a, b) in usual
    }
    return Codes(shift, markers, merged)


def _likeliest(counts: Cooccurrences) -> dict[Value, Value]:
    met: defaultdict[Value, list[tuple[int, bool, Value]]] = defaultdict(list)
    for (one, other), count in counts.items():
        met[one].append((count, one == other, other))
    return {one: max(others, key=lambda each: each[:2])[2] for one, others in met.items()}


def _less(value: Value, shift: int) -> Value:
    if shift and type(value) is tuple:
        return tuple(_less(part, shift) for part in value)
    return value - shift if type(value) is int else value
