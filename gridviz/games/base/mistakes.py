"""The register of known mistakes. Each is a subclass of its game that replaces one rule."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from gridviz.core.language import say
from gridviz.games.base.simulation import Game, Simulation
from gridviz.problems.mistakes import Mistake, MistakenRules

S = TypeVar("S", bound=type[Simulation[Any]])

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


def mistakes_of(rules: type[Simulation[Any]]) -> list[Mistake]:
    """A game's known mistakes, in the reader's language."""
    known = _MISTAKES[rules.Frame].values()
    return [each._replace(rule=say(each.rule), habit=say(each.habit)) for each in known]


def parting_step(game: Game, mistaken: MistakenRules, parsed: Any) -> int | None:
    """The first step on which a game by mistaken rules differs from the real one."""
    for right, wrong in zip(game.frames(parsed), mistaken.frames(parsed), strict=False):
        if right.answer != wrong.answer or game.state_json(right) != game.state_json(wrong):
            return int(right.step)
    return None
