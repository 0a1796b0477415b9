"""What is derived from a game's declarations, held to the same standard for every game."""

import copy
import pickle
from dataclasses import FrozenInstanceError
from importlib import import_module
from itertools import combinations, islice
from random import Random

import pytest

from gridviz import CaseError, games
from gridviz.games.base import timeline
from gridviz.problems.mistakes import mistaken_rules
from gridviz.view.rules import RulesView
from tests.support.problems import built_in, some, some_cases

pytestmark = pytest.mark.parametrize("name", games.__all__)


def test_every_case_keeps_the_statement_s_promises_and_survives_being_written(name):
    game = games.find(name)
    for case in built_in(name) + some(name):
        assert game.problem.is_valid(case.text), case.text
        assert game.parse(case.text) == case.parsed


def test_the_built_in_cases_bring_every_rule_into_play(name):
    exercised = set().union(*(case.expected.rules for case in built_in(name)))
    assert exercised >= set(games.find(name).problem.rule_words()) != set()


def test_the_built_in_cases_tell_each_mistake_from_the_rules_and_from_the_others(name):
    problems = [p for p in built_in(name) if not p.large or "last-turn" in p.expected.rules]
    cases = [problem.parsed for problem in sorted(problems, key=lambda problem: problem.weight)]
    game = games.find(name)
    players = [
        (model.mistakes[0].id, model.answer)
        for model in mistaken_rules(game.problem.known_mistakes(), 1)
    ]
    for (one, first), (other, second) in combinations([("the rules", game.solve), *players], 2):
        assert one == other or any(first(case) != second(case) for case in cases), (one, other)
    assert len(dict(players)) >= 4


def test_a_case_can_be_shrunk_within_the_limits(name):
    game = games.find(name)
    problem = sorted(some(name), key=lambda problem: len(problem.text))[100]
    simpler = [
        case
        for case in islice(game.problem.cuts(problem.parsed), 400)
        if game.problem.is_valid(str(case))
    ]
    assert min(game.problem.posed(case).weight for case in simpler) < problem.weight


def test_seeking_through_thinned_checkpoints_equals_playing(name, monkeypatch):
    monkeypatch.setattr(timeline, "_CHECKPOINT_BYTES", 20_000)
    monkeypatch.setattr(timeline, "_FRAME_BYTES", 20_000)
    monkeypatch.setattr(timeline, "_LEAST_GAP_SECONDS", 0)
    game, rng = games.find(name), Random(0)
    for case in sorted(some(name), key=lambda case: -min(case.expected.steps, 300))[:3]:
        frames, replay = list(game.frames(case.parsed)), RulesView(game, case.parsed, "")
        for step in rng.choices(range(len(frames)), k=40):
            assert replay.timeline[step] == frames[step]


def test_a_damaged_case_is_played_or_refused_with_its_line(name):
    game, rng = games.find(name), Random(1)
    for problem in [problem for problem in some(name) if len(problem.text) < 300][:60]:
        tokens = problem.text.split()
        tokens[rng.randrange(len(tokens))] = rng.choice(["0", "1", "2", "9", "-1", "x", ""])
        try:
            case = game.parse(" ".join(tokens))
        except CaseError as error:
            assert str(error).startswith("line 1: ")
        else:
            assert game.solve(case) is not None


def test_any_text_is_a_case_or_a_case_error(name):
    game, rng = games.find(name), Random(2)
    for _ in range(200):
        text = "".join(rng.choices("0124   \nLD-x`예\x1b\u200b", k=rng.randrange(30)))
        try:
            assert min(game.parse(text).rows_and_columns) >= 1
        except CaseError as error:
            assert str(error).startswith("line ") and "\x1b" not in str(error)


def test_earlier_frames_never_change(name):
    for case in some_cases(name, 5):
        seen = [(f, copy.deepcopy(f)) for f in islice(games.find(name).frames(case), 20)]
        for frame, as_first_seen in seen:
            assert frame == as_first_seen
            assert hash(frame) == hash(as_first_seen)  # Only what is immutable throughout hashes.
    with pytest.raises(FrozenInstanceError):
        frame.step = 0


def test_its_python_names(name):
    module, case = import_module(f"gridviz.games.{name}"), some(name)[0]
    frame = next(module.frames(module.parse(case.text)))
    assert isinstance(frame, module.Frame) and pickle.loads(pickle.dumps(frame)) == frame
    assert module.answer(case.parsed) == case.expected.answer
