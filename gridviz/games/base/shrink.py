"""Simpler cases, derived from an input's format. They need not be valid: the judge checks that."""

from collections.abc import Iterator
from math import prod
from typing import Any, TypeVar

from gridviz.core.cuts import spans, without
from gridviz.core.format import Input, Line, Lines, Matrix
from gridviz.core.items import Item, Values

C = TypeVar("C", bound=Input)


def bulk(case: Input) -> tuple[int, ...]:
    """The board's area, the lists' lengths, the items that could be simpler, and by how much."""
    values = case.values()
    bulks = [item.bulk(value) for part in case.format for item, value, _ in part.entries(values)]
    listed = sum(len(values[part.name]) for part in case.format if isinstance(part, Lines))
    area = prod(values[name] for name in case.dimension_names())
    return area, listed, sum(map(bool, bulks)), sum(bulks)


def simpler(case: C) -> Iterator[C]:
    """The boldest cuts first."""
    values = case.values()
    for change in (_smaller_numbers, _shorter_lists, _smaller_boards, _blanked, _simpler_items):
        for changed in change(case, values):
            yield case.of({**values, **changed})


def _smaller_numbers(case: Input, values: Values) -> Iterator[Values]:
    implied = {name for part in case.format for name in part.sizes(values)}
    for part in case.format:
        for name, item in part.items.items() if isinstance(part, Line) else ():
            if name not in implied:
                yield from ({name: other} for other in item.simpler(values[name]))


def _shorter_lists(case: Input, values: Values) -> Iterator[Values]:
    for part in case.format:
        if isinstance(part, Lines) and isinstance(part.count, str):
            items = values[part.name]
            yield from ({part.name: without(items, span)} for span in spans(len(items)))


def _smaller_boards(case: Input, values: Values) -> Iterator[Values]:
    for size in case.dimension_names():
        for span in spans(values[size]):
            if len(span) < values[size]:
                yield _cut(case, values, size, span)


def _cut(case: Input, values: Values, size: str, span: range) -> Values:
    """A band of rows or of columns, or of both on a square board."""
    changed: dict[str, Any] = {size: values[size] - len(span)}
    lines = range(span.start + 1, span.stop + 1)
    for part in case.format:
        if isinstance(part, Line):
            items = (pair for pair in part.items.items() if pair[1].dimensions())
            changed |= {name: item.cut(values[name], size, lines) for name, item in items}
        elif isinstance(part, Lines):
            changed[part.name] = tuple(part.item.cut(v, size, lines) for v in values[part.name])
        elif isinstance(part, Matrix):
            rows = without(values[part.name], span) if part.rows == size else values[part.name]
            changed[part.name] = tuple(
                without(r, span) if part.columns == size else r for r in rows
            )
    return changed


def _blanked(case: Input, values: Values) -> Iterator[Values]:
    """Runs of a matrix's cells set to their simplest."""
    for part in case.format:
        if isinstance(part, Matrix):
            flat = [value for row in values[part.name] for value in row]
            simplest = [next(part.item.simpler(value), value) for value in flat]
            full = [index for index, value in enumerate(flat) if value != simplest[index]]
            for span in spans(len(full)):
                changed = list(flat)
                for index in full[span.start : span.stop]:
                    changed[index] = simplest[index]
                yield {part.name: _in_rows(changed, values[part.columns])}


def _simpler_items(case: Input, values: Values) -> Iterator[Values]:
    for part in case.format:
        if isinstance(part, Lines):
            for new in _one_simpler(part.item, values[part.name]):
                yield {part.name: tuple(new)}
        elif isinstance(part, Matrix):
            flat = [value for row in values[part.name] for value in row]
            for new in _one_simpler(part.item, flat):
                yield {part.name: _in_rows(new, values[part.columns])}


def _one_simpler(item: Item, values: list[Any]) -> Iterator[list[Any]]:
    for index, value in enumerate(values):
        yield from ([*values[:index], other, *values[index + 1 :]] for other in item.simpler(value))


def _in_rows(flat: list[Any], columns: int) -> tuple[tuple[Any, ...], ...]:
    return tuple(tuple(flat[start : start + columns]) for start in range(0, len(flat), columns))
