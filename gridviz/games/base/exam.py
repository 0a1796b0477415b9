"""From a game, its generator and its mistakes to all that `check` needs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from random import Random
from typing import Any, TypeVar

from gridviz.core.exam import Catalogue, Exam, Limits, Mistake, Survey
from gridviz.core.format import Input, Line
from gridviz.core.frames import Answer
from gridviz.core.items import Int
from gridviz.core.language import say
from gridviz.games.base import shrink
from gridviz.games.base.simulation import Simulation

S = TypeVar("S", bound=type[Simulation[Any]])

_MOST_MISTAKEN_STEPS = 30_000
"""About three times the longest official game."""

_MISTAKES: defaultdict[type, dict[str, Mistake]] = defaultdict(dict)
"""By the game's class of frames, which its mistakes share."""


def mistake(id: str, rule: str = "", habit: str = "") -> Callable[[S], S]:
    """Marks a subclass of a game that replaces one rule. `rule` says in a sentence what is right,
    and `habit` what the program does instead. A further variant gives the id alone.
    """

    def register(rules: S) -> S:
        known = _MISTAKES[rules.Frame].setdefault(id, Mistake(id, rule, habit, ()))
        _MISTAKES[rules.Frame][id] = known._replace(variants=(*known.variants, rules))
        return rules

    return register


class Chance(Random):
    """A generator's source of randomness, through which extreme cases are asked of it too."""

    forced: Mapping[str, int] = {}
    was_forced = False

    def size(self, name: str, usual: int) -> int:
        """The value for a number on one of the format's `Line`s."""
        self.was_forced |= name in self.forced
        return self.forced.get(name, usual)


def _kinds(game: Simulation[Any]) -> Iterator[str]:
    return (event.kind for event in game.run())


def exam(
    game: type[Simulation[Any]],
    generate: Callable[[Chance], Any],
    *,
    limits: Limits | None = None,
    built_in: Callable[[], Iterable[Any]] = tuple,
    heaviest: Callable[[], Any] | None = None,
    situations: Mapping[str, str] | None = None,
    notice: Callable[[Any], Iterable[str]] = _kinds,
    simpler: Callable[[Any], Iterable[Any]] = shrink.simpler,
    bulk: Callable[[Any], tuple[int, ...]] = shrink.bulk,
) -> Exam[Any]:
    """`notice` runs a game and yields the `situations` that arise, which the report counts."""

    def generated(rng: Random) -> Any:
        chance = Chance()
        chance.setstate(rng.getstate())
        case = generate(chance)
        rng.setstate(chance.getstate())
        return case

    def survey(case: Any) -> Survey:
        played = game(case)
        noticed = frozenset(notice(played))
        return Survey(played.result, played.step, noticed)

    def mistakes() -> list[Mistake]:
        known = _MISTAKES[game.Frame].values()
        return [each._replace(rule=say(each.rule), habit=say(each.habit)) for each in known]

    return Exam(
        generate=generated,
        built_in=lambda: chain(built_in(), _extremes(game.Case, generate)),
        simpler=simpler,
        bulk=bulk,
        survey=survey,
        rule_words=lambda: {id: say(words) for id, words in (situations or {}).items()},
        catalogue=Catalogue(mistakes, _mistaken_answer, lambda case, rules: rules.frames(case)),
        limits=limits,
        heaviest=heaviest,
    )


def _mistaken_answer(case: Any, rules: type[Simulation[Any]]) -> Answer:
    """Two mistakes that each end may together play for ever. That is then no program's answer."""
    game = rules(case)
    while game.answer is None and game.foregone is None:
        if game.step == _MOST_MISTAKEN_STEPS:
            return "endless"
        game.advance()
    return game.result


def _extremes(case: type[Input], generate: Callable[[Chance], Any]) -> Iterator[Any]:
    """Each number at either limit, and the board at its smallest and largest.

    Never all at their largest at once: a right program in Python may need seconds for that.
    """
    lines = [part for part in case.format if isinstance(part, Line)]
    numbers = {n: item for line in lines for n, item in line.items.items() if isinstance(item, Int)}
    board = shrink.dimensions(case)
    wishes = [{name: limit} for name, item in numbers.items() for limit in (item.least, item.most)]
    wishes.append({name: item.least for name, item in numbers.items()})
    wishes.append({name: item.most for name, item in numbers.items() if name in board})
    for number, wish in enumerate(wishes):
        chance = Chance(number)
        chance.forced = wish
        made = generate(chance)
        if chance.was_forced and not made.nonsense() and not any(made.broken_limits()):
            yield made
