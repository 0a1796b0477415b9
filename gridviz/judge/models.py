"""Names a known mistake, or two, if playing by them gives every answer that the program gave."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

from gridviz.core.exam import Catalogue, Mistake
from gridviz.core.frames import Answer
from gridviz.core.game import AnyGame
from gridviz.judge.problems import Trial


@dataclass(frozen=True)
class Model:
    """The rules with some mistakes in them."""

    mistakes: tuple[Mistake, ...]
    rules: type
    catalogue: Catalogue[Any]

    def answer(self, case: Any) -> Answer:
        return self.catalogue.answer(case, self.rules)

    def frames(self, case: Any) -> Iterator[Any]:
        return self.catalogue.frames(case, self.rules)


def models(catalogue: Catalogue[Any], count: int) -> Iterator[Model]:
    """Every way to have this many mistakes at once."""
    for mistakes in combinations(catalogue.mistakes(), count):
        for variants in product(*(mistake.variants for mistake in mistakes)):
            yield Model(mistakes, type("Mistaken", variants, {}), catalogue)


def fitting_model(catalogue: Catalogue[Any] | None, trials: Sequence[Trial]) -> Model | None:
    """One mistake is preferred to two. Where different ones fit equally, none is named."""
    if catalogue is None or any(trial.outcome.fault for trial in trials):
        return None
    # Small failures come first, because they rule out nearly everything for nearly nothing.
    evidence = sorted(trials, key=lambda t: (t.problem.large, not t.failed, t.problem.weight))
    for count in (1, 2):
        fitting: dict[tuple[Mistake, ...], Model] = {}
        for model in models(catalogue, count):
            if model.mistakes not in fitting and _fits(model, evidence):
                fitting[model.mistakes] = model
        if fitting:
            return fitting.popitem()[1] if len(fitting) == 1 else None
    return None


def parting_step(game: AnyGame, model: Model | None, case: Any) -> int | None:
    """The first step on which a model's game differs from the real one."""
    if model is None:
        return None
    for right, wrong in zip(game.frames(case), model.frames(case), strict=False):
        if right.answer != wrong.answer or game.state_json(right) != game.state_json(wrong):
            return int(right.step)
    return None


def _fits(model: Model, trials: Sequence[Trial]) -> bool:
    return all(trial.gave(model.answer(trial.problem.case)) for trial in trials)
