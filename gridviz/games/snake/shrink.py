"""Simpler cases that may still show the same fault."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from gridviz.core.cuts import closed_up, spans, without
from gridviz.core.grid import Cell, Heading, ahead
from gridviz.games.snake.course import along, course_of
from gridviz.games.snake.rules import OTHER_SIDE, SIDES, Case, Turn


def bulk(case: Case) -> tuple[int, ...]:
    numbers = sum(map(sum, case.apples)) + sum(turn.second for turn in case.turns)
    return case.size, len(case.apples) + len(case.turns), numbers


def simpler(case: Case) -> Iterator[Case]:
    course = course_of(case)
    yield from (replace(case, apples=without(case.apples, s)) for s in spans(len(case.apples)))
    yield from (replace(case, turns=without(case.turns, s)) for s in spans(len(case.turns)))
    for span in spans(case.size - 1):
        lines = range(span.start + 2, span.stop + 2)
        yield _squeezed(case, course, lines, lines, case.size - len(lines))
        yield _resized(case, case.size - len(lines))
        yield _squeezed(case, course, lines, range(0), case.size)
        yield _squeezed(case, course, range(0), lines, case.size)
    for span in spans(len(course)):
        yield _hurried(case, course, range(span.start + 1, span.stop + 1))
    yield from _nudged(case)


def _resized(case: Case, size: int) -> Case:
    return Case(size, tuple(apple for apple in case.apples if max(apple) <= size), case.turns)


def _squeezed(case: Case, course: list[Cell], rows: range, columns: range, size: int) -> Case:
    """The case with some rows and columns cut out of the board, and out of the course."""

    def moved(cell: Cell) -> Cell:
        return closed_up(cell[0], rows), closed_up(cell[1], columns)

    shorter = [cell for cell, _ in groupby(map(moved, course))]
    return along(size, shorter, map(moved, case.apples))


def _hurried(case: Case, course: list[Cell], seconds: range) -> Case:
    """The case with some seconds cut out. Apples go where the head now is when it ate them."""
    turns = tuple(
        Turn(closed_up(second, seconds), side)
        for second, side in case.turns
        if second not in seconds
    )
    hurried = replace(case, turns=turns or (Turn(case.size, "right"),))
    cells = course_of(hurried)
    meals = {closed_up(course.index(apple), seconds) for apple in case.apples if apple in course}
    apples = dict.fromkeys(cells[meal] for meal in sorted(meals) if 0 < meal < len(cells))
    return replace(hurried, apples=tuple(apples))


def _nudged(case: Case) -> Iterator[Case]:
    """One turn or one apple changed a little, or the later turns replaced by a prompt one."""
    for index, (second, side) in enumerate(case.turns):
        before, after = case.turns[:index], case.turns[index + 1 :]
        yield replace(case, turns=(*before, Turn(second - 1, side), *after))
        yield replace(case, turns=(*before, Turn(second + 1, side), *after))
        yield replace(case, turns=(*before, Turn(second, OTHER_SIDE[side]), *after))
    for index, apple in enumerate(case.apples):
        others = without(case.apples, range(index, index + 1))
        yield from (replace(case, apples=(*others, ahead(apple, way))) for way in Heading)
    for kept in range(len(case.turns) + 1):
        before = case.turns[:kept]
        second = before[-1].second + 1 if before else 1
        yield from (replace(case, turns=(*before, Turn(second, side))) for side in SIDES)
