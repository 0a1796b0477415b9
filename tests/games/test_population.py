"""Population Movement: its rules, its promises, its generator and its picture."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from rich.cells import cell_len

from gridviz import CaseError
from gridviz.core.grid import one_based
from gridviz.core.language import speaking
from gridviz.games import population
from gridviz.games.population.cases import PROBLEM, relay
from gridviz.games.population.mistakes import MeanTooEarly
from gridviz.games.population.rules import Case, sides
from gridviz.plugin.pictures import THEMES
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text
from tests.support.paths import ROOT
from tests.support.problems import some, some_cases
from tests.support.screens import COLOUR, showpiece
from tests.support.tiles import (
    every_step,
    numbers_in,
)


def naive(case):
    """The board after each day that has a link. Names spread along links until none changes."""
    n, board = len(case.people), case.people
    cells = list(product(range(n), repeat=2))
    borders = [((r, c), b) for r, c in cells for b in ((r + 1, c), (r, c + 1)) if max(b) < n]
    while True:
        old = {(r, c): board[r][c] for r, c in cells}
        links = [(a, b) for a, b in borders if case.low <= abs(old[a] - old[b]) <= case.high]
        if not links:
            return
        names = {cell: cell for cell in cells}
        while any(names[a] != names[b] for a, b in links):
            for a, b in links:
                names[a] = names[b] = min(names[a], names[b])
        sums, counts = Counter(), Counter(names.values())
        for cell in cells:
            sums[names[cell]] += old[cell]
        means = {cell: sums[name] // counts[name] for cell, name in names.items()}
        yield (board := tuple(tuple(means[r, c] for c in range(n)) for r in range(n)))


@pytest.mark.parametrize(
    ("text", "people", "answer"),
    [
        pytest.param("1 1 1 7", "7", 0, id="one cell"),
        pytest.param("2 4 6 0 4 50 90", "2 2 50 90", 1, id="exactly L"),
        pytest.param("2 4 6 0 6 50 90", "3 3 50 90", 1, id="exactly R"),
        pytest.param("2 4 6 0 3 50 57", "0 3 50 57", 0, id="just outside"),
        pytest.param("2 4 6 0 50 90 5", "0 50 90 5", 0, id="no diagonals"),
        pytest.param("2 4 6 2 7 50 90", "4 4 50 90", 1, id="rounded down"),
        pytest.param("2 4 6 0 4 50 54", "2 2 52 52", 1, id="two groups, one day"),
        pytest.param("2 4 4 0 4 12 8", "6 6 6 6", 1, id="by way of others"),
        pytest.param("2 2 2 0 2 9 3", "1 2 9 2", 2, id="a new link waits a day"),
    ],
)
def test_a_rule(text, people, answer):
    *_, last = population.frames(population.parse(text))
    assert (" ".join(str(n) for row in last.people for n in row), last.answer) == (people, answer)


def test_every_day_agrees_with_a_naive_implementation():
    for case in [*some_cases("population"), relay(6, Random(1))]:
        _, *moved, last = population.frames(case)
        assert [frame.people for frame in moved] == list(naive(case))
        assert last.answer == len(moved)


def test_a_mean_written_too_early_is_played_as_a_program_plays_it():
    source = (ROOT / "tests/programs/population.py").read_text()
    indented = source.replace("    for x, y in union:\n", "        for x, y in union:\n    ")
    program, printed = compile(indented, "indented", "exec"), []
    for case in (cases := some_cases("population")):
        exec(program, {"input": iter(str(case).splitlines()).__next__, "print": printed.append})
    assert printed == list(map(MeanTooEarly.solve, cases)) != list(map(population.answer, cases))


def test_a_game_that_never_settles_is_refused():
    with pytest.raises(CaseError, match="never settles"):
        population.parse("2 0 5 1 3 50 90")
    assert population.answer(population.parse("2 0 1 1 3 50 90")) == 0


def test_l_over_r_plays_with_a_warning():
    case = population.parse("2 5 4 0 4 5 9")
    [warning] = case.broken_limits()
    assert "L is greater than R" in warning and population.answer(case) == 0


def test_the_promise_of_2000_days_is_held_to_the_day():
    frames = population.frames(relay(45, Random(0)))
    over, within = (Case(20, 23, next(f for f in frames if f.step == s).people) for s in (23, 24))
    assert (population.answer(over), population.answer(within)) == (2001, 2000)
    [warning] = over.broken_limits()
    assert "2,000 days" in warning and not list(within.broken_limits())


def test_the_generator_reaches_what_chance_misses():
    seen = Counter(rule for case in some("population", 200) for rule in case.expected.rules)
    assert 0 < seen.pop("still") < 20
    assert len(seen) == len(PROBLEM.rule_words()) - 1 and min(seen.values()) > 30


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.depth)
def test_the_screen_has_each_number_before_and_after(theme):
    for frame, tiles, lines in every_step(showpiece("population"), Size(120, 30), theme):
        truth = {(r, c): [frame.people[r - 1][c - 1]] for r, c in sides(5)}
        for union in (event for event in frame.events if event.kind == "shared"):
            truth |= {
                c: [had, union.mean] for c, had in zip(union.cells, union.before, strict=True)
            }
            row = f"{one_based(union.cells[0])} {union.total} / {len(union.cells)} = {union.mean}"
            assert row in plain_text(lines)
        assert {cell: numbers_in(tile) for cell, tile in tiles.items()} == truth


def test_a_border_is_open_where_it_links_and_bright_round_a_union():
    replay, inks = (
        showpiece("population"),
        {COLOUR.style(on=ink).bgcolor: ink for ink in ("border", "steel")},
    )
    for frame, tiles, _ in list(every_step(replay, Size(80, 24), COLOUR))[1:]:
        morning = replay.timeline[frame.step - 1].people
        owners = {cell: n for n, e in enumerate(frame.events) for cell in getattr(e, "cells", ())}
        for (r, c), tile in tiles.items():
            right, below = tile[1][-1][1].bgcolor, tile[-1][4][1].color
            for (y, x), colour in (((r, c + 1), right), ((r + 1, c), below)):
                if (y, x) in tiles:
                    is_open = 7 <= abs(morning[r - 1][c - 1] - morning[y - 1][x - 1]) <= 17
                    is_outline = owners.get((r, c)) != owners.get((y, x))
                    assert inks.get(colour) == (
                        "steel" if is_outline else None if is_open else "border"
                    )


@pytest.mark.parametrize("language", ["en", "ko"])
def test_sentences_fit_two_lines(language):
    with speaking(language):
        for frame in (
            frame for case in some_cases("population") for frame in population.frames(case)
        ):
            assert cell_len(population.GAME.narrate(frame, one_based)) <= 145
