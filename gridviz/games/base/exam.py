"""From a game and its generator to all that `check` needs: cases, their shrinking, and mistakes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from inspect import getfile
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from gridviz.core.errors import CaseError, UserError
from gridviz.core.format import Input, Line
from gridviz.core.items import Int
from gridviz.core.language import say
from gridviz.games.base import shrink
from gridviz.games.base.mistakes import mistakes_of
from gridviz.games.base.simulation import Game, Simulation
from gridviz.games.base.situations import counted_words, noticed
from gridviz.problems.cases import Case, Expected, randoms
from gridviz.problems.mistakes import Mistake
from gridviz.problems.problem import Problem
from gridviz.processes.allowances import Limits

C = TypeVar("C", bound=Input)


class Chance(Random):
    """A generator's source of randomness, through which extreme cases are asked of it too."""

    forced: Mapping[str, int] = {}
    was_forced = False

    def size(self, name: str, usual: int) -> int:
        """The value for a number on one of the format's `Line`s: `usual`, unless it is forced."""
        self.was_forced |= name in self.forced
        return self.forced.get(name, usual)


@dataclass
class GameProblem(Problem):
    """A game's problem. The rules answer its cases, and their format says which are valid."""

    rules: type[Simulation[Any]]
    generate: Callable[[Chance], Any]
    _: KW_ONLY
    limits: Limits | None = None
    stored: Callable[[], Iterable[Any]] = tuple
    """Cases that chance would miss."""
    slowest: Callable[[], Iterable[tuple[Any, Expected]]] = tuple
    """Each comes with what is expected, so that the rules need not play it."""
    cuts: Callable[[Any], Iterable[Any]] = shrink.simpler
    bulk: Callable[[Any], tuple[int, ...]] = shrink.bulk
    """Orders the cases that take equally many steps."""

    def __post_init__(self) -> None:
        self.name, self.reference = self.rules.name, self.rules.game()

    def built_in(self) -> Iterator[Case]:
        return map(self.posed, self.built_in_inputs())

    def built_in_inputs(self) -> Iterator[Any]:
        return chain(self.stored(), _extremes(self.rules.Case, self.generate))

    def generated(self, seed: int, count: int) -> Iterator[Case]:
        return (self.posed(self.drawn(rng)) for rng in islice(randoms(seed), count))

    def drawn(self, rng: Random) -> Any:
        """The parsed case that the generator makes from this source of randomness."""
        chance = Chance()
        chance.setstate(rng.getstate())
        parsed = self.generate(chance)
        rng.setstate(chance.getstate())
        return parsed

    def heaviest(self) -> Iterator[Case]:
        return (self.posed(parsed, expected=expected) for parsed, expected in self.slowest())

    def simpler(self, case: Case) -> Iterator[str]:
        return map(str, self.cuts(case.parsed))

    def is_valid(self, text: str) -> bool:
        try:
            return not any(self.rules.Case.parse(text).broken_limits())
        except CaseError:
            return False

    def case_of(self, text: str, path: str | None = None) -> Case:
        return self.posed(self.rules.Case.parse(text), path)

    def posed(self, parsed: Any, path: str | None = None, expected: Expected | None = None) -> Case:
        """A parsed case with its answer. The rules play it, unless what is `expected` is known."""
        text, expected = str(parsed), expected or self.expected_of(parsed)
        return Case(parsed, text, expected, (expected.steps, *self.bulk(parsed), len(text)), path)

    def expected_of(self, parsed: Any) -> Expected:
        played = self.rules(parsed)
        rules = noticed(played)
        return Expected(played.result, played.step, rules)

    def known_mistakes(self) -> list[Mistake]:
        return mistakes_of(self.rules)

    def rule_words(self) -> dict[str, str]:
        return {id: say(words) for id, words in counted_words(self.rules).items()}


def exam(
    rules: type[Simulation[Any]],
    generate: Callable[[Chance], Any],
    *,
    limits: Limits | None = None,
    built_in: Callable[[], Iterable[Any]] = tuple,
    **others: Any,
) -> GameProblem:
    """A game's problem, as the manual has plug-ins declare it."""
    return GameProblem(rules, generate, limits=limits, stored=built_in, **others)


def problem_of(game: Game) -> GameProblem:
    """The game's problem. Raises for a plug-in that has none."""
    if not isinstance(game.problem, GameProblem):
        raise UserError(say("{game} has no generator of cases, which this needs", game=game.name))
    return game.problem


def stored_cases(case: type[C]) -> list[C]:
    """The cases in `built_in.txt` beside a game's rules: one a line, with a `#` remark."""
    lines = Path(getfile(case)).with_name("built_in.txt").read_text(encoding="utf-8").splitlines()
    return [case.parse(text) for line in lines if (text := line.partition("#")[0].strip())]


def _extremes(case: type[Input], generate: Callable[[Chance], Any]) -> Iterator[Any]:
    """Cases with each number at either limit, and with the smallest and largest board.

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
