"""The user's own program for making inputs."""

from collections.abc import Generator, Iterable
from contextlib import closing
from random import Random

from gridviz.compare.given import as_judge_gives
from gridviz.compare.runners import name_of, trouble
from gridviz.core.errors import UserError
from gridviz.core.language import say
from gridviz.judge.outcome import Outcome
from gridviz.judge.runner import Runner, Terms

_SEEDS = 10**9
"""They fit any language's `int`."""


class OwnGenerator:
    def __init__(self, runner: Runner, timeout: float) -> None:
        self._runner = runner
        self._terms = Terms(timeout, as_argument=True)
        self._texts: dict[str, str] = {}
        """By seed. A generator may ignore that, and must still give the same input again."""

    def input(self, rng: Random) -> str:
        seed = _seed(rng)
        return self._texts.get(seed) or self._keep(seed, self._runner.run(seed, self._terms))

    def inputs(self, rngs: Iterable[Random]) -> Generator[str, None, None]:
        with closing(self._runner.map(map(_seed, rngs), str, self._terms)) as outcomes:
            for seed, outcome in outcomes:
                yield self._keep(seed, outcome)

    def _keep(self, seed: str, outcome: Outcome) -> str:
        if outcome.fault or not outcome.output or outcome.output.isspace():
            raise UserError(
                say(
                    "the generator, {name}, fails when given the seed {seed}: {reason}",
                    name=name_of(self._runner.program.solution),
                    seed=seed,
                    reason=trouble(outcome, self._terms.timeout),
                )
            )
        return self._texts.setdefault(seed, as_judge_gives(outcome.output))


def _seed(rng: Random) -> str:
    return str(rng.randrange(_SEEDS))
