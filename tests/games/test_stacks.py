"""New Game 2: single rules, a second implementation, and the generator."""

from itertools import islice, product

import pytest
from hypothesis import given

from gridviz import Heading, games
from gridviz.games import stacks
from gridviz.games.stacks.rules import Stacks, Start
from tests.support import naive
from tests.support.paths import CASES, EXAMPLES
from tests.support.problems import built_in, some
from tests.support.solutions import STACKS
from tests.support.strategies import stacks_cases

COLOURS = {"w": "white", "r": "red", "b": "blue"}
CODES = {"right": 1, "left": 2, "up": 3, "down": 4}
ARROWS = dict(zip(">v<^", Heading, strict=True))

# The top row of a board, cell by cell: its colour, then its pieces bottom first. Piece 1 moves.
STEPS = {
    "white keeps the order": ("w1>2^ w3v w", "w w3v1>2^ w", "Moved Carried Joined"),
    "those below stay": ("w3v1>2^ w w", "w3v w1>2^ w", "Moved Carried"),
    "red reverses the group alone": ("w1>2^ r3v w", "w r3v2^1> w", "Moved Carried Reversed Joined"),
    "red leaves residents in order": ("w1> r2v3v w", "w r2v3v1> w", "Moved Joined"),
    "blue turns the mover alone": ("w w1>2> b", "w1<2> w b", "Bounced Moved Carried"),
    "the edge acts as blue": ("w1< w w", "w w1> w", "Bounced Moved"),
    "red acts after a bounce": ("r w1>2^ b", "r2^1< w b", "Bounced Moved Carried Reversed"),
    "blocked keeps the new heading": ("b w1> b", "b w1< b", "Bounced Blocked"),
    "blue, then the edge": ("w1> b w", "w1< b w", "Bounced Blocked"),
    "the edge, then blue": ("w1< b w", "w1> b w", "Bounced Blocked"),
    "blocked on red keeps the order": ("b r1>2^ b", "b r1<2^ b", "Bounced Blocked"),
    "a piece may leave blue": ("b1> w w", "b w1> w", "Moved"),
    "four end it mid-turn": ("w1> w2v3v4v w", "w w2v3v4v1> w", "Moved Joined ReachedFour"),
    "so do five": ("w1>5> w2v3v4v w", "w w2v3v4v1>5> w", "Moved Carried Joined ReachedFour"),
}


def read(picture):
    cells = picture.split()
    piles = {
        (1, column): tuple(map(int, cell[1::2])) for column, cell in enumerate(cells, 1) if cell[1:]
    }
    headings = {
        int(piece): ARROWS[arrow]
        for cell in cells
        for piece, arrow in zip(cell[1::2], cell[2::2], strict=True)
    }
    return tuple(COLOURS[cell[0]] for cell in cells), piles, headings


@pytest.mark.parametrize(("before", "after", "events"), STEPS.values(), ids=STEPS)
def test_one_move(before, after, events):
    row, piles, headings = read(before)
    starts = {piece: Start(cell, headings[piece]) for cell in piles for piece in piles[cell]}
    game = Stacks(stacks.Case((row,) * 3, tuple(starts[piece] for piece in sorted(starts))))
    game.stacks = piles
    assert [type(event).__name__ for event in game.advance()] == events.split()
    assert (row, game.stacks, dict(enumerate(game.headings, 1))) == read(after)
    assert game.answer == (1 if "ReachedFour" in events else None)


def test_a_repeat_is_told_once_and_the_frames_still_run_to_turn_1000():
    frames = list(stacks.frames(stacks.parse((EXAMPLES / "g4.txt").read_text())))
    [told] = [f for f in frames if any(isinstance(e, stacks.Repeated) for e in f.events)]
    assert (told.step, told.repeat) == (7 * 4, stacks.Repeated(turn=7, earlier=3))
    assert (told.stacks, told.headings) == (frames[3 * 4].stacks, frames[3 * 4].headings)
    assert (frames[-1].step, frames[-1].events[-1]) == (4000, stacks.OutOfTurns(1000))


def test_a_repeat_of_the_start_is_found():
    case = stacks.parse((CASES / "stacks" / "nothing-can-move.in").read_text())
    assert next(f.repeat for f in stacks.frames(case) if f.repeat) == stacks.Repeated(2, 0)


@given(stacks_cases())
def test_every_move_of_forty_turns_agrees_with_a_naive_implementation(case):
    states, _ = naive.stacks_states(str(case), turns=40)
    for frame, state in zip(islice(stacks.frames(case), len(states)), states, strict=True):
        placed = sorted(
            (piece, (*cell, level, CODES[frame.headings[piece - 1]]))
            for cell, pieces in frame.stacks
            for level, piece in enumerate(pieces)
        )
        assert placed == list(enumerate(state, 1))


def test_the_cases_that_programs_get_are_rightly_answered():
    for case in built_in("stacks") + some("stacks"):
        assert naive.stacks_states(case.text)[1] == case.expected.answer


def test_the_mistakes_keep_their_ids():
    assert [each.id for each in games.find("stacks").problem.known_mistakes()] == list(STACKS)


def test_the_built_in_cases_reach_each_official_limit():
    assert {(p.parsed.size, len(p.parsed.pieces)) for p in built_in("stacks")} >= {(4, 4), (12, 10)}


def test_generated_cases_go_through_every_combination():
    seen, blocked = set(), set()
    for case in some("stacks", 1000):
        for frame in islice(stacks.frames(case.parsed), 1, case.expected.steps + 1):
            events = {event.kind: event for event in frame.events}
            ahead = events["bounced"].obstacle if "bounced" in events else None
            if "blocked" in events:
                blocked.add((ahead, events["blocked"].obstacle, frame.headings[frame.piece - 1]))
            else:
                riders = len(events["carried"].riders) if "carried" in events else 0
                residents = len(events["joined"].residents) if "joined" in events else 0
                seen.add((ahead, events["moved"].colour, riders, residents))
    assert seen == set(product([None, "blue", "edge"], ["white", "red"], range(3), range(4)))
    sides = [("blue", "blue"), ("blue", "edge"), ("edge", "blue")]
    assert blocked == {(*pair, heading) for pair in sides for heading in Heading}
