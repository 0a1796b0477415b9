"""Goodbye Dust: its rules, a naive second implementation, its generator and its picture."""

from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import pytest
from rich.cells import cell_len

from gridviz import CaseError, games
from gridviz.core.grid import DOWN, LEFT, RIGHT, UP, one_based
from gridviz.core.language import speaking
from gridviz.core.scene import HEAT
from gridviz.games import dust
from gridviz.games.dust.cases import built_in, room
from gridviz.games.dust.quick import QuickDust
from gridviz.games.dust.rules import Dust
from gridviz.player.state import State
from gridviz.plugin.pictures import SIZES, THEMES
from gridviz.problems.mistakes import mistaken_rules
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text
from gridviz.render.overview import overview
from gridviz.view.rules import RulesView
from tests.support.paths import example
from tests.support.problems import some_cases
from tests.support.screens import MONO, screen_text
from tests.support.tiles import (
    headings_in,
    numbers_in,
    text_of,
    walk,
)

GAME = games.find("dust")


def wind_at(r, c, rows, columns, top):
    """Where the wind blows from a cell, counted from 0, or None."""
    if r in (top, top + 1) and c < columns - 1:
        return RIGHT
    if c == columns - 1 and 0 < r < rows - 1:
        return UP if r <= top else DOWN
    if c == 0:
        return DOWN if r < top else UP
    return LEFT if r in (0, rows - 1) else None


def naive(text):
    """The board after each phase."""
    rows, columns, seconds, *numbers = map(int, text.split())
    board = dict(zip(product(range(rows), range(columns)), numbers, strict=True))
    top = numbers.index(-1) // columns
    moves = {RIGHT: (0, 1), LEFT: (0, -1), UP: (-1, 0), DOWN: (1, 0)}
    for _ in range(seconds):
        old = dict(board)
        for (r, c), (dr, dc) in product(old, moves.values()):
            if old[r, c] > 0 and old.get((r + dr, c + dc), -1) != -1:
                board[r + dr, c + dc] += old[r, c] // 5
                board[r, c] -= old[r, c] // 5
        yield list(board.values())
        old = dict(board)
        for r, c in old:
            if heading := wind_at(r, c, rows, columns, top):
                to = r + moves[heading][0], c + moves[heading][1]
                if old[to] != -1:
                    board[to] = max(0, old[r, c])
        yield list(board.values())


@pytest.mark.parametrize(
    ("before", "step", "after"),
    [
        ({(2, 3): 4}, 1, {(2, 3): 4}),
        ({(2, 3): 9}, 1, {(2, 3): 5, (1, 3): 1, (3, 3): 1, (2, 2): 1, (2, 4): 1}),
        ({(1, 6): 10}, 1, {(1, 6): 6, (1, 5): 2, (2, 6): 2}),
        ({(2, 1): 10}, 1, {(2, 1): 6, (1, 1): 2, (2, 2): 2}),
        ({(1, 1): 5, (1, 2): 4}, 1, {(1, 1): 3, (1, 2): 5, (2, 1): 1}),
        ({(3, 2): 1, (4, 2): 2}, 2, {(3, 3): 1, (4, 3): 2}),
        ({(3, 6): 1, (1, 6): 2, (1, 1): 3}, 2, {(2, 6): 1, (1, 5): 2, (2, 1): 3}),
        ({(4, 6): 1, (6, 6): 2, (6, 1): 3}, 2, {(5, 6): 1, (6, 5): 2, (5, 1): 3}),
        ({(2, 1): 1, (5, 1): 2, (2, 2): 3}, 2, {(2, 2): 3}),
    ],
)
def test_single_rules(before, step, after):
    frame = list(dust.frames(room(6, 6, 3, 1, lambda cell: before.get(cell, 0))))[step]
    assert frame.dust == room(6, 6, 3, 1, lambda cell: after.get(cell, 0)).dust
    assert frame.answer == (sum(after.values()) if step == 2 else None)


NARROW = [room(rows, 2, 2, 5, lambda cell: 37 * cell[0] + cell[1]) for rows in (4, 5)]


def test_every_phase_agrees_with_a_naive_implementation():
    for case in some_cases("dust", 60) + NARROW:
        _, *frames = dust.frames(case)
        boards = list(naive(str(case)))
        assert [[a for row in frame.dust for a in row] for frame in frames] == boards
        assert frames[-1].answer == sum(a for a in boards[-1] if a > 0)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("4 2 1 0 0 0 0 0 0 0 0", "two -1"),
        ("4 2 1 0 0 0 -1 0 -1 0 0", "first column"),
        ("4 2 1 0 0 -1 0 -1 -1 0 0", "two -1"),
        ("4 2 1 -1 0 -1 0 0 0 0 0", "a row above"),
        ("4 2 1 0 0 0 0 -1 0 -1 0", "a row below"),
        (str(room(8, 8, 3, 10**6, lambda cell: 0)), "R x C x T"),
    ],
)
def test_what_cannot_be_played_is_refused(text, problem):
    with pytest.raises(CaseError, match=problem):
        dust.parse(text)


def test_a_purifier_near_the_edge_plays_with_a_warning():
    for top in (2, 4):
        [warning] = dust.parse(str(room(6, 6, top, 1, lambda cell: 0))).broken_limits()
        assert "only one row" in warning


def test_mistakes_alone_or_in_pairs_play_on_the_narrowest_boards():
    for model in [
        *mistaken_rules(GAME.problem.known_mistakes(), 1),
        *mistaken_rules(GAME.problem.known_mistakes(), 2),
    ]:
        assert all(isinstance(model.answer(replace(case, seconds=2)), int) for case in NARROW)


def test_the_purifier_stands_at_every_height():
    def places(cases):
        return {(len(case.dust), case.purifier[0][0]) for case in cases}

    small = {(rows, top) for rows in range(6, 10) for top in range(3, rows - 2)}
    assert places(some_cases("dust", 300)) >= small
    assert places(built_in()) >= small | {(50, top) for top in range(3, 48)}


def test_dust_in_the_wrong_place_reaches_the_answer_given_time():
    class SwapsAtTheFarCorner(Dust):
        def carry(self, loop, amounts):
            moved, at = super().carry(loop, amounts), self.size()[1] - 2
            moved[at], moved[at + 1] = moved[at + 1], moved[at]
            return moved

    def exposed(cases):
        return sum(SwapsAtTheFarCorner.solve(case) != Dust.solve(case) for case in cases)

    cases = some_cases("dust", 100)
    assert exposed(cases) >= 35
    assert exposed(replace(case, seconds=2) for case in cases) == 0


def test_the_last_of_a_thousand_seconds_counts():
    *_, last = dust.frames(max(built_in(), key=lambda case: case.seconds))
    assert last.step == 2000 and last.events[0].upper + last.events[0].lower > 0


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.depth)
def test_the_dust_and_the_wind_are_drawn_as_the_frame_has_them(theme):
    rng = Random(1)
    full = room(7, 7, 4, 3, lambda cell: 1000 - sum(cell) % 2)
    for case, size in product([dust.parse(Path(example("dust1")).read_text()), full], SIZES[:2]):
        for frame, tiles, _ in walk(RulesView(GAME, case, ""), size, theme, rng):
            assert len(tiles) > 20
            for (r, c), tile in tiles.items():
                amount, is_blowing = frame.dust[r - 1][c - 1], frame.step and frame.step % 2 == 0
                assert numbers_in(tile) == [amount] * (amount > 0)
                wind = wind_at(r - 1, c - 1, *case.rows_and_columns, case.purifier[0][0] - 1)
                arrows = headings_in(text_of(tile), theme)
                if is_blowing and amount >= 0:
                    # A low tile has no room for an arrow up from a corner, nor a full one for any.
                    assert arrows == {wind} - {None} or (
                        not arrows and (wind == UP or amount > 999)
                    )
                elif not is_blowing and not any(e.cell == (r, c) for e in frame.events):
                    assert not arrows


def test_more_dust_is_never_a_cooler_colour():
    case = room(6, 200, 3, 1, lambda cell: 5 * cell[1] - 5 + (cell[1] == 2) * -4)
    grounds = RulesView(GAME, case, "").scene(0).ground[1]
    assert list(dict.fromkeys(grounds)) == ["floor", *HEAT]
    assert list(grounds) == sorted(grounds)


def test_the_overview_shows_which_way_the_wind_blows():
    scene = RulesView(GAME, room(10, 6, 5, 1, lambda cell: 0), "").scene(2)
    lines = plain_text(overview(scene, Size(20, 10), MONO)).split("\n")
    assert [line[1:7] for line in lines[2:5]] == ["v    ^", "o>>>>^", "^    v"]
    assert lines[1][2:6] == lines[5][2:6] == "<<<<"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_sentences_fit_two_lines(language):
    replay = RulesView(GAME, room(50, 50, 25, 2, lambda cell: 999 + (cell == (40, 40))), "")
    with speaking(language):
        for step in range(5):
            sentence = GAME.narrate(replay.timeline[step], one_based)
            assert cell_len(sentence) <= 152
            assert sentence in " ".join(screen_text(replay, State(step)).split())


@pytest.mark.parametrize(
    ("what", "steps"),
    [("spread", [1, 3, 5, 7]), ("wind", [2, 4, 6, 8]), ("second=1", [2]), ("purified", [8])],
)
def test_breakpoints(what, steps):
    replay = RulesView(GAME, dust.parse(Path(example("dust2")).read_text()), "", [what])
    assert [step for step in range(9) if replay.caption(step).hits] == steps


def test_the_quick_rules_give_the_frames_of_the_plain_ones():
    for case in some_cases("dust", 40):
        assert list(QuickDust.frames(case)) == list(Dust.frames(case))
