"""The register of known mistakes. Each is a subclass of its game that replaces one rule."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from gridviz.core.exam import Catalogue, Mistake
from gridviz.core.language import say
from gridviz.games.base.simulation import Simulation

S = TypeVar("S", bound=type[Simulation[Any]])

_MOST_STEPS = 30_000
"""About three times the longest official game. Two mistakes that each end may together not."""

_MISTAKES: defaultdict[type, dict[str, Mistake]] = defaultdict(dict)
"""By the game's class of frames, which its mistakes inherit."""


def mistake(id: str, rule: str = "", habit: str = "") -> Callable[[S], S]:
    """Marks a subclass of a game that replaces one rule. `rule` says in a sentence what is right,
    and `habit` what the program does instead. A further variant gives the id alone.
    """

    def register(rules: S) -> S:
        known = _MISTAKES[rules.Frame].setdefault(id, Mistake(id, rule, habit, ()))
        _MISTAKES[rules.Frame][id] = known._replace(variants=(*known.variants, rules))
        return rules

    return register


def catalogue(game: type[Simulation[Any]]) -> Catalogue[Any]:
    def translated() -> list[Mistake]:
        known = _MISTAKES[game.Frame].values()
        return [each._replace(rule=say(each.rule), habit=say(each.habit)) for each in known]

    return Catalogue(
        mistakes=translated,
        answer=lambda case, rules: rules.solve(case, _MOST_STEPS),
        frames=lambda case, rules: rules.frames(case),
    )
