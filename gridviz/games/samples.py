"""Finds the cases of any game in a file, among headings, comments and pasted answers.

Only a game's `parse` knows where a case ends, so it is shown the lines from where one begins, and
its `Reader` says how far it got. Whatever looks like data must then be a case or an answer: that
is what keeps a wrong count an error.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from gridviz.core.answers import Tokens, as_answer, share_out
from gridviz.core.errors import CaseError, IncompleteCaseError
from gridviz.core.language import say
from gridviz.core.reader import split_lines, unexpected, watching_readers
from gridviz.core.text_lines import TextLine, lines_of
from gridviz.games.base.simulation import Game

_WINDOW = 256
"""The lines that `parse` is shown at first. All the rest, for each case, would be quadratic."""


@dataclass
class Sample:
    """A case, with the answer that its file states for it."""

    case: Any
    solve: Callable[[Any], object]
    stated: Tokens | None = None
    stated_on: int = 0
    """The number of the line that states it."""

    @cached_property
    def output(self) -> object:
        """The answer by the rules."""
        return self.solve(self.case)

    @property
    def answer(self) -> Tokens:
        return as_answer(self.output)


def read_samples(game: Game, text: str) -> list[Sample]:
    """The text's cases. Raises `CaseError`, or `IncompleteCaseError` if more text could help."""
    alone = None
    with watching_readers() as readers:
        try:
            alone = [Sample(game.parse(text), game.solve)]
        except CaseError:
            if not readers:
                raise
    if alone and (not readers or _is_whole(text, readers[-1].lines_read)):
        return alone
    try:
        return _read_lines(game, lines_of(text))
    except CaseError:
        if alone:  # A `parse` that never calls `finish` may read the rest by other means.
            return alone
        raise


def _is_whole(text: str, read: range) -> bool:
    """Whether nothing is left over, and no data with a comment was taken for a title."""
    lines = split_lines(text)
    above, below = "\n".join(lines[: read.start]), "".join(lines[read.stop :])
    return not below.strip() and all(line.is_heading() for line in lines_of(above))


def _read_lines(game: Game, lines: list[TextLine]) -> list[Sample]:
    """Reads them as a run of cases or, failing that, as a count followed by that many cases."""
    start = _first_data(lines)
    try:
        return _Scanner(game, lines[start:]).scan()
    except CaseError as error:
        fault = error
    if titles := [line.number for line in lines[:start] if line.tokens]:
        fault = fault.noting(say("(line {number} was taken for a title)", number=titles[-1]))
    if start == len(lines) or not (lines[start].is_number and len(lines[start].tokens[0]) < 10):
        raise fault
    count, *rest = lines[start:]
    counted = _Scanner(game, rest[_first_data(rest) :])
    try:
        samples = counted.scan()
    except CaseError as error:
        if error.line_number <= fault.line_number:
            raise fault from None
        if counted.samples:
            raise
        # Neither reading gave a whole case, so either may be the one that was meant.
        note = say(
            "(or, if line {number} counts the cases, {fault})",
            number=count.number,
            fault=error.heading,
        )
        raise type(error)(*fault.noting(note).args) from None
    if _are_numbered(samples, count, rest):
        return [*(Sample(sample.case, game.solve) for sample in samples[:-1]), samples[-1]]
    if (found := len(samples)) != (promised := int(count.tokens[0])):
        kind = IncompleteCaseError if found < promised else CaseError
        problem = say(
            "this was taken for the number of cases, but the file holds {count}", count=found
        )
        raise kind(problem, count.number, count.text)
    return samples


def _are_numbered(samples: list[Sample], top: TextLine, rest: list[TextLine]) -> bool:
    """Whether what passed for a count and for answers is just 1, 2, 3 above the cases."""
    bare = {line.number for line in rest if line.is_number}
    return top.tokens == ["1"] and all(
        sample.stated == (str(following),) and sample.stated_on in bare
        for following, sample in enumerate(samples[:-1], 2)
    )


def _first_data(lines: list[TextLine]) -> int:
    data = (index for index, line in enumerate(lines) if line.tokens and not line.is_heading())
    return next(data, len(lines))


class _Scanner:
    """Reads lines that begin with a case."""

    def __init__(self, game: Game, lines: list[TextLine]) -> None:
        self._game = game
        self._lines = lines
        self._next = 0
        self.samples: list[Sample] = []
        self._words: set[str] = set()
        self._opening_width: int | None = None
        """The tokens on the first line of a case, unless each case is on one line."""

    def scan(self) -> list[Sample]:
        self._read_case()
        while self._read_answers_and_case():
            pass
        return self.samples

    def _read_answers_and_case(self) -> bool:
        """What follows a case, through to the end of the next. False if there is no next."""
        numbers: list[TextLine] = []
        headings: list[TextLine] = []
        faults: list[CaseError] = []
        label = self._take_label(self._lines[self._next - 1])
        while self._next < len(self._lines):
            line = self._lines[self._next]
            if not line.tokens or line.is_heading(self._words):
                label = self._take_label(line) or label
                if line.wording:
                    headings.append(line)
            else:
                try:
                    self._read_later_case()
                except CaseError as error:
                    faults.append(error)
                else:
                    stated = _right_answers(numbers, headings)
                    self._take_numbers(stated, label, faults, self.samples[:-1])
                    return True
                if not line.is_number or (not numbers and self._continues_a_column()):
                    raise _furthest(*faults)
                numbers.append(line)
            self._next += 1
        self._take_numbers(_right_answers(numbers, headings), label, faults, self.samples)
        return False

    def _read_later_case(self) -> None:
        """With no blank line or heading above it, a case must open with as many tokens as the
        first did. Otherwise the line is left over from the case before, which is an error.
        """
        line = self._lines[self._next]
        alike = self._opening_width in (None, len(line.tokens))
        if not alike and (line.is_number or self._line_above()):
            problem = unexpected(say("the end of the case"), line.tokens[0])
            raise CaseError(problem, line.number, line.text)
        try:
            self._read_case()
        except CaseError as error:
            note = say(
                "(in case {case}, from line {number})",
                case=len(self.samples) + 1,
                number=line.number,
            )
            raise error.noting(note) from None

    def _read_case(self) -> None:
        size = _WINDOW
        while True:
            window = self._lines[self._next : self._next + size]
            try:
                case, length = self._parse(window)
                break
            except IncompleteCaseError:
                if len(window) < size:
                    raise
                size *= 4
        if self.samples or _first_data(self._lines[length:]) < len(self._lines) - length:
            _check_line_ends(case, window[:length])
        if not self.samples and length > 1:
            self._opening_width = len(window[0].tokens)
        self.samples.append(Sample(case, self._game.solve))
        self._next += length

    def _parse(self, window: list[TextLine]) -> tuple[Any, int]:
        """The case at the top of these lines, and how many of them it takes."""
        with watching_readers(more_may_follow=True) as readers:
            try:
                case = self._game.parse("\n".join(map(_as_data, window)))
            except CaseError as error:
                if not window:
                    raise
                line = window[min(error.line_number, len(window)) - 1]
                raise type(error)(error.problem, line.number, line.text, error.column) from None
        self._words |= readers[-1].words
        return case, readers[-1].lines_read.stop

    def _take_label(self, line: TextLine) -> TextLine | None:
        """Gives a labelled answer to its case. Returns a title, whose answer is still to come."""
        label = line.label
        if not label or label.value is None or label.may_be_title:
            return line if label else None
        numbered = self.samples[label.case - 1 : label.case] if label.case else []
        sample = next((one for one in numbered if one.stated is None), self.samples[-1])
        if sample.stated is None:
            sample.stated, sample.stated_on = (label.value,), line.number
        return None

    def _take_numbers(
        self,
        numbers: list[TextLine],
        title: TextLine | None,
        faults: list[CaseError],
        above: list[Sample],
    ) -> None:
        """Lone numbers are the answer of the case above them, or the answers of all above."""
        last = above[-1]
        if not numbers:
            if title and title.label and title.label.value and last.stated is None:
                last.stated, last.stated_on = (title.label.value,), title.number
            return
        stated = tuple(line.tokens[0] for line in numbers)
        if len(stated) > 1 and all(sample.stated is None for sample in above):
            shares = share_out(stated, [sample.answer for sample in above])
            if shares and len(above) > 1:
                lines = iter(numbers)
                for sample, share in zip(above, shares, strict=True):
                    taken = [next(lines).number for _ in share]
                    sample.stated, sample.stated_on = share, min(taken, default=0)
                return
        if last.stated is not None or (len(stated) > 1 and len(last.answer) == 1):
            raise _furthest(*faults)
        last.stated, last.stated_on = stated, numbers[0].number

    def _line_above(self) -> TextLine | None:
        """The data right above the next line, with no blank line or heading between."""
        above, line = self._lines[self._next - 1 : self._next + 1]
        touches = above.number + 1 == line.number and above.tokens
        return above if touches and not above.is_heading(self._words) else None

    def _continues_a_column(self) -> bool:
        """A lone number right under another is no answer, but one more than a count allowed for."""
        above = self._line_above()
        return above is not None and above.is_number


def _right_answers(numbers: list[TextLine], headings: list[TextLine]) -> list[TextLine]:
    """A post may give a program's `output` as well as the right `answer`. Drops the former."""
    by_heading: dict[str, list[TextLine]] = {}
    right = None
    for number in numbers:
        heading = next((one for one in reversed(headings) if one.number < number.number), None)
        if heading is None:
            return numbers
        group = by_heading.setdefault(heading.wording, [])
        group.append(number)
        if right is None and heading.announces_right_answer:
            right = group
    return right if right and set(map(len, by_heading.values())) == {len(right)} else numbers


def _check_line_ends(case: Any, lines: list[TextLine]) -> None:
    """In a file of several cases, a line may only end where one of the judge's format does.

    A wrong count can take just enough numbers from the neighbours to parse, and then this is all
    that shows it. It needs a case whose `str` is the judge's format.
    """
    ends = list(accumulate(len(line.tokens) for line in lines))
    judged = list(accumulate(len(line.split()) for line in str(case).splitlines()))
    if len(judged) < 2 or judged[-1] != ends[-1]:
        return
    allowed = set(judged)
    for line, end in zip(lines, ends, strict=True):
        if end not in allowed:
            problem = say("this line's length does not fit the sizes and counts above it")
            raise CaseError(problem, line.number, line.text)


def _as_data(line: TextLine) -> str:
    """The line as `parse` sees it. An answer keeps its label, so that no case runs past it."""
    commented_out = line.label is not None and line.label.case is not None
    return " ".join(line.tokens) or ("" if commented_out else line.text)


def _furthest(*faults: CaseError) -> CaseError:
    """The error of the reading that got furthest, which is the one that was meant."""
    return max(faults, key=lambda fault: fault.line_number)
