"""A program that is taken to be right, in the place of a game's rules."""

import statistics
import tempfile
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from pathlib import Path
from random import Random
from typing import NoReturn

from gridviz.compare.generator import OwnGenerator
from gridviz.compare.given import given_inputs
from gridviz.compare.request import CompareRequest
from gridviz.compare.runners import name_of, require_runnable, runner_of, trouble
from gridviz.compare.vary import Variations
from gridviz.core.answers import answers_in, as_answer, same
from gridviz.core.errors import UserError
from gridviz.core.exam import Exam, Survey
from gridviz.core.frames import Answer, brief
from gridviz.core.game import AnyGame, Game
from gridviz.core.language import printable, say
from gridviz.core.matching import Matching, has_decimals
from gridviz.core.signals import exiting_on_signals
from gridviz.core.source import display_name
from gridviz.judge.hints import pasted_line
from gridviz.judge.job import require_timeout
from gridviz.judge.languages import load_solution, require_known
from gridviz.judge.outcome import Outcome
from gridviz.judge.outputs import first_difference, tidied
from gridviz.judge.problems import Problem, Trial, pose, randoms
from gridviz.judge.program import Solution
from gridviz.judge.runner import Runner, Terms
from gridviz.judge.session import Progress
from gridviz.judge.warnings import Caveat, Rejection
from gridviz.run.inputs import expected_output

_LEAST_PATIENCE, _TIMES_THE_USUAL = 0.1, 4
_SORTED = 100
"""Varied inputs are made so many at a time, and tried from the smallest."""
_DRAWS = 3
"""For one generated case, before a known input stands in."""


class ReferenceProgram:
    """Its `game` has an input's text for a case, and the reference's output for the answer.

    An input that the reference cannot answer counts as past the game's limits, which keeps it
    from the judge and the shrinker. Any thread may use it.
    """

    def __init__(self, runner: Runner, scratch: Path, timeout: float, tolerance: float) -> None:
        self.program = runner.program
        self.scratch = scratch
        self.name = name_of(runner.program.solution)
        self.given: list[Problem] = []
        """The user's inputs that it answers, lightest first."""
        self.remarks: list[Caveat] = []
        self.dropped: list[str] = []
        """Why it gave no answer, for each input that the latest `posed` has dropped."""
        self.game: AnyGame = Game(
            "compare",
            str,
            _unknown,
            _unknown,
            _unknown,
            broken_limits=lambda text: [] if self._answers_to(text) else [self._troubles[text]],
            exam=Exam(
                self._generate,
                built_in=lambda: [problem.text for problem in self.given],
                simpler=self._simpler,
                bulk=_bulk,
                survey=lambda text: Survey(self._answers[text], 0, frozenset(), self._matching),
            ),
        )
        self._runner = runner
        self._timeout = self._patience = timeout
        self._matching = Matching(tolerance)
        self._answers: dict[str, str] = {}
        self._troubles: dict[str, str] = {}
        self._disputed: dict[str, Caveat] = {}
        """The given inputs whose answer files it contradicts."""
        self._source: Variations | OwnGenerator
        self._variations: Variations | None = None
        """The source, if it is that. Only its inputs are open to doubt."""

    def learn(
        self, inputs: Mapping[str, str], generator: OwnGenerator | None, own: Solution
    ) -> None:
        """Answers the given inputs, and settles where more come from."""
        seconds = []
        for text, outcome in self._runner.map(inputs, str, Terms(self._timeout)):
            if self._keep(text, outcome, self._timeout):
                seconds.append(outcome.seconds)
                if remark := self._disagreement(inputs[text], self._answers[text]):
                    self.remarks.append(remark)
                    self._disputed[text] = remark
            else:
                self.remarks.append(self._failure(inputs[text], self._troubles[text]))
        self.given = [pose(self.game, text, inputs[text]) for text in self._answers]
        self.given.sort(key=lambda problem: problem.weight)
        if generator:
            self._source = generator
        elif self.given:
            usual = statistics.median(seconds)
            self._patience = min(self._timeout, _LEAST_PATIENCE + _TIMES_THE_USUAL * usual)
            self._variations = Variations(dict(self._answers), self._runner, self._patience, own)
            self._source = self._variations
        else:
            raise UserError(self.remarks[0].message)

    def drafts(self, seed: int, wanted: int) -> Generator[str, None, None]:
        """New inputs, for as long as there are any. It has yet to answer them."""
        rngs, seen = randoms(seed), {problem.text for problem in self.given}
        texts = (
            self._source.inputs(rngs)
            if isinstance(self._source, OwnGenerator)
            else _small_first(map(self._source.vary, rngs), min(wanted, _SORTED))
        )
        repeats = 0
        with closing(texts):
            for text in texts:
                repeats = repeats + 1 if text in seen else 0
                if repeats > 2 * _SORTED:
                    return
                if not repeats:
                    seen.add(text)
                    yield text

    def posed(self, texts: Iterable[str]) -> Generator[Problem, None, None]:
        """Those that it answers, several at a time."""
        self.dropped = []
        with closing(self._runner.map(texts, str, Terms(self._patience))) as outcomes:
            for text, outcome in outcomes:
                if self._keep(text, outcome, self._patience):
                    yield pose(self.game, text)
                else:
                    self.dropped.append(self._troubles[text])

    def again(self, problem: Problem) -> Problem | None:
        """One from an earlier search, since when the reference may have changed."""
        outcome = self._runner.run(problem.text, Terms(self._timeout))
        is_answered = self._keep(problem.text, outcome, self._timeout)
        return pose(self.game, problem.text, problem.path) if is_answered else None

    def misreads(self, problem: Problem) -> bool:
        """Whether it reads a varied input otherwise than a sample. If so, that is dropped."""
        if is_misread := bool(self._variations and self._variations.is_misread(problem.text)):
            self.dropped.append(say("it reads more of it, or less, than of a sample"))
        return is_misread

    def require_answers(self, problems: Sequence[Problem]) -> None:
        """Raises if what it printed for these is no answer to them."""
        answers = {problem.survey.answer for problem in problems}
        if answers == {""}:
            raise UserError(
                say(
                    "the reference, {name}, prints nothing on any input, so there is nothing to "
                    "compare. If its code is in a function, call that and print the result.",
                    name=self.name,
                )
            )
        line = pasted_line(self.program.solution) if len(answers) == 1 else None
        if line and self.answers_as_without_input(answers):
            raise UserError(
                say(
                    "the reference, {name}, never reads its input: line {line} has a pasted text "
                    "in its place",
                    name=self.name,
                    line=line,
                )
            )

    def answers_as_without_input(self, answers: Set[Answer]) -> bool:
        """Whether the only one of these answers is what it prints when it is given no input."""
        unfed = self._runner.run("", Terms(self._patience)) if len(answers) == 1 else None
        return bool(unfed and not unfed.fault and {tidied(unfed.output or "")} == answers)

    def require_undisputed(self, failure: Trial) -> None:
        """Raises if the program fails only by printing what the sample's own answer file says."""
        problem, printed = failure.problem, str(failure.outcome.answer)
        remark = None if failure.outcome.fault else self._disputed.get(problem.text)
        if remark and problem.path and not self._disagreement(problem.path, printed):
            doubt = say(
                "Your program prints what that file says. Either the reference is wrong or several "
                "answers are right, so it cannot be the judge of yours."
            )
            raise UserError(f"{remark.message}\n{doubt}")

    def _answers_to(self, text: str) -> bool:
        if text not in self._answers and text not in self._troubles:
            self._keep(text, self._runner.run(text, Terms(self._patience)), self._patience)
        return text in self._answers

    def _keep(self, text: str, outcome: Outcome, timeout: float) -> bool:
        if outcome.fault:
            self._troubles[text] = trouble(outcome, timeout)
        elif self._variations and self._variations.lacks_an_answer(outcome.output or ""):
            is_silent = not tidied(outcome.output or "")
            self._troubles[text] = (
                say("it prints nothing") if is_silent else say("it finds no answer")
            )
        else:
            self._answers[text] = tidied(outcome.output or "")
            self._learn_numbers(self._answers[text])
            return True
        return False

    def _learn_numbers(self, answer: str) -> None:
        """C++ and JavaScript print a real number as `1`, so any one answer may not tell."""
        if not self._matching.is_real and has_decimals(answer):
            self._matching = self._matching._replace(is_real=True)

    def _generate(self, rng: Random) -> str:
        draw = self._source.input if isinstance(self._source, OwnGenerator) else self._source.vary
        texts = (draw(rng) for _ in range(_DRAWS))
        return next(filter(self._answers_to, texts), None) or next(iter(self._answers))

    def _simpler(self, text: str) -> Iterator[str]:
        """A generator's inputs are not shrunk, since we could only guess at what stays valid."""
        if self._variations:
            bulk = _bulk(text)
            yield from (each for each in self._variations.simpler(text) if _bulk(each) < bulk)

    def _failure(self, path: str, reason: str) -> Caveat:
        message = say(
            "the reference, {name}, fails on {input}: {reason}",
            name=self.name,
            input=display_name(path),
            reason=reason,
        )
        return Caveat("reference-fails", message, Rejection.NO)

    def _disagreement(self, path: str, answer: str) -> Caveat | None:
        file, stated = expected_output(path) or ("", answer)
        self._learn_numbers(stated)
        readings = (read(stated) for read in (as_answer, answers_in))
        if any(same(tokens, as_answer(answer), self._matching) for tokens in readings):
            return None
        if difference := first_difference(stated, answer, self._matching):
            message = say(
                'the reference, {name}, may be wrong: line {line} of {file} is "{stated}", '
                'but it prints "{printed}"',
                name=self.name,
                line=difference.line,
                file=file,
                stated=printable(brief(difference.expected or "")),
                printed=printable(brief(difference.actual or "")),
            )
            return Caveat("reference-disagrees", message, Rejection.NO)
        return None


@contextmanager
def open_reference(request: CompareRequest, progress: Progress) -> Iterator[ReferenceProgram]:
    require_timeout(request.timeout)
    own, solution = load_solution(request.path, request.tools), load_solution(request.reference)
    require_known(own, request.tools)
    require_runnable(solution, say("reference"), request)
    inputs = given_inputs(request.inputs, [own, solution])
    if not inputs and request.generator is None:
        raise UserError(
            say("no input to compare on; name a sample file or a folder, or give --generator")
        )
    with ExitStack() as stack:
        stack.enter_context(exiting_on_signals())
        folder = tempfile.TemporaryDirectory(prefix="gridviz-", ignore_cleanup_errors=True)
        scratch = Path(stack.enter_context(folder))
        progress(say("Compiling"), 0, None)
        runner = stack.enter_context(runner_of(solution, say("reference"), request, scratch))
        generator = None
        if request.generator is not None:
            maker = runner_of(load_solution(request.generator), say("generator"), request, scratch)
            generator = OwnGenerator(stack.enter_context(maker), request.timeout)
        progress(say("Running the reference"), 0, None)
        reference = ReferenceProgram(runner, scratch, request.timeout, request.tolerance)
        reference.learn(inputs, generator, own)
        yield reference


def _small_first(texts: Iterator[str], batch: int) -> Generator[str, None, None]:
    while some := sorted(islice(texts, batch), key=len):
        yield from some


def _bulk(text: str) -> tuple[int, ...]:
    """Less to read, or else more of it alike, or else smaller digits."""
    characters = Counter("".join(text.split()))
    unlike = characters.total() - max(characters.values(), default=0)
    return characters.total(), unlike, sum(ord(c) * count for c, count in characters.items())


def _unknown(*_: object) -> NoReturn:
    raise TypeError("a reference has answers, but no frames")
