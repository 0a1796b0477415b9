"""From a game and its generator to all that `check` needs: cases, their shrinking, and mistakes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from inspect import getfile
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from gridviz.core.exam import Exam, Limits, Survey
from gridviz.core.format import Input, Line
from gridviz.core.items import Int
from gridviz.core.language import say
from gridviz.games.base import shrink
from gridviz.games.base.mistakes import catalogue
from gridviz.games.base.simulation import Simulation

C = TypeVar("C", bound=Input)


class Chance(Random):
    """A generator's source of randomness, through which extreme cases are asked of it too."""

    forced: Mapping[str, int] = {}
    was_forced = False

    def size(self, name: str, usual: int) -> int:
        """The value for a number on one of the format's `Line`s: `usual`, unless it is forced."""
        self.was_forced |= name in self.forced
        return self.forced.get(name, usual)


def _event_kinds(game: Simulation[Any]) -> Iterator[str]:
    return (event.kind for event in game.run())


def exam(
    game: type[Simulation[Any]],
    generate: Callable[[Chance], Any],
    *,
    limits: Limits | None = None,
    built_in: Callable[[], Iterable[Any]] = tuple,
    heaviest: Callable[[], Iterable[tuple[Any, Survey]]] | None = None,
    situations: Mapping[str, str] | None = None,
    notice: Callable[[Any], Iterable[str]] = _event_kinds,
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

    return Exam(
        generate=generated,
        built_in=lambda: chain(built_in(), _extremes(game.Case, generate)),
        simpler=simpler,
        bulk=bulk,
        survey=survey,
        rule_words=lambda: {id: say(words) for id, words in (situations or {}).items()},
        catalogue=catalogue(game),
        limits=limits,
        heaviest=heaviest,
    )


def stored_cases(case: type[C]) -> list[C]:
    """Those in the `built_in.txt` beside a game's rules: one a line, each with a `#` remark."""
    lines = Path(getfile(case)).with_name("built_in.txt").read_text(encoding="utf-8").splitlines()
    return [case.parse(text) for line in lines if (text := line.partition("#")[0].strip())]


def _extremes(case: type[Input], generate: Callable[[Chance], Any]) -> Iterator[Any]:
    """Each number at either limit, and the board at its smallest and largest.

    Never all at their largest at once: a right program in Python may need seconds for that.
    """
    lines = [part for part in case.format if isinstance(part, Line)]
    numbers = {n: item for line in lines for n, item in line.items.items() if isinstance(item, Int)}
    board = case.dimension_names()
    demands = [{name: limit} for name, item in numbers.items() for limit in (item.least, item.most)]
    demands.append({name: item.least for name, item in numbers.items()})
    demands.append({name: item.most for name, item in numbers.items() if name in board})
    for number, demand in enumerate(demands):
        chance = Chance(number)
        chance.forced = demand
        made = generate(chance)
        if chance.was_forced and not made.nonsense() and not any(made.broken_limits()):
            yield made
