"""The user's own program for making inputs."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from gridviz.core.errors import UserError
from gridviz.core.language import say
from gridviz.problems.given import as_judge_gives
from gridviz.problems.inputs import AT_A_TIME, InputSource
from gridviz.problems.runners import name_of, trouble
from gridviz.processes.outcome import Outcome
from gridviz.processes.runner import Runner, Terms

_SEEDS = 10**9
"""They fit any language's `int`."""


class OwnGenerator(InputSource):
    """The user's generator. Its inputs are not shrunk: we could only guess what stays valid."""

    def __init__(self, runner: Runner, timeout: float) -> None:
        self._runner = runner
        self._terms = Terms(timeout, as_argument=True)
        self._texts: dict[str, str] = {}
        """By seed. A generator may ignore that, and must still give the same input again."""

    def inputs(self, rngs: Iterable[Random], count: int) -> Iterator[str]:
        seeds = map(_seed, rngs)
        while some := list(islice(seeds, min(count, AT_A_TIME))):
            fresh = [seed for seed in some if seed not in self._texts]
            for seed, outcome in list(self._runner.map(fresh, str, self._terms)):
                self._keep(seed, outcome)
            yield from (self._texts[seed] for seed in some)

    def _keep(self, seed: str, outcome: Outcome) -> None:
        if outcome.fault or not outcome.output or outcome.output.isspace():
            raise UserError(
                say(
                    "the generator, {name}, fails when given the seed {seed}: {reason}",
                    name=name_of(self._runner.program.solution),
                    seed=seed,
                    reason=trouble(outcome, self._terms.timeout),
                )
            )
        self._texts.setdefault(seed, as_judge_gives(outcome.output))


def _seed(rng: Random) -> str:
    return str(rng.randrange(_SEEDS))
