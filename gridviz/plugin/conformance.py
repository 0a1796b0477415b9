"""One checker for what every game must do, ours included."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import is_dataclass
from enum import Enum
from itertools import chain, islice
from random import Random
from typing import Any

from gridviz.core.frames import parts_of
from gridviz.core.grid import one_based
from gridviz.core.language import LANGUAGES, speaking
from gridviz.games.base.exam import problem_of
from gridviz.games.base.simulation import ENDLESS, Game

_MOST_STEPS = 300_000
_SOUGHT_AMONG = 1000
"""The generated cases in which a mistake must show, as many as `check` runs."""
_DRAWN_IN_FULL = 200
"""Beyond so many frames, the rest of a game is drawn at intervals."""
_IMMUTABLE = int, float, str, bytes, range, Enum, tuple, frozenset


def faults(game: Game, texts: Iterable[str] = (), generated: int = 10) -> list[str]:
    """What is wrong with a game, tried on these cases and on some of its own. Nothing, if empty."""
    found: dict[str, str] = {}

    def attempt(check: Callable[..., Iterator[str]], *arguments: Any) -> None:
        name = check.__name__.strip("_")
        try:
            if fault := next(check(game, *arguments), None):
                found.setdefault(name, f"{name}: {fault}")
        except Exception as error:
            found.setdefault(name, f"{name}: {type(error).__name__}: {error}")

    cases = list(texts)
    for seed in range(generated if game.problem else 0):
        attempt(_generation, seed, cases)
    for text in cases:
        for check in (_determinism, _immutability, _answer, _drawing):
            attempt(check, text)
    if not found:  # These take the game's frames for the truth, so those must be sound first.
        attempt(_pictures, cases)
        attempt(_mistakes, cases)
    return list(found.values()) if cases or found else ["cases: none given, and none generated"]


def _generation(game: Game, seed: int, cases: list[str]) -> Iterator[str]:
    case, again = (problem_of(game).drawn(Random(seed)) for _ in range(2))
    if str(case) != str(again):
        yield "one seed gives different cases"
    if game.parse(str(case)) != case:
        yield f"{str(case)!r} is parsed as another case"
    yield from case.broken_limits()
    cases.append(str(case))


def _determinism(game: Game, text: str) -> Iterator[str]:
    case = game.parse(text)
    if _frames(game, case) != _frames(game, case) or case != game.parse(text):
        yield f"{text!r} is played differently a second time"


def _immutability(game: Game, text: str) -> Iterator[str]:
    """Faults where a frame can be changed, or is changed behind it by later steps."""
    frames = islice(game.frames(game.parse(text)), _DRAWN_IN_FULL)
    for frame, as_it_was in [(frame, repr(frame)) for frame in frames]:
        if repr(frame) != as_it_was:
            yield f"frame {frame.step} changes after it is made"
        if part := _mutable_part(frame):
            yield f"frame {frame.step} holds a {part}, which can be changed"


def _answer(game: Game, text: str) -> Iterator[str]:
    frames = _frames(game, game.parse(text))
    if [frame.step for frame in frames] != list(range(len(frames))):
        yield "steps do not count up from 0"
    if [frame.answer is not None for frame in frames] != [False] * (len(frames) - 1) + [True]:
        yield "the last frame, and only that, must have an answer"
    if (answer := game.solve(game.parse(text))) != frames[-1].answer:
        yield f"the answer is {answer}, but the frames end with {frames[-1].answer}"


def _drawing(game: Game, text: str) -> Iterator[str]:
    from gridviz.player.screen.whole import draw
    from gridviz.player.state import State
    from gridviz.render.canvas import Size
    from gridviz.render.theme import FINE, Theme
    from gridviz.render.transcript import PLAIN
    from gridviz.view.rules import RulesView

    view, colour = RulesView(game, game.parse(text), ""), Theme("truecolor", FINE)
    last = len(_frames(game, view.case)) - 1
    stride = 1 + last // _DRAWN_IN_FULL
    for language, theme in zip(LANGUAGES, (colour, PLAIN), strict=True):
        with speaking(language):
            for step in sorted({*range(min(last, _DRAWN_IN_FULL)), *range(last, 0, -stride), 0}):
                draw(State(step), view, Size(80, 24), theme)
                json.dumps(game.frame_json(view.timeline[step]))
                if not game.narrate(view.timeline[step], one_based):
                    yield f"frame {step} has no sentence"


def _pictures(game: Game, texts: Sequence[str]) -> Iterator[str]:
    from gridviz.plugin.pictures import misdrawn
    from gridviz.view.rules import RulesView

    for text in texts:
        view, fresh = (RulesView(game, game.parse(text), "") for _ in range(2))
        yield from misdrawn(view, fresh, Random(text))


def _mistakes(game: Game, texts: Sequence[str]) -> Iterator[str]:
    """Faults where a mistake never ends, or changes no answer that `check` would see."""
    if game.problem is None:
        return
    problem = problem_of(game)
    mistakes = problem.known_mistakes()
    variants: list[tuple[str, Any]] = [(m.id, rules) for m in mistakes for rules in m.variants]
    unseen = list(variants)
    generated = (problem.drawn(Random(seed)) for seed in range(_SOUGHT_AMONG))
    for index, case in enumerate(
        chain(map(game.parse, texts), problem.built_in_inputs(), generated)
    ):
        tried = variants if index < len(texts) else unseen
        if not tried:
            return
        right = game.solve(case)
        for id, rules in list(tried):
            answer = rules.solve(case, _MOST_STEPS)
            if answer == ENDLESS:
                yield f"{id} ({rules.__name__}) does not end on {str(case)!r}"
            if answer != right and (id, rules) in unseen:
                unseen.remove((id, rules))
    yield from (f"{id} ({rules.__name__}) changes no answer" for id, rules in unseen)


def _frames(game: Game, case: Any) -> Sequence[Any]:
    return list(islice(game.frames(case), _MOST_STEPS))


def _mutable_part(value: object) -> str | None:
    """The name of its type, or of something inside it."""
    if is_dataclass(value):
        is_fixed = value.__dataclass_params__.frozen  # type: ignore[union-attr]
    else:
        is_fixed = value is None or isinstance(value, _IMMUTABLE)
    if not is_fixed:
        return type(value).__name__
    return next(filter(None, map(_mutable_part, parts_of(value))), None)
