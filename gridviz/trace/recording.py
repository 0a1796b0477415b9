"""One run of a program: its lines in order, and what its variables held when."""

import json
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from gridviz.core.lens import Lens
from gridviz.core.values import Box, Value, is_box
from gridviz.judge.problems import Trial

Source = tuple[str, ...]
"""A variable's `function:name`; or two of them, which are read as one."""

_PRINTED_LINE = re.compile(r"^[^\n@]{0,40}@(.*)", re.MULTILINE)
_MOST_PRINTED = 20_000


@dataclass(frozen=True)
class History:
    times: Sequence[int]
    """The index of the line before which each value was first seen."""
    values: Sequence[Value]

    def at(self, time: int) -> Value:
        index = bisect_right(self.times, time)
        return self.values[index - 1] if index else None


@dataclass(frozen=True, eq=False)
class Recording:
    trial: Trial
    lines: Sequence[int]
    """A line as it starts; or, negated, as it goes on after a call."""
    variables: Mapping[str, History]
    complete: bool = True
    printed: int = -1
    """When it last printed."""
    _histories: dict[Source, History] = field(default_factory=dict)

    @property
    def end(self) -> int:
        """When it had finished playing."""
        outcome = self.trial.outcome
        answered = self.complete and outcome.fault is None and outcome.answer is not None
        return self.printed if answered and self.printed >= 0 else len(self.lines)

    @cached_property
    def visits(self) -> dict[int, list[int]]:
        """When each line started."""
        visits: dict[int, list[int]] = {}
        for time, line in enumerate(self.lines):
            if line > 0:
                visits.setdefault(line, []).append(time)
        return visits

    def history(self, source: Source) -> History:
        if source not in self._histories:
            first, *second = [self.variables.get(name, History((), ())) for name in source]
            self._histories[source] = _joined(first, *second) if second else first
        return self._histories[source]


def name_of(source: Source) -> str:
    return ", ".join(variable.partition(":")[2] for variable in source)


def from_tracer(trial: Trial, data: bytes) -> Recording | None:
    try:
        record = json.loads(data)
    except ValueError:
        return None
    boxes: list[Box] = []

    def thaw(values: list[Any]) -> tuple[Value, ...]:
        return tuple([boxes[value[0]] if type(value) is list else value for value in values])

    for kind, items, keys, serial in record["table"]:
        boxes.append(Box(kind, thaw(items), None if keys is None else thaw(keys), serial))
    variables = {
        name: History(log[::2], thaw(log[1::2])) for name, log in record["variables"].items()
    }
    return Recording(trial, record["lines"], variables, record["complete"], record["printed"])


def from_prints(lens: Lens, trial: Trial, stderr: bytes) -> Recording | None:
    """Each line with an `@` is a step. Only the numbers after it count."""
    lines = _PRINTED_LINE.findall(stderr.decode(errors="replace"))[:_MOST_PRINTED]
    steps = [lens.printed([int(n) for n in re.findall(r"-?\d{1,9}", line)]) for line in lines]
    names = dict.fromkeys(name for step in steps for name in step)
    times = range(1, len(steps) + 1)
    variables = {f":{name}": History(times, [step.get(name) for step in steps]) for name in names}
    # Line 2 stands for all that comes before the first print, which is line 1.
    return Recording(trial, [2] + [1] * len(steps), variables) if steps else None


def _joined(first: History, second: History) -> History:
    times = sorted({*first.times, *second.times})
    return History(times, [_join(first.at(time), second.at(time)) for time in times])


@cache
def _join(first: Value, second: Value) -> Box:
    """Parallel lists become a list of pairs."""
    if is_box(first) and is_box(second):
        pairs = zip(first.items, second.items, strict=False)
        return Box("list", tuple(Box("tuple", pair) for pair in pairs))
    return Box("joined" if is_box(first) else "tuple", (first, second))
