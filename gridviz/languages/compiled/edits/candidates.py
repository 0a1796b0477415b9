"""Every edit of a program in C, C++ or Java that is worth trying, the cheapest first."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from operator import attrgetter, eq
from typing import NamedTuple

from gridviz.blame.blame import Edit
from gridviz.languages.compiled.edits.changes import changes
from gridviz.languages.compiled.edits.gaps import (
    CompiledGap,
    CompiledGuesser,
    gaps,
    is_empty,
    moves,
)
from gridviz.languages.compiled.edits.source import CompiledSource
from gridviz.languages.compiled.edits.splices import Parts, spliced
from gridviz.languages.compiled.edits.syntax import SourceSpan
from gridviz.repair.candidates import doubts
from gridviz.repair.likeness import names_same_cell

_MOVE_COST = 1.5


class Variant(NamedTuple):
    """A candidate, with the parts of the text that it replaces."""

    cost: float
    edit: Edit
    parts: Parts
    also: Edit | None = None
    """Where a statement is moved, the line that it is put next to."""


def candidates(
    source: CompiledSource, suspects: Sequence[int], is_over: Callable[[], bool] = lambda: False
) -> Iterator[Variant]:
    """The cheapest first, each once."""
    inner = (n for n in source.nodes if n.above.kind not in ("members", "function") and n.parent)
    doubt = doubts(suspects, ((n.line, n.above.line) for n in inner if n.above.parent))

    def changed() -> Iterator[Variant]:
        for node in takewhile(lambda _: not is_over(), source.nodes):
            for cost, parts in changes(source, node):
                if edit := _edit(source, parts):
                    yield Variant(cost + doubt(edit.line), edit, parts)

    def filled(gap: CompiledGap) -> Iterator[Variant]:
        lines = sorted(_beside(gap), key=doubt)
        for cost, text in () if is_over() else guesser.at(gap):
            if is_empty(gap.block):
                parts = ((gap.block.span, text),)
                if edit := _edit(source, parts):
                    yield Variant(cost + doubt(edit.line), edit, parts)
                continue
            akin = (n for n in lines if names_same_cell(text, source.lines[n - 1].strip()))
            edit = _inserted(source, gap, next(akin, lines[0]), text)
            yield Variant(cost + doubt(lines[0]), edit, ((SourceSpan(gap.place, gap.place), text),))

    def moved() -> Iterator[Variant]:
        for statement, gap in moves(source):
            place = SourceSpan(gap.place, gap.place)
            if edit := _edit(source, ((statement.span, ""),)):
                also = _inserted(source, gap, _beside(gap)[0], statement.text)
                parts = (place, statement.text), (statement.span, "")
                if also.line != edit.line:
                    cost = _MOVE_COST + min(doubt(edit.line), doubt(also.line))
                    yield Variant(cost, edit, parts, also)

    guesser, seen, by_cost = CompiledGuesser(source), set(), attrgetter("cost")
    ordered = sorted([*changed(), *moved()], key=by_cost)
    for variant in heapq.merge(ordered, *map(filled, gaps(source)), key=by_cost):
        if (variant.edit, variant.also) not in seen:
            seen.add((variant.edit, variant.also))
            yield variant


def _edit(source: CompiledSource, parts: Parts) -> Edit | None:
    """None if they change nothing, or more than one line."""
    parts = tuple(_trimmed(source, *part) for part in parts)
    changed = [(at, text) for at, text in parts if text or at.start < at.end]
    if not changed:
        return None
    line = source.line_at(changed[0][0].start)
    if any("\n" in text or at.start < line.start or at.end > line.end for at, text in changed):
        return None
    return Edit(source.text.count("\n", 0, line.start) + 1, spliced(source.text, line, changed))


def _trimmed(source: CompiledSource, at: SourceSpan, new: str) -> tuple[SourceSpan, str]:
    """Without what stays the same at either end."""
    old = source.text[at.start : at.end]
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    return SourceSpan(at.start + head, at.end - tail), new[head : len(new) - tail]


def _shared(one: str, other: str) -> int:
    """How many characters at their start."""
    return sum(takewhile(bool, map(eq, one, other)))


def _beside(gap: CompiledGap) -> list[int]:
    """The lines next to a gap. A brace is no line to point at, if there is another."""
    if gap.after is None:
        return [gap.line]
    is_simple = gap.before is not None and gap.before.line == gap.line
    return [gap.line, gap.after.line] if is_simple else [gap.after.line]


def _inserted(source: CompiledSource, gap: CompiledGap, line: int, statement: str) -> Edit:
    """On a line of its own, even where the gap is in the middle of one."""
    old, neighbour = source.lines[line - 1], gap.after or gap.before
    model = source.lines[(neighbour or gap.block).line - 1]
    indent = model.removesuffix(model.lstrip()) + "    " * (neighbour is None)
    place = gap.after.span.start if gap.after and line != gap.line else gap.place
    column = place - source.line_at(place).start
    head, tail = old[:column], old[column:]
    if not head.strip():
        return Edit(line, f"{indent}{statement}\n{old}")
    if not tail.strip() or tail.lstrip().startswith("//"):
        return Edit(line, f"{old}\n{indent}{statement}")
    return Edit(line, f"{head}\n{indent}{statement}{tail}")
