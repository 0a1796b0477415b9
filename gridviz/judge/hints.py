"""Names the cause of a failure that lies in how a program reads or prints, not in its rules."""

import ast
import re
from itertools import islice
from typing import NamedTuple

from gridviz.core.language import printable, say
from gridviz.judge.allowances import PYTHON
from gridviz.judge.code import line_at, literals
from gridviz.judge.languages.python import syntax_tree
from gridviz.judge.outcome import Verdict
from gridviz.judge.outputs import strays, tidied
from gridviz.judge.problems import Problem, Trial, generated
from gridviz.judge.program import Solution
from gridviz.judge.runner import Terms
from gridviz.judge.session import LIMITS, OVERRUNS, Session
from gridviz.judge.timing import limit_words

_SAMPLE, _SAMPLED_FROM = 5, 30
_QUOTED_CHARACTERS = 40
_PASTED_INPUT = re.compile(r"(?:sys\.)?(?:stdin|input) = .*StringIO\(")
_SAMPLE_TEXT = re.compile(r"""["'`(\\\s]+\d+(?:\s|\\n)+[^\s"'`%{]""")
"""A literal that begins as an input does: with a number, and then more."""


class Hint(NamedTuple):
    id: str
    message: str
    line: int | None = None
    may_be_rules: bool = False
    """Whether a mistake in the rules could be behind it, as with a game that never ends."""


def too_slow(session: Session, seconds: float) -> Hint:
    """For a program that was right until it was timed, and then had so many seconds."""
    sentences = [
        say(
            "The program is right on the smaller cases, but needs over {seconds:g} s "
            "for one of the slowest that the problem allows.",
            seconds=seconds,
        ),
        limit_words(session),
    ]
    if session.runner.program.allowance == PYTHON:
        sentences.append(say("If you will submit it as PyPy, check it with --python pypy3."))
    return Hint("too-slow", " ".join(filter(None, sentences)))


def hint_for(session: Session, failure: Trial, *, has_rules: bool = True) -> Hint | None:
    """The first that applies. Without a game's rules, an input may well start with a count."""
    explanations = [_pasted_input, _prompt]
    if failure.verdict == Verdict.WRONG_ANSWER and failure.problem.judged_whole:
        explanations += [_layout, _stray_lines]
    elif failure.verdict == Verdict.WRONG_ANSWER:
        explanations += [_answer_not_last, _text_with_answer]
    explanations.append(_answer_on_stderr)
    if has_rules:
        explanations.append(_count_of_cases)
    explanations += [_no_input_read, _slowed_by_prints, _stack_overflow]
    return next(filter(None, (explain(session, failure) for explain in explanations)), None)


def _prompt(session: Session, failure: Trial) -> Hint | None:
    program = session.runner.program
    for node in ast.walk(syntax_tree(program.solution)) if program.python else ():
        match node:
            case ast.Call(ast.Name("input"), [ast.Constant(str(text))]) if (
                text.strip() and text.strip() in str(failure.outcome.answer)
            ):
                message = say(
                    "The prompt in input() is printed, and counts as output. "
                    "Call input() with nothing in the brackets."
                )
                return Hint("prompt", message, node.lineno)
    return None


def _answer_not_last(session: Session, failure: Trial) -> Hint | None:
    """The same line, counted from the end, must be right in every case that fails."""

    def distances(trial: Trial) -> set[int]:
        lines = reversed(trial.outcome.ending.split("\n"))
        return {up for up, line in enumerate(lines) if line.strip() == _answer(trial.problem)}

    common = set.intersection(*map(distances, _alike(session, failure)))
    if not common:
        return None
    if min(common) == 1:
        message = say("The right answer is on the line above the last. Print nothing after it.")
    else:
        message = say(
            "The right answer is {count} lines above the last. Print nothing after it.",
            count=min(common),
        )
    return Hint("answer-not-last", message)


def _text_with_answer(session: Session, failure: Trial) -> Hint | None:
    if not all(map(_has_answer, _alike(session, failure))):
        return None
    message = say(
        'The right answer is there, but as "{text}". '
        "Debugging prints, prompts and labels all count as output; print the number alone.",
        text=printable(str(failure.outcome.answer)[-_QUOTED_CHARACTERS:]),
    )
    return Hint("text-with-answer", message)


def _layout(session: Session, failure: Trial) -> Hint | None:
    if any(
        str(trial.outcome.answer).split() != _answer(trial.problem).split()
        for trial in _alike(session, failure)
    ):
        return None
    message = say(
        "The values are right, but the spaces or line breaks between them are not. "
        "A judge compares line by line."
    )
    return Hint("layout", message)


def _stray_lines(session: Session, failure: Trial) -> Hint | None:
    """Only the shape of a line tells a debugging print from a rule that prints too often."""
    found = [strays(_answer(t.problem), str(t.outcome.answer)) for t in _alike(session, failure)]
    if not all(found):
        return None
    usual = {_shape(line) for t in session.trials for line in _answer(t.problem).split("\n")}
    odd = next((line for lines in found for line in lines if _shape(line) not in usual), None)
    if odd is None:
        message = say(
            "The right lines are all there, but among others. "
            "Either those are debugging prints, or the program prints when it should not."
        )
    else:
        message = say(
            'The right lines are all there, but among others such as "{text}". '
            "Debugging prints count as output; remove them.",
            text=printable(odd[:_QUOTED_CHARACTERS]),
        )
    return Hint("stray-lines", message, may_be_rules=odd is None)


def _shape(line: str) -> str:
    return re.sub(r"-?\d+", "0", line)


def _answer_on_stderr(session: Session, failure: Trial) -> Hint | None:
    if failure.outcome.fault or any(trial.outcome.ending for trial in session.trials):
        return None
    terms, right = Terms(session.timeout, keep="stderr"), _answer(failure.problem).encode().split()
    words = session.runner.run(failure.problem.text, terms).kept.rsplit(maxsplit=len(right))
    if words[-len(right) :] != right:
        return None
    message = say(
        "The right answer goes to standard error (stderr), which a judge does not read. "
        "Print it to standard output."
    )
    return Hint("answer-on-stderr", message)


def _count_of_cases(session: Session, failure: Trial) -> Hint | None:
    """Tried out: a few cases, no two with the same answer, are each given with a 1 before them."""
    if 2 * sum(trial.failed for trial in session.trials) <= len(session.trials):
        return None
    small = (p for p in islice(generated(session.game, 0), _SAMPLED_FROM) if not p.large)
    sample = list({_answer(problem): problem for problem in small}.values())[:_SAMPLE]
    terms = Terms(session.patience(failure.problem))
    outcomes = session.runner.map(sample, lambda problem: "1\n" + problem.text, terms)
    right = sum(_has_answer(Trial(problem, outcome)) for problem, outcome in outcomes)
    if right < 2 or 2 * right <= len(sample):
        return None
    message = say(
        "The program expects a count of cases first. "
        "This problem's input is one case with no count, and its output is the answer alone."
    )
    return Hint("count-of-cases", message)


def _ignores_input(session: Session, failure: Trial) -> bool:
    """Tried out: the program does with no input just what it does with every case."""
    if any(t.outcome.fault or t.outcome.ending != failure.outcome.ending for t in session.trials):
        return False
    unfed = session.runner.run("", Terms(session.timeout))
    return not unfed.fault and unfed.ending == failure.outcome.ending


def _pasted_input(session: Session, failure: Trial) -> Hint | None:
    line = pasted_line(session.solution)
    if not (line and failure.outcome.ending and _ignores_input(session, failure)):
        return None
    message = say("This puts a pasted text in place of the input. Remove it.")
    return Hint("no-input-read", message, line)


def _no_input_read(session: Session, failure: Trial) -> Hint | None:
    if not _ignores_input(session, failure):
        return None
    message = say(
        "The program does the same with no input at all, so it may never read its input. "
        "If the code is in a function, is that called?"
    )
    return Hint("no-input-read", message)


def pasted_line(solution: Solution) -> int | None:
    """The line that holds an input, in a program that is known to answer without reading one."""
    for node in ast.walk(syntax_tree(solution)):
        if isinstance(node, ast.Assign) and _PASTED_INPUT.match(ast.unparse(node)):
            return node.lineno
    for text in literals(solution):
        # A literal that begins a line is a remark, as where a sample is kept in a docstring.
        is_remark = not solution.source[: text.start()].rpartition("\n")[2]
        if _SAMPLE_TEXT.match(text[0]) and not is_remark:
            return line_at(solution, text.start())
    return None


def _slowed_by_prints(session: Session, failure: Trial) -> Hint | None:
    if not (failure.verdict in OVERRUNS and failure.outcome.chatty):
        return None
    message = say(
        "The program was stopped before its answer could be judged. Either it never ends, "
        "or its debugging prints make it too slow; remove them and check again."
    )
    return Hint("unfinished-prints", message, may_be_rules=True)


def _stack_overflow(session: Session, failure: Trial) -> Hint | None:
    error = failure.outcome.error
    if failure.verdict in LIMITS or "stack overflow" not in error.lower():
        return None
    if error.startswith("RecursionError"):
        message = say(
            "The recursion never ends, or is deeper than Python allows: "
            "1,000 calls, at the judge too, unless sys.setrecursionlimit raises that."
        )
    else:
        message = say(
            "The stack overflowed: a recursion never ends, or a local array is far too large."
        )
    return Hint("stack-overflow", message, may_be_rules=True)


def _alike(session: Session, failure: Trial) -> list[Trial]:
    return [failure, *(trial for trial in session.trials if trial.verdict == failure.verdict)]


def _answer(problem: Problem) -> str:
    return tidied(str(problem.survey.answer))


def _has_answer(trial: Trial) -> bool:
    """Whether the last number on the last line is right, whatever else is there."""
    if trial.problem.judged_whole:
        return not trial.failed
    numbers = re.findall(r"-?\d+(?:\.\d+)?", str(trial.outcome.answer))
    return not trial.outcome.fault and numbers[-1:] == [_answer(trial.problem)]
