"""A problem that is known only by its samples and by a friend's accepted program."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from random import Random

from gridviz.core.errors import UserError
from gridviz.core.language import say
from gridviz.core.matching import USUAL_TOLERANCE
from gridviz.core.progress import Progress
from gridviz.languages import Toolchain, load_solution, require_known
from gridviz.problems import doubts
from gridviz.problems.cases import Case, Expected, Trial, randoms
from gridviz.problems.caveats import Caveat
from gridviz.problems.generator import OwnGenerator
from gridviz.problems.given import given_inputs
from gridviz.problems.inputs import AT_A_TIME, InputSource
from gridviz.problems.problem import Problem
from gridviz.problems.reference import ReferenceProgram
from gridviz.problems.runners import runner_of, tools_for
from gridviz.problems.sizes import Size
from gridviz.problems.vary import Variations
from gridviz.processes.program import Program, Solution
from gridviz.processes.scratch import scratch_folder

_LEAST_PATIENCE, _TIMES_THE_USUAL = 0.1, 4
"""On a varied input, the reference has hung if it takes so much longer than on the samples."""
_MOST_FRUITLESS = 200
"""After so many inputs in a row that are repeats or have no answer, there are no new ones."""


@dataclass(frozen=True)
class Friend:
    """The files that the user has named."""

    reference: str
    samples: Sequence[str] = ()
    """Files and folders."""
    generator: str | None = None
    tolerance: float = USUAL_TOLERANCE


class FriendProblem(Problem):
    """The reference's output is the answer, and an input that it cannot answer is invalid."""

    name, knows_format = "compare", False
    reference: ReferenceProgram

    def __init__(
        self,
        reference: ReferenceProgram,
        samples: Mapping[str, str],
        generator: OwnGenerator | None,
        own: Solution,
    ) -> None:
        """`samples` gives each one's file, by its text. `own` is the user's program."""
        self.reference, self.has_generator = reference, generator is not None
        reference.answer_all(samples)
        remarks = (doubts.about_sample(reference, text, path) for text, path in samples.items())
        self._remarks = list(filter(None, remarks))
        answered = [self.case_of(text, samples[text]) for text in reference.answers]
        self._samples = sorted(answered, key=lambda case: case.weight)
        self._source: InputSource = generator or self._variations(own)
        reference.lacks_an_answer = self._source.lacks_an_answer
        self._drafts: list[str] = []
        """The latest new inputs in their order, with those that have no answer."""
        self._misread = set[str]()

    def built_in(self) -> list[Case]:
        return self._samples

    def generated(self, seed: int, count: int) -> Iterator[Case]:
        self._drafts = []
        return islice(self._new_cases(seed, count, self._drafts), count)

    def simpler(self, case: Case) -> Iterator[str]:
        return (text for text in self._source.simpler(case.text) if _bulk(text) < _bulk(case.text))

    def is_valid(self, text: str) -> bool:
        self.reference.answer_all([text])
        return text in self.reference.answers

    def case_of(self, text: str, path: str | None = None) -> Case:
        expected = Expected(self.reference.answers[text], 0, matching=self.reference.matching)
        return Case(None, text, expected, (0, *_bulk(text), len(text)), path)

    def edge_cases(self, seed: int, past_samples: bool) -> list[Case]:
        texts = dict.fromkeys(self._source.edges(Random(seed), past_samples))
        for sample in self._samples:
            texts.pop(sample.text, None)
        self.reference.answer_all(texts)
        cases = (self.case_of(text) for text in texts if text in self.reference.answers)
        return sorted(cases, key=lambda case: case.weight)

    def oddity(self, case: Case) -> str:
        return "" if case.path else self._source.oddity(case.text)

    def growing(self, seed: int) -> Iterator[Iterator[str]]:
        return self._source.growing(Random(seed))

    def size_of(self, case: Case) -> Size:
        return self._source.size_of(case.text) or super().size_of(case)

    def usual_cases(self, program: Program) -> int:
        return min(program.cases, self.reference.program.cases)

    def disowns(self, case: Case) -> bool:
        if is_misread := case.path is None and self._source.is_misread(case.text):
            self._misread.add(case.text)
        return is_misread

    def review(self, trials: Sequence[Trial], failure: Trial | None, wanted: int) -> list[Caveat]:
        reference, new = self.reference, self._new_inputs(trials)
        warnings = [*self._remarks, *doubts.shortfall(reference, new)]
        if not trials:
            if warnings:
                raise UserError(warnings[-1].message)
            return []
        doubts.require_answers(reference, [trial.case for trial in trials])
        if failure and failure.case.path:
            doubts.require_undisputed(reference, failure)
        elif failure:
            doubts.require_valid_inputs(reference, new)
        elif wanted:
            doubts.require_evidence(reference, new)
        return warnings

    def _variations(self, own: Solution) -> Variations:
        reference = self.reference
        if not reference.answers:
            raise UserError(self._remarks[0].message)
        usual = statistics.median(reference.seconds.values())
        reference.timeout = min(reference.timeout, _LEAST_PATIENCE + _TIMES_THE_USUAL * usual)
        return Variations(dict(reference.answers), reference.runner, reference.timeout, own)

    def _new_cases(self, seed: int, count: int, drafts: list[str]) -> Iterator[Case]:
        texts, fruitless = self._source.inputs(randoms(seed), count), 0
        seen = {case.text for case in self._samples}
        while fruitless < _MOST_FRUITLESS and (some := list(islice(texts, min(count, AT_A_TIME)))):
            fresh = [text for text in dict.fromkeys(some) if text not in seen]
            seen.update(fresh)
            drafts += fresh
            self.reference.answer_all(fresh)
            answered = [text for text in fresh if text in self.reference.answers]
            fruitless = 0 if answered else fruitless + len(some)
            yield from map(self.case_of, answered)

    def _new_inputs(self, trials: Sequence[Trial]) -> doubts.NewInputs:
        """Drafts past the last that was tried are left out: their number depends on timing."""
        tried = [trial.case for trial in trials if trial.case.path is None]
        drafts = self._drafts[: self._drafts.index(tried[-1].text)] if tried else self._drafts
        misread = say("it reads more of it, or less, than of a sample")
        reasons = self.reference.troubles | dict.fromkeys(self._misread, misread)
        dropped = [reasons[text] for text in drafts if text in reasons]
        return doubts.NewInputs(tried, dropped, self.has_generator)


@contextmanager
def friend_problem(
    friend: Friend, own: Solution, tools: Toolchain, timeout: float, progress: Progress
) -> Iterator[FriendProblem]:
    """The problem, for as long as its programs are kept running. `tools` run the user's `own`."""
    solution = load_solution(friend.reference)
    require_known(own, tools)
    its_tools = tools_for(solution, say("reference"), own, tools)
    samples = given_inputs(friend.samples, [own, solution])
    if not samples and friend.generator is None:
        raise UserError(
            say("no input to compare on; name a sample file or a folder, or give --generator")
        )
    with scratch_folder() as scratch, ExitStack() as stack:
        progress(say("Compiling"), 0, None)
        runner = stack.enter_context(runner_of(solution, its_tools, say("reference"), scratch))
        generator = None
        if friend.generator is not None:
            maker, role = load_solution(friend.generator), say("generator")
            making = runner_of(maker, tools_for(maker, role, own, tools), role, scratch)
            generator = OwnGenerator(stack.enter_context(making), timeout)
        progress(say("Running the reference"), 0, None)
        reference = ReferenceProgram(runner, timeout, friend.tolerance)
        yield FriendProblem(reference, samples, generator, own)


def _bulk(text: str) -> tuple[int, ...]:
    """Less to read, or else more of it alike, or else smaller digits."""
    characters = Counter("".join(text.split()))
    unlike = characters.total() - max(characters.values(), default=0)
    return characters.total(), unlike, sum(ord(c) * count for c, count in characters.items())
