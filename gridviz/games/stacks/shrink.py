"""Simpler cases that may still show the same fault."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, product

from gridviz.core.cuts import closed_up, spans, without
from gridviz.core.grid import Cell, Heading, ahead, all_cells
from gridviz.games.stacks.rules import MIN_SIZE, Case, Colour, Stacks, Start

_MOST_RESTARTS = 12


def bulk(case: Case) -> tuple[int, ...]:
    return case.size, len(case.pieces), len(_coloured(case))


def simpler(case: Case) -> Iterator[Case]:
    yield from _restarted(case)
    yield from (replace(case, pieces=without(case.pieces, s)) for s in spans(len(case.pieces)))
    for width in range(case.size - MIN_SIZE, 0, -1):
        yield from _cropped(case, width)
    coloured = _coloured(case)
    for span in spans(len(coloured)):
        yield _painted(case, coloured[span.start : span.stop], "white")
    yield from _nudged(case)


def _coloured(case: Case) -> list[Cell]:
    cells = all_cells(case.size, case.size)
    return [(row, column) for row, column in cells if case.colours[row - 1][column - 1] != "white"]


def _restarted(case: Case) -> list[Case]:
    """The game taken up at a later turn, where no piece is on another. The latest come first."""
    game, later = Stacks(case), []
    while game.advance() and game.answer is None and game.repeat is None:
        if game.piece == len(game.cells) == len(game.stacks):
            later.append(tuple(map(Start, game.cells.values(), game.headings)))
    stride = 1 + len(later) // _MOST_RESTARTS
    return [replace(case, pieces=pieces) for pieces in later[::-stride]]


def _cropped(case: Case, width: int) -> Iterator[Case]:
    """A band of rows and a band of columns cut out."""
    starts = range(case.size - width + 1)
    for rows, columns in product([range(start, start + width) for start in starts], repeat=2):
        colours = tuple(without(row, columns) for row in without(case.colours, rows))
        pieces = tuple(
            Start((closed_up(row - 1, rows) + 1, closed_up(column - 1, columns) + 1), heading)
            for (row, column), heading in case.pieces
            if row - 1 not in rows and column - 1 not in columns
        )
        yield Case(colours, pieces)


def _painted(case: Case, cells: Iterable[Cell], colour: Colour) -> Case:
    colours = list(map(list, case.colours))
    for row, column in cells:
        colours[row - 1][column - 1] = colour
    return replace(case, colours=tuple(map(tuple, colours)))


def _nudged(case: Case) -> Iterator[Case]:
    """One piece turned, moved or renumbered."""
    for index, (cell, heading) in enumerate(case.pieces):
        before, after = case.pieces[:index], case.pieces[index + 1 :]
        for way in Heading:
            yield replace(case, pieces=(*before, Start(cell, way), *after))
            yield replace(case, pieces=(*before, Start(ahead(cell, way), heading), *after))
    for first, second in combinations(range(len(case.pieces)), 2):
        pieces = list(case.pieces)
        pieces[first], pieces[second] = pieces[second], pieces[first]
        yield replace(case, pieces=tuple(pieces))
