"""The variables worth reading, and the pairs of them that may belong together."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product

from gridviz.core.values import Box, Value, is_box
from gridviz.trace.recording import Recording, Source

Samples = dict[Source, list[Value]]
"""A few values of each, from well into a game."""


def sample(recordings: Sequence[Recording]) -> Samples:
    names = _without_aliases(recordings)
    samples: Samples = {(name,): _values(recordings, (name,)) for name in names}
    changing = [name for name in names if sum(_changes_in_play(r, name) for r in recordings) > 1]
    pairs = _pairs(recordings, changing, samples)
    return samples | {pair: _values(recordings, pair) for pair in pairs}


def _changes_in_play(recording: Recording, name: str) -> bool:
    times = recording.history((name,)).times
    return len(times) > 1 and times[-1] > len(recording.lines) * 2 / 3


def _without_aliases(recordings: Sequence[Recording]) -> list[str]:
    """One object goes by a name in each function that it is passed to. The oldest is kept."""
    kept: dict[object, str] = {}
    for name in dict.fromkeys(name for each in recordings for name in each.variables):
        histories = [each.history((name,)) for each in recordings]
        changes = max(len(history.times) for history in histories)
        is_object = all(is_box(value) for history in histories for value in history.values[-1:])
        # A constant's aliases appear at different times, but changes are seen by all at once.
        latest = tuple((*(h.times[-1:] if changes > 4 else ()), *h.values[-1:]) for h in histories)
        kept.setdefault(latest if is_object else name, name)
    return list(kept.values())


def _values(recordings: Sequence[Recording], source: Source) -> list[Value]:
    histories = [each.history(source).values for each in (*recordings[:2], recordings[-1])]
    return [values[len(values) * n // 4 - 1] for values in histories if values for n in (3, 4)]


def _pairs(recordings: Sequence[Recording], names: list[str], samples: Samples) -> Iterator[Source]:
    """Numbers first set near each other, parallel lists, and a growing list with a number."""

    def lists_of(width: int) -> list[str]:
        def fits(boxes: list[Box]) -> bool:
            return bool(boxes) and all(len(b.leaves) == width * len(b.items) for b in boxes)

        return [name for name in names if fits(list(filter(is_box, samples[name,])))]

    def only_grows(name: str) -> bool:
        histories = (filter(is_box, each.history((name,)).values) for each in recordings)
        return all(len(a.items) < len(b.items) for boxes in histories for a, b in pairwise(boxes))

    numbers = [name for name in names if all(type(value) is int for value in samples[name,])]
    yield from (pair for gap in (1, 2) for pair in zip(numbers, numbers[gap:], strict=False))
    yield from combinations(lists_of(1)[:8], 2)
    yield from product([name for name in lists_of(2) if only_grows(name)][:2], numbers)
