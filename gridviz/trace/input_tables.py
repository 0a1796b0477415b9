"""Tells a table that only stores the lines of the input from a board."""

from collections.abc import Sequence

from gridviz.languages.facts import VariablePath
from gridviz.trace.programs import RecordedTrace
from gridviz.trace.values import Value, leaves

_BLANKS = ("0", "None", "")


def stores_input(path: VariablePath, traces: Sequence[RecordedTrace]) -> bool:
    """Whether in every run, all that a variable does is to gain rows that are input lines."""
    for trace in traces:
        lines = [line.split() for line in trace.trial.case.text.splitlines()]
        # The first number of a line may have gone into the row's index.
        later = {_words(line[first:]) for line in lines for first in (0, 1)}
        later |= {tuple(sorted(set(each))) for each in later}
        for moment in reversed(trace.moments[: trace.last + 1]):
            table = trace.values.at(moment, path) or ()
            if not isinstance(table, tuple | dict):
                return False
            rows = set(map(_row, table.values() if isinstance(table, dict) else table)) - {()}
            if not rows <= later:
                return False
            later = rows
    return True


def _row(row: Value) -> tuple[str, ...]:
    """A set has lost the order of its line."""
    return tuple(sorted(_words(list(row)))) if isinstance(row, dict) else _words(leaves(row))


def _words(values: Sequence[Value]) -> tuple[str, ...]:
    return tuple(word for word in map(str, values) if word not in _BLANKS)
