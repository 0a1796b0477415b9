"""King of Fishing: single rules, a naive second implementation, the generator and the picture."""

import re
from collections import Counter, defaultdict
from itertools import permutations
from pathlib import Path

import pytest

from gridviz import CaseError, games
from gridviz.core.grid import one_based
from gridviz.core.language import speaking
from gridviz.core.scene import Route, layers_of
from gridviz.games import fishing
from gridviz.player.state import State
from gridviz.plugin.pictures import SIZES, THEMES
from gridviz.problems.mistakes import mistaken_rules
from gridviz.render.lines import wrap
from gridviz.view.rules import RulesView
from tests.support.paths import example
from tests.support.problems import some, some_cases
from tests.support.screens import screen_text
from tests.support.tiles import (
    every_step,
    numbers_in,
    text_of,
)

GAME = games.find("fishing")
WAYS = {1: (-1, 0, 2), 2: (1, 0, 1), 3: (0, 1, 4), 4: (0, -1, 3)}
WORDS = {1: "up", 2: "down", 3: "right", 4: "left"}


def naive(text):
    """After each column: the total, the sharks, and the groups that met, in the input's order."""
    (rows, columns, _), *sharks = (list(map(int, line.split())) for line in text.splitlines())
    total = 0
    for column in range(1, columns + 1):
        if below := [shark for shark in sharks if shark[1] == column]:
            sharks.remove(min(below))
            total += min(below)[4]
        groups = defaultdict(list)
        for shark in sharks:
            r, c, s, d, z = shark
            origin = r, c
            for _ in range(s):
                if not (1 <= r + WAYS[d][0] <= rows and 1 <= c + WAYS[d][1] <= columns):
                    d = WAYS[d][2]
                r, c = r + WAYS[d][0], c + WAYS[d][1]
            shark[:] = r, c, s, d, z
            groups[r, c].append((z, origin))
        sharks = [shark for shark in sharks if shark[4] == max(groups[shark[0], shark[1]])[0]]
        yield total, {(r, c): (s, WORDS[d], z) for r, c, s, d, z in sharks}, groups


@pytest.mark.parametrize(
    ("text", "total", "after"),
    [
        pytest.param("3 2 2 3 1 0 1 9 2 1 0 1 4", 4, {(3, 1): (0, "up", 9)}, id="top, not biggest"),
        pytest.param("2 3 1 1 1 1 3 5", 5, {}, id="caught before it swims"),
        pytest.param("2 4 1 1 3 3 3 5", 0, {(1, 2): (3, "left", 5)}, id="turns at no cost"),
        pytest.param("2 4 1 1 3 1 3 5", 0, {(1, 4): (1, "right", 5)}, id="stops on the edge"),
        pytest.param("3 2 1 1 2 1 1 5", 0, {(2, 2): (1, "down", 5)}, id="starts facing the wall"),
        pytest.param("1 2 1 1 2 7 1 5", 0, {(1, 2): (7, "up", 5)}, id="no room to swim"),
        pytest.param(
            "2 3 2 1 2 1 3 5 1 3 1 4 3",
            0,
            {(1, 3): (1, "right", 5), (1, 2): (1, "left", 3)},
            id="through each other",
        ),
        pytest.param(
            "3 3 3 1 3 1 2 1 2 2 1 3 4 2 3 0 1 2", 0, {(2, 3): (1, "right", 4)}, id="one of three"
        ),
    ],
)
def test_a_rule(text, total, after):
    frame = list(fishing.frames(fishing.parse(text)))[1]
    assert (frame.total, dict(frame.sharks)) == (total, after)


def test_bad_cases_are_refused_and_odd_ones_warned_of():
    for text, why in [("2 2 2 1 1 0 1 1 1 1 0 1 2", "shark already"), ("999 999 0", "too much")]:
        with pytest.raises(CaseError, match=why):
            fishing.parse(text)
    twins = fishing.parse("2 2 2 1 2 1 2 7 2 2 0 1 7")
    assert "sizes differ" in "".join(twins.broken_limits())
    assert list(fishing.frames(twins))[1].sharks == (((2, 2), (1, "down", 7)),)


def test_every_frame_agrees_with_a_naive_implementation():
    for case in some_cases("fishing"):
        _, *frames = fishing.frames(case)
        for frame, (total, sharks, groups) in zip(frames, naive(str(case)), strict=True):
            assert (frame.total, dict(frame.sharks)) == (total, sharks)
            met = {c: sorted(z for z, _ in g)[::-1] for c, g in groups.items() if len(g) > 1}
            assert {e.cell: [e.size, *e.eaten] for e in frame.events[1:]} == met
        assert frames[-1].answer == total


def test_three_sharks_often_meet_in_every_order_of_size():
    """Before the last swim, and by the input's order as well as the board's."""
    seen, with_three, cases = Counter(), 0, some_cases("fishing", 300)
    for case in cases:
        trios = [g for *_, met in list(naive(str(case)))[:-1] for g in met.values() if len(g) == 3]
        with_three += bool(trios)
        for trio in trios:
            for by, order in ("list", trio), ("board", sorted(trio, key=lambda shark: shark[1])):
                seen[by, tuple(sorted(trio).index(shark) for shark in order)] += 1
    assert with_three > len(cases) / 2
    assert min(seen[by, order] for by in ("list", "board") for order in permutations(range(3))) > 15


def test_generated_cases_often_expose_each_mistake():
    for model in mistaken_rules(GAME.problem.known_mistakes(), 1):
        wrong = sum(model.answer(p.parsed) != p.expected.answer for p in some("fishing"))
        assert wrong > 10, model.rules.__bases__


@pytest.mark.parametrize("language", ["en", "ko"])
def test_sentences_fit_two_lines(language):
    eaten = (9999, 9998, 9997, *range(1, 100))
    meals = [fishing.Ate((100, n), 10_000, eaten) for n in range(100, 0, -1)]
    frame = fishing.Frame(99, 99, (), 0, (fishing.Caught((100, 99), 9996), *meals), None)
    with speaking(language):
        assert len(wrap(GAME.narrate(frame, one_based), 78)) <= 2


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.depth)
@pytest.mark.parametrize("size", SIZES[:2], ids=str)
def test_the_sea_is_drawn_as_its_frame_has_it(size, theme):
    for name in ("fishing1", "fishing4"):
        replay = RulesView(GAME, fishing.parse(Path(example(name)).read_text()), "")
        for frame, tiles, _ in every_step(replay, size, theme):
            sharks = dict(frame.sharks)
            caught = {e.cell: e.size for e in frame.events if isinstance(e, fishing.Caught)}
            assert (1, max(1, frame.column)) in tiles
            for cell, tile in tiles.items():
                sizes = [sharks[cell].size] if cell in sharks else []
                sizes += [e.eaten[0] for e in frame.events if e.kind == "ate" and e.cell == cell]
                assert numbers_in(tile) == sizes + ([caught[cell]] if cell in caught else [])
                if cell in sharks and not theme.coloured:
                    _, way, number = sharks[cell]
                    facing = f"<{number}" if way == "left" else f"{number}{theme.arrow(way)}"
                    assert facing in text_of(tile).replace("*", "")


def test_the_angler_is_above_his_column_and_his_line_reaches_the_catch():
    replay = RulesView(GAME, fishing.parse("3 3 2  3 1 0 1 7  1 3 1 4 5"), "")
    rows = screen_text(replay, State(1)).split("\n")
    angler, catch = (next(y for y, row in enumerate(rows) if part in row) for part in ("o/", "+7"))
    column = rows[angler].index("/")
    assert catch - angler > 3 and "||" in "".join(row[column] for row in rows[angler + 1 : catch])
    assert "1" in next(row for row in rows if re.match(r" +1 +2 +3", row))[column - 1 : column + 1]


def test_a_wake_follows_the_swim_round_an_edge():
    scene = RulesView(GAME, fishing.parse("2 6 1  2 4 3 3 9"), "").scene(1)
    wake = {cell for cell, sprite in scene.sprites.items() if Route in map(type, layers_of(sprite))}
    assert wake == {(2, 4), (2, 5), (2, 6)}
