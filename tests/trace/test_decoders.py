"""Each way to hold a thing gives the same slots."""

import pytest

from gridviz.trace.decoders import Axes, BoardSize, IndexTable, PlacedRecords, Table

SIZES = {(1, 2): 7, (2, 1): 4}


@pytest.mark.parametrize(
    ("decoder", "values"),
    [
        (Table((), Axes(0, False)), [((0, 7), (4, 0))]),
        (Table((), Axes(0, True)), [((0, 4), (7, 0))]),
        (Table((), Axes(1, False)), [((9, 9, 9), (9, 0, 7), (9, 4, 0))]),
        (Table((), Axes(0, False)), [(0, 7, 4, 0)]),
        (Table((), Axes(0, False), 1), [{(0, 1): (3, 7), (1, 0): (3, 4)}]),
        (Table((), Axes(1, False), 1), [{"1 2": (3, 7), "2 1": (3, 4)}]),
        (IndexTable((), Axes(0, False), 0, 1), [((0, 2), (1, 0)), (0, (3, 4), (3, 7))]),
        (IndexTable((), Axes(0, False), -1, 1), [((-1, 1), (0, -1)), ((3, 4), (3, 7))]),
        (PlacedRecords((), Axes(1, False), 0, 3), [((1, 2, 3, 7), (2, 1, 3, 4))]),
    ],
)
def test_sizes_on_a_board(decoder, values):
    slots = decoder.decode(values, BoardSize(2, 2, 1))
    assert {cell: size for cell, size in slots.items() if size} == SIZES


def test_what_is_not_of_the_form_gives_nothing():
    assert Table((), Axes(0, False)).decode([(1, 2, 3)], BoardSize(2, 2, 1)) is None
