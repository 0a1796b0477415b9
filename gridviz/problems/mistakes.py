"""Names a known mistake, or two, if playing by them gives every answer that the program gave."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, NamedTuple

from gridviz.core.frames import Answer
from gridviz.problems.cases import Trial

_MOST_STEPS = 30_000
"""About three times the longest official game. Two mistakes that each end may together not."""


class Mistake(NamedTuple):
    id: str
    rule: str
    """The rule that it breaks, in a sentence."""
    habit: str
    """What the program does instead, in a sentence."""
    variants: tuple[type, ...]
    """Subclasses of the game's rules. There are several where programs differ in a detail."""


@dataclass(frozen=True)
class MistakenRules:
    """A game's rules with some mistakes in them."""

    mistakes: tuple[Mistake, ...]
    rules: Any

    def answer(self, parsed: Any) -> Answer:
        answer: Answer = self.rules.solve(parsed, _MOST_STEPS)
        return answer

    def frames(self, parsed: Any) -> Iterator[Any]:
        yield from self.rules.frames(parsed)


def mistaken_rules(known: Sequence[Mistake], count: int) -> Iterator[MistakenRules]:
    """Every way to have this many of the known mistakes at once."""
    for mistakes in combinations(known, count):
        for variants in product(*(mistake.variants for mistake in mistakes)):
            yield MistakenRules(mistakes, type("Mistaken", variants, {}))


def fitting_rules(known: Sequence[Mistake], trials: Sequence[Trial]) -> MistakenRules | None:
    """The rules that give every trial's answer, with one mistake rather than two.

    None where different mistakes fit equally.
    """
    if any(trial.outcome.fault for trial in trials):
        return None
    # Small failures come first, because they rule out nearly everything for nearly nothing.
    evidence = sorted(trials, key=lambda t: (t.case.large, not t.failed, t.case.weight))
    for count in (1, 2):
        fitting: dict[tuple[Mistake, ...], MistakenRules] = {}
        for rules in mistaken_rules(known, count):
            if rules.mistakes not in fitting and _fits(rules, evidence):
                fitting[rules.mistakes] = rules
        if fitting:
            return fitting.popitem()[1] if len(fitting) == 1 else None
    return None


def _fits(rules: MistakenRules, trials: Sequence[Trial]) -> bool:
    return all(trial.gave(rules.answer(trial.case.parsed)) for trial in trials)
