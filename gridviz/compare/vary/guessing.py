"""Finds the layouts that fit the samples, the simplest first.

A layout costs what it leaves unexplained: each value on a line of its own, each size that is a
constant. A number that turns out to be a size is paid back.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gridviz.compare.vary.layout import ONE, Block, Extent, Field, Layout, Line, value_of

_MOST_BLOCKS = 12
_MOST_FIELDS = 12
"""On one line. More are a list."""
_BEAM = 8
_MOST_SOURCES = 3
"""The samples that layouts are drawn from. All the samples then have their say."""
_DOUBT = 3
"""A layout that costs this much more than the best is no rival."""

_BLOCK, _VALUE, _CONSTANT, _REUSED, _COMPUTED, _UNCOUNTED, _SHAPELESS = 2, 1, 1, 1.5, 2, 4, 8
_SQUARE, _TRANSPOSED, _NUDGE = 0.3, 0.2, 0.01


class _Draft(NamedTuple):
    cost: float
    blocks: tuple[Block, ...]
    numbers: dict[Field, int]
    """Those that could be sizes."""


def guess_layouts(samples: Sequence[Sequence[Line]]) -> list[Layout]:
    """Those that fit as many samples as any does."""
    costs: dict[Layout, float] = {}
    for lines in sorted(samples, key=len, reverse=True)[:_MOST_SOURCES]:
        costs |= _layouts(lines)
    fitting = {layout: sum(bool(layout.read(lines)) for lines in samples) for layout in costs}
    most = max(fitting.values(), default=0)
    best = sorted((each for each in costs if fitting[each] == most > 0), key=costs.__getitem__)
    return [layout for layout in best if costs[layout] < costs[best[0]] + _DOUBT]


def _layouts(lines: Sequence[Line]) -> dict[Layout, float]:
    drafts = _drafts(lines)
    costs = {Layout(draft.blocks): draft.cost for draft in drafts[len(lines)]}
    if len(lines) > 2 and set(lines[-1]) <= {"0", "-1"}:
        ending = " ".join(lines[-1])
        for end in range(1, len(lines) - 1):
            for draft in drafts.get(end, ()):
                if len(lines[0]) == len(lines[-1]) and len(draft.blocks) > 1:
                    costs[Layout(draft.blocks, ending=ending)] = draft.cost + _BLOCK
    if len(lines) > 2 and len(lines[0]) == 1:
        for found in _drafts(lines[1:]).values():
            for draft in found:
                # Cases of one line each are records.
                if len(draft.blocks) > 1:
                    costs[Layout(draft.blocks, is_counted=True)] = draft.cost + _BLOCK + _VALUE / 2
    return {layout: cost for layout, cost in costs.items() if layout.read(lines)}


def _drafts(lines: Sequence[Line]) -> dict[int, list[_Draft]]:
    """The cheapest ways to lay out the first so many lines."""
    spaced = _runs([len(line) for line in lines])
    packed = _runs([len(line[0]) if len(line) == 1 else 0 for line in lines])
    drafts = defaultdict(list, {0: [_Draft(0, (), {})]})
    for at, line in enumerate(lines):
        if at not in drafts:
            continue
        drafts[at] = sorted(drafts[at], key=lambda draft: draft.cost)[:_BEAM]
        for draft in drafts[at]:
            if len(draft.blocks) == _MOST_BLOCKS:
                continue
            if len(line) <= _MOST_FIELDS:
                drafts[at + 1].append(_with_line(draft, line))
            for block, height in _tables(draft, line, spaced[at], packed[at], len(lines) - at):
                cost = draft.cost + _cost(block, draft.blocks)
                drafts[at + height].append(_Draft(cost, (*draft.blocks, block), draft.numbers))
    drafts[len(lines)] = sorted(drafts[len(lines)], key=lambda draft: draft.cost)[: 4 * _BEAM]
    return drafts


def _runs(widths: Sequence[int]) -> list[int]:
    """For each line, how many from there on are as wide."""
    runs = [1] * len(widths)
    for at in reversed(range(len(widths) - 1)):
        if widths[at] == widths[at + 1]:
            runs[at] += runs[at + 1]
    return runs


def _with_line(draft: _Draft, line: Line) -> _Draft:
    numbers = {
        Field(len(draft.blocks), column): value
        for column, value in enumerate(map(value_of, line))
        if isinstance(value, int) and value > 0
    }
    # Other things being equal, such lines come early.
    cost = draft.cost + _BLOCK + _VALUE * len(line) + _NUDGE * len(draft.blocks)
    block = Block("line", ONE, Extent(plus=len(line)))
    return _Draft(cost, (*draft.blocks, block), draft.numbers | numbers)


def _tables(
    draft: _Draft, line: Line, spaced: int, packed: int, left: int
) -> Iterator[tuple[Block, int]]:
    """Each block but a `line` that could start here, with its height."""
    # Sizes come first, or else just before what they measure.
    fields = list(draft.numbers)
    numbers = {field: draft.numbers[field] for field in fields[:5] + fields[-3:]}
    given = {Extent((field,)): number for field, number in numbers.items()}
    heights = given | {Extent((field,), -1): number - 1 for field, number in numbers.items()}
    for a, b in (*pairwise(numbers), *zip(numbers, numbers, strict=True)):
        heights[Extent((a, b))] = numbers[a] * numbers[b]

    def widths(width: int) -> list[Extent]:
        return [extent for extent, number in given.items() if number == width]

    for rows, height in (heights | {Extent(plus=spaced): spaced}).items():
        # Any line is a list of one, so that says nothing unless it is the last.
        if 1 < height <= spaced or (height == left == 1 and rows in given):
            yield from ((Block("grid", rows, each), height) for each in widths(len(line)))
            is_list = rows.factors and len(line) <= _MOST_FIELDS
            yield Block("records" if is_list else "grid", rows, Extent(plus=len(line))), height
        elif spaced < height <= left and rows in given:
            yield Block("text", rows, ONE), height
    for count in [*widths(len(line)), Extent(plus=len(line))]:
        if len(line) > (1 if count.factors else _MOST_FIELDS):
            yield Block("row", count, ONE), 1
    if len(line) == 1 and (width := len(line[0])) > 1:
        is_word = isinstance(value_of(line[0]), str) or width >= 8
        for rows, height in (heights | {Extent(plus=packed): packed}).items():
            if 1 < height <= packed or rows == ONE:
                for columns in widths(width) + [Extent(plus=width)] * is_word:
                    yield Block("grid", rows, columns, is_packed=True), height


def _cost(block: Block, before: Sequence[Block]) -> float:
    used = {field for each in before for field in each.rows.factors + each.columns.factors}
    rows, columns = block.rows, block.columns
    cost: float = _BLOCK + _SHAPELESS * (block.kind == "text") - _SQUARE * block.is_packed
    for field in dict.fromkeys(rows.factors + columns.factors):
        cost += (_REUSED if field in used else -_VALUE) + _NUDGE * field.column
    if not rows.factors:
        cost += _UNCOUNTED * (rows != ONE)
    elif rows.plus or len(rows.factors) > 1:
        cost += _COMPUTED
    if not columns.factors:
        return cost + _CONSTANT * (block.kind != "row")
    return cost + _SQUARE * (rows == columns) + _TRANSPOSED * (columns.factors < rows.factors)
