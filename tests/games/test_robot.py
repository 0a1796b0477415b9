"""Robot Vacuum: single rules, a second implementation, the generator and the picture."""

from collections import Counter
from random import Random

import pytest

from gridviz import CaseError, Heading, games
from gridviz.core.grid import one_based
from gridviz.core.language import speaking
from gridviz.games import robot
from gridviz.games.robot import Advanced, Backed, Stopped, art
from gridviz.games.robot.rules import Robot
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.plugin.pictures import SIZES, THEMES, tiles_on
from gridviz.problems.mistakes import mistaken_rules
from gridviz.render.canvas import Size
from gridviz.render.lines import wrap
from gridviz.render.tiles import tile
from gridviz.render.viewport import Viewport
from gridviz.view.rules import RulesView
from tests.support.problems import built_in, some, some_cases
from tests.support.screens import COLOUR, MONO
from tests.support.tiles import (
    every_step,
    has_ink,
    text_of,
)

GAME = games.find("robot")


def walled(picture):
    """Rows between slashes, of floor, `#` and the robot as an arrow. The outer ring is added."""
    rows = [f"#{row}#" for row in picture.split("/")]
    rows = ["#" * len(rows[0]), *rows, "#" * len(rows[0])]
    [(r, c, d)] = [
        (r, row.index(arrow), d)
        for r, row in enumerate(rows)
        for d, arrow in enumerate("^>v<")
        if arrow in row
    ]
    cells = " ".join(str(int(char == "#")) for row in rows for char in row)
    return robot.parse(f"{len(rows)} {len(rows[0])} {r} {c} {d} {cells}")


def naive(text):
    """One turn a loop, as the statement has it. Where it is after each move, and the answer."""
    _, m, r, c, d, *cells = map(int, text.split())
    floor = {complex(*divmod(index, m)) for index, cell in enumerate(cells) if cell == 0}
    names = {-1: "up", 1j: "right", 1: "down", -1j: "left"}
    at, facing = complex(r, c), list(names)[d]
    dirty, moves = set(floor), []
    while True:
        dirty.discard(at)
        if any(at + side in dirty for side in names):
            facing *= 1j
            if at + facing not in dirty:
                continue
            at += facing
        elif at - facing in floor:
            at -= facing
        else:
            return moves, len(floor - dirty)
        moves.append(((at.real + 1, at.imag + 1), names[facing]))


@pytest.mark.parametrize(
    ("picture", "step", "event", "heading", "cleaned"),
    [
        (".../.^./...", 1, Advanced((3, 3), (3, 2), 1), "left", 2),
        (".../#^./...", 1, Advanced((3, 3), (4, 3), 2), "down", 2),
        (".../#^./.#.", 1, Advanced((3, 3), (3, 4), 3), "right", 2),
        (".../#^#/.#.", 1, Advanced((3, 3), (2, 3), 4), "up", 2),
        (">.", 2, Backed((2, 3), (2, 2)), "right", 2),
        (">.", 3, Stopped((2, 1)), "right", 2),
        ("v#/#.", 1, Stopped((1, 2)), "down", 1),
        (".^.", 3, Advanced((2, 3), (2, 4), 2), "right", 3),
    ],
)
def test_a_single_rule(picture, step, event, heading, cleaned):
    frame = list(robot.frames(walled(picture)))[step]
    assert (frame.events, frame.heading, frame.cleaned) == ((event,), heading, cleaned)


def test_every_move_agrees_with_a_naive_implementation():
    for case in some("robot") + built_in("robot"):
        game = Robot(case.parsed)
        *moves, _ = [(game.robot, game.heading) for _ in game.run()]
        assert (moves, game.answer) == naive(case.text)


def test_the_generator_often_brings_up_each_situation():
    counts = Counter(rule for case in some("robot") for rule in case.expected.rules)
    assert min(counts[rule] for rule in GAME.problem.rule_words()) > len(some("robot")) // 4


def test_a_room_without_its_ring_plays_with_a_warning():
    case = robot.parse("3 3 0 0 0 " + "0 " * 9)
    assert robot.answer(case) == robot.answer(walled("^../.../..."))
    assert ["outer ring" in warning for warning in case.broken_limits()] == [True]


def test_a_start_in_a_wall_is_refused():
    with pytest.raises(CaseError, match="starts in a wall"):
        robot.parse("3 3 2 2 0 1 1 1 1 0 1 1 1 1")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_sentences_fit_two_lines(language):
    with speaking(language):
        for frame in (frame for case in some_cases("robot", 20) for frame in robot.frames(case)):
            assert len(wrap(GAME.narrate(frame, one_based), 76)) <= 2


def test_the_sentence_and_the_panel_follow_the_turns():
    replay = RulesView(GAME, walled(".../#^./.#."), "")
    sentence = GAME.narrate(replay.timeline[1], one_based)
    assert "three times until it faced dirt (right)" in sentence
    seen = [(row[1].heading, row[2].text) for row in replay.scene(1).panel.items[:3]]
    assert seen == [("left", " wall"), ("down", " wall"), ("right", " dirty")]


def part(drawn, theme):
    text = text_of(drawn)
    for found, ink, glyph in [("robot", "mover", "@"), (1, "wall", "#"), (0, "dirt", ":")]:
        inks = [each for each in (ink, f"{ink}-2") if each in theme.inks]
        papers = {style.bgcolor for line in drawn for _, style in line if style}
        is_painted = theme.coloured and any(theme.style(on=each).bgcolor in papers for each in inks)
        if is_painted or (not theme.coloured and glyph in text):
            return found
    return 2


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.depth)
def test_the_room_is_drawn_as_its_frame_has_it(theme):
    rng = Random(1)
    for case in some_cases("robot", 4):
        replay = RulesView(GAME, case, "")
        for size in SIZES:
            step = rng.randrange(replay.timeline.last())
            state, lines = draw(State(step, viewport=Viewport(overview=False)), replay, size, theme)
            frame = replay.timeline[step]
            tiles = tiles_on(lines, replay.scene(step), state.viewport, theme)
            truth = {(r, c): frame.room[r - 1][c - 1] for r, c in tiles} | {frame.robot: "robot"}
            assert {cell: part(drawn, theme) for cell, drawn in tiles.items()} == truth


@pytest.mark.parametrize("scale", range(1, 9))
@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.depth)
def test_the_robot_looks_different_in_each_heading(theme, scale):
    size = Size(2 * scale, scale)
    assert len({tile("clean", False, art.robot(way), size, theme) for way in Heading}) == 4


def test_turns_and_backing_are_on_the_board():
    turned, backed = (RulesView(GAME, walled(room), "") for room in (".../#^./.#.", ">."))
    assert "L3" in text_of(list(every_step(turned, SIZES[0], MONO))[1][1][3, 3])
    tiles = list(every_step(backed, SIZES[0], COLOUR))[2][1]
    assert has_ink(tiles[2, 3], "second", COLOUR) and "◂" in text_of(tiles[2, 3])


def test_two_mistakes_that_together_never_stop_are_cut_off():
    wanted = {"counts-backing", "turns-while-backing"}
    pairs = [
        m
        for m in mistaken_rules(GAME.problem.known_mistakes(), 2)
        if {e.id for e in m.mistakes} == wanted
    ]
    corridor = GAME.parse("3 4  1 1 1  1 1 1 1  1 0 0 1  1 1 1 1")
    assert pairs[0].answer(corridor) == "endless"
