"""Rolling the Die: single rules, a second implementation, the generator and the picture."""

import re
from collections import Counter

import pytest

from gridviz import CaseError, games
from gridviz.core.language import speaking
from gridviz.games import dice
from gridviz.player.screen.bars import caption
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.plugin.pictures import THEMES, tiles_on
from gridviz.problems.mistakes import mistaken_rules
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text
from gridviz.view.rules import RulesView
from tests.support.paths import ROOT
from tests.support.problems import some, some_cases
from tests.support.tiles import (
    numbers_in,
)

GAME = games.find("dice")
EXAMPLES = [dice.parse((ROOT / f"examples/dice{n}.txt").read_text()) for n in (1, 2, 3)]


def naive(text):
    """Each face is a direction in space (south, east, up), which a roll rotates."""
    n, m, x, y, _, *rest = map(int, text.split())
    board = [rest[row * m : (row + 1) * m] for row in range(n)]
    faces, printed = {}, []
    for order in rest[n * m :]:
        dx, dy = {1: (0, 1), 2: (0, -1), 3: (-1, 0), 4: (1, 0)}[order]
        if x + dx not in range(n) or y + dy not in range(m):
            continue
        x, y = x + dx, y + dy
        faces = {
            (c * dx, b, -a * dx) if dx else (a, c * dy, -b * dy): value
            for (a, b, c), value in faces.items()
        }
        if board[x][y]:
            faces[0, 0, -1], board[x][y] = board[x][y], 0
        else:
            board[x][y] = faces.get((0, 0, -1), 0)
        printed.append(str(faces.get((0, 0, 1), 0)))
    return "\n".join(printed), tuple(map(tuple, board)), (x + 1, y + 1)


@pytest.mark.parametrize(
    ("text", "field", "expected"),
    [
        pytest.param("2 3 0 2 1  1 1 0  1 1 1  4", "die", (2, 3), id="x is the row"),
        pytest.param("1 1 0 0 4  0  1 2 3 4", "answer", "", id="ignored orders print nothing"),
        pytest.param("1 2 0 0 2  0 5  1 1", "faces", dice.Faces(bottom=5), id="nor do they roll"),
        pytest.param("1 2 0 0 1  0 5  1", "board", ((0, 0),), id="the cell is cleared"),
        pytest.param("1 3 0 0 3  0 5 0  1 1 2", "board", ((0, 5, 0),), id="a 0 gets the bottom"),
        pytest.param("1 3 0 0 3  0 5 0  1 1 2", "faces", dice.Faces(bottom=5), id="which stays"),
        pytest.param("1 3 0 0 2  0 5 0  1 1", "faces", dice.Faces(west=5), id="right"),
        pytest.param("1 3 0 2 2  0 5 0  2 2", "faces", dice.Faces(east=5), id="left"),
        pytest.param("3 1 2 0 2  0 5 0  3 3", "faces", dice.Faces(south=5), id="up"),
        pytest.param("3 1 0 0 2  0 5 0  4 4", "faces", dice.Faces(north=5), id="down"),
        pytest.param("1 4 0 0 3  0 5 0 0  1 1 1", "answer", "0\n0\n5", id="the top is printed"),
    ],
)
def test_a_rule(text, field, expected):
    *_, last = dice.frames(dice.parse(text))
    assert getattr(last, field) == expected


def test_it_agrees_with_a_naive_implementation():
    for case in [*GAME.problem.built_in_inputs(), *EXAMPLES, *some_cases("dice")]:
        *_, last = dice.frames(case)
        assert (last.answer, last.board, last.die) == naive(str(case))


def test_a_start_that_is_not_0_warns_and_one_off_the_board_is_refused():
    case = dice.parse("1 2 0 0 2  4 0  1 2")
    assert list(case.broken_limits()) == ["the die starts on a cell that holds 4; officially 0"]
    assert dice.answer(case) == "0\n0"
    with pytest.raises(CaseError, match="the row of the die, from 0 to 0"):
        dice.parse("1 2 1 0 1  0 0  1")


def test_generated_cases_often_reach_each_situation_and_expose_each_mistake():
    cases = some("dice", 200)
    reached = Counter(rule for case in cases for rule in case.expected.rules)
    assert reached["no-output"] and reached["picked-up-again"] > 80
    assert set(reached) == set(GAME.problem.rule_words())
    for model in mistaken_rules(GAME.problem.known_mistakes(), 1):
        exposed = sum(model.answer(p.parsed) != p.expected.answer for p in cases)
        assert exposed > len(cases) / 5, model.mistakes


def test_any_two_mistakes_can_be_played():
    for model in mistaken_rules(GAME.problem.known_mistakes(), 2):
        assert all(isinstance(model.answer(case), str) for case in some_cases("dice", 10))


@pytest.mark.parametrize(
    ("what", "steps"),
    [("ignored", []), ("picked-up", [1, 5]), ("printed=7", [7]), ("1,2", [1, 3, 5])],
)
def test_breakpoints(what, steps):
    replay = RulesView(GAME, EXAMPLES[2], "", [what])
    assert [step for step in range(1, 8) if replay.caption(step).hits] == steps


def top_of(lines, theme):
    """The number that is written on the die, or else the count of its pips."""
    pips = {theme.style(ink).color for ink in ("dark", "on-crash")}
    pixels = {
        (x, 2 * y + half)
        for y, line in enumerate(lines)
        for x, (char, style) in enumerate(line)
        for half in (0, 1)
        if style and (style.color if half and char == "▄" else style.bgcolor) in pips
    }
    corners = [(x, y) for x, y in pixels if not {(x - 1, y), (x, y - 1)} & pixels]
    return next(iter(numbers_in(lines)), len(corners))


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.depth)
@pytest.mark.parametrize("size", [Size(80, 24), Size(120, 30)], ids=str)
def test_the_screen_shows_the_frame(size, theme):
    largest = max(GAME.problem.built_in_inputs(), key=lambda case: len(str(case)))
    for case, steps in [(EXAMPLES[0], range(11)), (EXAMPLES[1], (1, 7)), (largest, (3, 64))]:
        replay = RulesView(GAME, case, "")
        for step in steps:
            frame, (state, lines) = replay.timeline[step], draw(State(step), replay, size, theme)
            top, north, east, west, south, bottom = map(str, frame.faces)
            tiles = tiles_on(lines, replay.scene(step), state.viewport, theme)
            die, under = tiles.pop(frame.die), frame.board[frame.die[0] - 1][frame.die[1] - 1]
            for (r, c), tile in tiles.items():
                assert numbers_in(tile) == [frame.board[r - 1][c - 1]]
            foot = [under]
            if any(event.kind == "rolled" for event in frame.events):
                before = replay.timeline[step - 1].board[frame.die[0] - 1][frame.die[1] - 1]
                foot = [frame.faces.bottom] * (len(die[0]) > 4) + [before, under]
            assert numbers_in(die[-1:]) == (foot if len(die) > 1 else [frame.faces.top])
            assert len(die) == 1 or top_of(die[:-1], theme) == frame.faces.top
            text = plain_text(lines)
            net = rf"north +{north} *\n.*top +{west}  {top}  {east} *\n.*south +{south} *\n"
            assert re.search(rf"{net}.*bottom +{bottom}\b", text), text
            assert f"Lines printed: {len(frame.output)}" in text
            assert " ".join(map(str, frame.output[(frame.lines - 1) // 10 * 10 :])) in text


@pytest.mark.parametrize("language", ["en", "ko"])
def test_sentences_fit_two_lines(language):
    with speaking(language):
        replay = RulesView(
            GAME, max(GAME.problem.built_in_inputs(), key=lambda case: len(str(case))), ""
        )
        for step in [*range(45), replay.timeline.last()]:
            lines = caption(replay.caption(step), 78, THEMES[0])
            assert len(plain_text(lines).strip().splitlines()) <= 2
