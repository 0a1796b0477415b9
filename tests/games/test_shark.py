"""Baby Shark: its rules, its generator, its mistakes and its picture."""

import re
from collections import Counter
from itertools import pairwise

import pytest
from rich.cells import cell_len

from gridviz import CaseError, games
from gridviz.core.grid import one_based, towards
from gridviz.core.language import speaking
from gridviz.games import shark
from gridviz.games.shark import art
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.plugin.pictures import SIZES, THEMES, characters
from gridviz.problems.mistakes import mistaken_rules
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text
from gridviz.render.tiles import tile
from gridviz.view.rules import RulesView
from tests.support.paths import ROOT
from tests.support.problems import some
from tests.support.screens import COLOUR, MONO
from tests.support.tiles import (
    every_step,
    has_ink,
    numbers_in,
    text_of,
)

GAME = games.find("shark")


def example(number):
    return shark.parse((ROOT / "examples" / f"shark{number}.txt").read_text())


def board(rows):
    return shark.parse(f"{len(rows.split())} {' '.join(rows.replace(' ', ''))}")


def naive(rows):
    """Each meal's cell, ties, time and size. Distances are relaxed until they settle."""
    sea = {(r, c): n for r, row in enumerate(rows, 1) for c, n in enumerate(row, 1)}
    [at] = [cell for cell in sea if sea[cell] == 9]
    sea[at], size, hunger, time = 0, 2, 2, 0
    while True:
        far, before = {at: 0}, None
        while far != before:
            before = dict(far)
            for (r, c), n in sea.items():
                near = [
                    far[x] for x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if x in far
                ]
                if near and n <= size and (r, c) != at:
                    far[r, c] = min(near) + 1
        food = sorted((far[cell], cell) for cell in far if 0 < sea[cell] < size)
        if not food:
            return
        least, at = food[0]
        sea[at], time, hunger = 0, time + least, hunger - 1
        if not hunger:
            size = hunger = size + 1
        yield at, tuple(cell for moves, cell in food[1:] if moves == least), time, size


@pytest.mark.parametrize(
    ("rows", "eaten", "answer"),
    [
        pytest.param("90 00", [], 0, id="no fish"),
        pytest.param("92 20", [], 0, id="equal fish are no food"),
        pytest.param("921 333 000", [(1, 3)], 2, id="equal fish are crossed"),
        pytest.param("931 030 000", [(1, 3)], 6, id="bigger fish are gone round"),
        pytest.param("93 31", [], 0, id="cut off"),
        pytest.param("100 000 019", [(3, 2), (1, 1)], 4, id="near before top"),
        pytest.param("000 091 010", [(2, 3), (3, 2)], 3, id="top before left"),
        pytest.param("191 000 000", [(1, 1), (1, 3)], 3, id="left, then back over the start"),
        pytest.param("911 032 033", [(1, 2), (1, 3), (2, 3)], 3, id="the count starts again"),
    ],
)
def test_a_rule(rows, eaten, answer):
    _, *meals, last = shark.frames(board(rows))
    assert ([frame.shark for frame in meals], last.answer) == (eaten, answer)


def test_it_agrees_with_a_naive_shark_on_every_meal_and_its_routes_can_be_swum():
    for case in some("shark", 100):
        *frames, last = shark.frames(case.parsed)
        meals = [(f.shark, f.events[0].tied, f.seconds, f.shark_size) for f in frames[1:]]
        assert meals == list(naive(case.parsed.board))
        assert last.answer == frames[-1].seconds
        for before, after in pairwise(frames):
            route = after.events[0].route
            assert (route[0], route[-1]) == (before.shark, after.shark)
            assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(route))
            assert all(before.board[r - 1][c - 1] <= before.shark_size for r, c in route)


def test_the_generator_reaches_a_shark_that_outgrows_9_and_every_other_situation():
    seen = Counter(rule for case in some("shark", 300) for rule in case.expected.rules)
    assert seen["outgrew-9"] >= 6
    assert min(seen[rule] for rule in GAME.problem.rule_words()) >= 6


def test_the_marker_is_only_eaten_from_size_10():
    wrong = [
        m
        for m in mistaken_rules(GAME.problem.known_mistakes(), 1)
        if m.mistakes[0].id == "eats-own-marker"
    ]
    for model in wrong:
        exposing = [p for p in some("shark", 300) if model.answer(p.parsed) != p.expected.answer]
        assert exposing and all("outgrew-9" in case.expected.rules for case in exposing)
    assert wrong


@pytest.mark.parametrize(("rows", "count"), [("00 01", 0), ("99 00", 2)])
def test_there_is_one_shark(rows, count):
    with pytest.raises(CaseError, match=f"exactly one 9 .* has {count}"):
        board(rows)


def test_a_fish_of_7_plays_with_a_warning():
    [warning] = (case := board("97 10")).broken_limits()
    assert "7 or 8" in warning and shark.answer(case) == 1


@pytest.mark.parametrize("language", ["en", "ko"])
def test_sentences_fit_two_lines(language):
    with speaking(language):
        for frame in (frame for n in (1, 2, 3, 4) for frame in shark.frames(example(n))):
            assert cell_len(GAME.narrate(frame, one_based)) < 140


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.depth)
@pytest.mark.parametrize("size", SIZES[:2], ids=str)
def test_each_fish_is_drawn_with_its_size_and_what_it_is_to_the_shark(size, theme):
    for number in (1, 3):
        for frame, tiles, _ in every_step(RulesView(GAME, example(number), ""), size, theme):
            assert numbers_in(tiles.pop(frame.shark)) == [frame.shark_size]
            for (r, c), drawn in tiles.items():
                fish = frame.board[r - 1][c - 1]
                sizes = re.findall(r"\d+(?![s\d])", text_of(drawn))  # `4s` is a time.
                assert sizes == [str(fish)] * bool(fish)
                kinds = (
                    ("pale", "~", fish == frame.shark_size),
                    ("danger", "#", fish > frame.shark_size),
                )
                for ink, glyph, is_so in kinds if fish else ():
                    assert has_ink(drawn, ink, theme) or not theme.coloured or not is_so
                    assert (glyph in text_of(drawn)) == (is_so and not theme.coloured)


def test_the_route_is_a_line_and_the_shark_faces_along_it():
    replay = RulesView(GAME, example(1), "")
    for frame, tiles, _ in list(every_step(replay, SIZES[0], MONO))[1:-1]:
        route = frame.events[0].route
        ways = {cell: towards(cell, after) for cell, after in pairwise(route)}
        for cell, way in [*ways.items(), (route[-1], ways[route[-2]])][1:]:
            assert MONO.arrow(way) in text_of(tiles[cell])
        assert f"{len(route) - 1}s" in text_of(tiles[route[0]])
        assert {cell for cell in tiles if set("=+o") & set(text_of(tiles[cell]))} <= {*route}


def test_the_shark_and_the_fish_take_more_room_as_they_are_bigger():
    def pixels(figure):
        lines = characters(tile("water", False, figure, Size(15, 5), COLOUR))
        water = COLOUR.style(on="water").bgcolor
        return sum(style.bgcolor != water for line in lines for _, style in line)

    fish = RulesView(GAME, board("912 345 600"), "").scene(0).sprites
    areas = [pixels(fish[cell]) for cell in ((1, 2), (2, 1), (3, 1))]
    assert areas == sorted(set(areas))
    assert pixels(art.shark(2, "right")) < pixels(art.shark(6, "right"))


def test_the_panel_says_why_each_tied_fish_lost_and_at_what_size():
    replay = RulesView(GAME, example(4), "")
    tie, grown = (plain_text(draw(State(n), replay, SIZES[0], THEMES[0])[1]) for n in (1, 2))
    assert all(text in tie for text in ("(1,2) eaten", "(1,4) further right", "(5,2) lower"))
    assert "Nearest at size 2: 2 s" in grown
