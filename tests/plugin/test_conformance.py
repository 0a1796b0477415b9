"""The checker passes every registered game, and catches broken ones."""

import random
from dataclasses import dataclass, replace

import pytest

from gridviz import games
from gridviz.games import snake
from gridviz.games.snake.rules import Snake
from gridviz.plugin import exam, faults
from gridviz.problems.mistakes import Mistake

CASE = "4 1 1 2 1 2 D"


@pytest.mark.usefixtures("slow")
@pytest.mark.parametrize("entry", games.registered(), ids=lambda entry: entry.name)
def test_every_registered_game_conforms(entry):
    assert faults(games.find(entry.name), generated=2) == []


def with_frames(change):
    return {"frames": staticmethod(lambda case: map(change, snake.frames(case)))}


def sharing_a_body(case):
    body = []
    for frame in snake.frames(case):
        body[:] = frame.body
        yield replace(frame, body=body)


@dataclass
class Loose:
    step: int
    events: tuple
    answer: int | None


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        (with_frames(lambda f: replace(f, heading=random.random())), "determinism"),
        (with_frames(lambda f: replace(f, body=list(f.body))), "frame 0 holds a list"),
        (with_frames(lambda f: Loose(f.step, f.events, f.answer)), "holds a Loose"),
        ({"frames": staticmethod(sharing_a_body)}, "immutability: frame 0 changes"),
        (with_frames(lambda f: replace(f, step=f.step + 1)), "answer: steps do not count"),
        (with_frames(lambda f: replace(f, answer=f.step)), "answer: the last frame, and only"),
        (
            {"solve": staticmethod(lambda case: 0)},
            "answer: the answer is 0, but the frames end with 6",
        ),
        ({"scene": lambda self, name: 1 / 0}, "drawing: ZeroDivisionError"),
        ({"narrate": lambda self, name: "" if self.step == 3 else "."}, "3 has no sentence"),
        ({"generate": lambda rng: "nonsense"}, "CaseError: line 1"),
        ({"generate": lambda rng: snake.parse("200 0 1 1 L")}, "generation: the board size"),
        ({"generate": lambda rng: random.random()}, "generation: one seed gives different"),
    ],
)
def test_a_broken_game_is_caught(changes, fault):
    generate = changes.get("generate")
    game = type("Broken", (Snake,), changes).game(generate and exam(Snake, generate))
    assert fault in "\n".join(faults(game, [CASE], generated=1))


class Harmless(Snake):
    pass


class Endless(Snake):
    def play(self):
        pass


@pytest.mark.parametrize(
    ("rules", "fault"), [(Harmless, "changes no answer"), (Endless, "does not end on '4")]
)
def test_a_mistake_must_end_and_change_an_answer(rules, fault):
    problem = exam(Snake, lambda rng: snake.parse(CASE))
    problem.known_mistakes = lambda: [Mistake("odd", "", "", (rules,))]
    [found] = faults(Snake.game(problem), generated=1)
    assert found.startswith(f"mistakes: odd ({rules.__name__}) {fault}")


def test_nothing_to_try_is_no_pass():
    assert faults(snake.GAME) == ["cases: none given, and none generated"]
