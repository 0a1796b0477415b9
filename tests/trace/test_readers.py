"""Each way to hold a thing gives the same slots."""

import pytest

from gridviz.trace import shapes
from gridviz.trace.offers import Variables, offered
from gridviz.trace.readers import Firsts, Heights, IndexTable, Members, PlacedRecords, Table
from gridviz.trace.slots import AS_WRITTEN, Axes, BoardLayout, BoardSize

SIZES = {(1, 2): 7, (2, 1): 4}
BOARD = BoardSize(rows=2, columns=2, pieces=1)
FROM_0, FROM_1 = BoardLayout(Axes(offset=1), BOARD), BoardLayout(Axes(offset=0), BOARD)
TRANSPOSED = BoardLayout(Axes(offset=1, swapped=True), BOARD)
WAYS = [
    (Table(), FROM_0, [((0, 7), (4, 0))]),
    (Table(), TRANSPOSED, [((0, 4), (7, 0))]),
    (Table(), FROM_1, [((9, 9, 9), (9, 0, 7), (9, 4, 0))]),
    (Table(), FROM_0, [(0, 7, 4, 0)]),
    (Table(), FROM_0, [{0: {1: 7}, 1: {0: 4}}]),
    (Table(leaf=1), FROM_0, [{(0, 1): (3, 7), (1, 0): (3, 4)}]),
    (Table(leaf=1), FROM_1, [{"1 2": (3, 7), "2 1": (3, 4)}]),
    (IndexTable(empty=0, leaf=1), FROM_0, [((0, 2), (1, 0)), (0, (3, 4, 1), (3, 7, 1))]),
    (IndexTable(empty=-1, leaf=1), FROM_0, [((-1, 1), (0, -1)), ((3, 4, 1), (3, 7, 1))]),
    (PlacedRecords(row_at=0, leaf=3), FROM_1, [((1, 2, 3, 7), (2, 1, 3, 4))]),
]


def filled(slots):
    return {cell: size for cell, size in (slots or {}).items() if size}


@pytest.mark.parametrize(("reader", "layout", "values"), WAYS)
def test_sizes_on_a_board(reader, layout, values):
    assert filled(reader.read(values, layout)) == SIZES


@pytest.mark.parametrize(("reader", "layout", "values"), WAYS)
def test_the_table_offers_a_reader_for_each_way(reader, layout, values):
    samples = {(number,): value for number, value in enumerate(values)}
    found = (
        each.reader.read([samples[path] for path in each.paths], layout)
        for each in offered(Variables(samples, ()), shapes.OCCUPANTS)
    )
    assert SIZES in map(filled, found)


@pytest.mark.parametrize(
    ("reader", "value", "slots"),
    [
        (Table(), ("ab\n", "c"), {(0, 0): "a", (0, 1): "b", (1, 0): "c"}),
        (Table(), (None, (5,)), {(1, 0): 5}),
        (Table(), {"3 4": 1}, {(3, 4): 1}),
        (Heights(), ((((1, "N"), (2, "E")), ()),), {(0, 0): 2, (0, 1): 0}),
        (Firsts(part=1), (((0, ((1, "N"), (2, "E"))),),), {(0, 0): (1, 2)}),
        (Members(row_at=1), (0, (9, 1, 2), (9, 3, 4)), {(1, 2): True, (3, 4): True}),
    ],
)
def test_with_no_rules_a_board_is_read_as_it_is_written(reader, value, slots):
    assert reader.read([value], AS_WRITTEN) == slots


@pytest.mark.parametrize("layout", [FROM_0, AS_WRITTEN])
@pytest.mark.parametrize("value", [(1, 2, 3), 5, "text", None, {"a": 1}])
def test_what_is_not_of_the_form_gives_nothing(value, layout):
    assert Table().read([value], layout) is None
