"""Guarantees about the columns of records, and the numbers on a line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import prod
from random import Random

from gridviz.compare.vary.guarantee import CHANCE, Guarantee, borne_out
from gridviz.compare.vary.layout import Case, Field
from gridviz.compare.vary.values import Domain

_LEAST_RUN = 3
"""Fewer values than this are in order too often by chance."""


@dataclass(frozen=True)
class Distinct:
    field: Field
    span: range
    may_grow: bool
    """Whether to go past the span for a long list, rather than repeat a value."""

    def holds(self, case: Case) -> bool:
        values = self.field.values(case)
        return len(set(values)) == len(values) or not self._applies(len(values))

    def keep(self, case: Case, rng: Random) -> None:
        if self._applies(count := len(case[self.field.block])):
            room = rng.choice((len(self.span), len(self.span), min(len(self.span), 2 * count)))
            span = range(self.span.start, self.span.start + max(count, room))
            self.field.put(case, rng.sample(span, count))

    def _applies(self, count: int) -> bool:
        return self.may_grow or count <= len(self.span)


@dataclass(frozen=True)
class Sorted:
    field: Field

    def holds(self, case: Case) -> bool:
        return all(a <= b for a, b in pairwise(self.field.numbers(case)))

    def keep(self, case: Case, rng: Random) -> None:
        self.field.put(case, sorted(self.field.numbers(case)))


@dataclass(frozen=True)
class AtMost:
    """In each record, or on a line, one number is no greater than another."""

    low: Field
    high: Field
    least: int

    def holds(self, case: Case) -> bool:
        return all(low <= high for low, high in self._pairs(case))

    def keep(self, case: Case, rng: Random) -> None:
        lows = [
            low if low <= high else rng.randint(min(self.least, high), high)
            for low, high in self._pairs(case)
        ]
        self.low.put(case, lows)

    def _pairs(self, case: Case) -> Iterator[tuple[int, int]]:
        return zip(self.low.numbers(case), self.high.numbers(case), strict=False)


def learn_column(field: Field, cases: Sequence[Case]) -> tuple[Domain, list[Guarantee]]:
    seen = [value for case in cases for value in field.values(case)] or [0]
    domain = Domain.of(seen)
    lists = {tuple(field.numbers(case)) for case in cases}
    if not is_numeric(field, cases) or max(map(len, lists)) < _LEAST_RUN:
        return domain, []
    span = range(min(map(int, seen)), max(map(int, seen)) + 1)
    if len(span) == 1:
        return domain, []
    kept: list[Guarantee] = [*borne_out([Sorted(field)], cases)]
    if all(len(set(each)) == len(each) for each in lists):
        chance = prod(1 - taken / len(span) for each in lists for taken in range(len(each)))
        if kept:  # Such as times, which could as well have begun sooner.
            span = range(min(span.start, 1), span.stop)
        is_sparse = len(span) > 2 * max(map(len, lists))
        kept.insert(0, Distinct(field, span, chance < CHANCE or (is_sparse and bool(kept))))
        domain = Domain(span, seen)
    return domain, kept


def learn_order(low: Field, high: Field, least: int, cases: Sequence[Case]) -> list[AtMost]:
    numeric = is_numeric(low, cases) and is_numeric(high, cases)
    return borne_out([AtMost(low, high, least)], cases) if numeric else []


def is_numeric(field: Field, cases: Sequence[Case]) -> bool:
    return all(isinstance(value, int) for case in cases for value in field.values(case))
