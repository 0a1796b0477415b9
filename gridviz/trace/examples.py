"""Picks the further cases that a program is learned from."""

from collections.abc import Sequence
from itertools import islice

from gridviz.judge.session import Session
from gridviz.problems.cases import Case, Trial
from gridviz.trace.tuning import EXAMPLES

_FEWEST_PASSED = 2
"""What is lacking below this is not made up for with more wrong runs."""


def examples(session: Session, shown: Trial) -> list[Trial]:
    """A few right runs and then a few wrong ones, each as unlike the others as can be told."""
    others = [trial for trial in session.trials if trial.case.text != shown.case.text]
    has_rules = shown.case.parsed is not None
    if has_rules and sum(is_handy(trial.case) for trial in others) < EXAMPLES.passed:
        # The search was cut short by a hang.
        handy = filter(is_handy, session.problem.generated(0, EXAMPLES.drafts))
        others += session.attempt(islice(handy, EXAMPLES.passed), session.patience(shown.case))
    pick = _by_events if has_rules else _by_answers
    passed = pick([trial for trial in others if not trial.failed], EXAMPLES.passed)
    room = EXAMPLES.passed + EXAMPLES.failed - max(_FEWEST_PASSED, len(passed))
    return [*passed, *pick([trial for trial in others if trial.failed], room)]


def is_handy(case: Case) -> bool:
    """Whether a game is long enough to learn from, and short enough to record whole."""
    return (
        case.expected.steps in EXAMPLES.steps
        and case.expected.answer != -1
        and len(case.text) < EXAMPLES.characters_of_a_game
    )


def by_eventfulness(case: Case) -> tuple[int, ...]:
    """A key that puts first the cases with most rules in play, most steps and least text."""
    rules, steps = len(case.expected.rules), case.expected.steps
    return (
        -min(EXAMPLES.plenty_of_rules, rules),
        -min(EXAMPLES.plenty_of_steps, steps),
        len(case.text) // EXAMPLES.characters_alike,
    )


def _by_events(trials: Sequence[Trial], count: int) -> list[Trial]:
    """Up to `count` eventful trials, and among right ones some plain. It takes the rules."""
    # Cases of one length and size are often one case turned round, which teaches little more.
    kinds: dict[tuple[int, int], Trial] = {}
    for trial in sorted(trials, key=lambda trial: by_eventfulness(trial.case)):
        if is_handy(trial.case):
            kinds.setdefault((trial.case.expected.steps, len(trial.case.text)), trial)
    varied = list(kinds.values())
    if not trials or trials[0].failed:
        return varied[:count]
    eventful, rest = varied[: EXAMPLES.eventful], varied[EXAMPLES.eventful :]
    # However short, a game that it gets right shows how the program ends one.
    brief = [trial for trial in trials if trial.case.expected.steps < EXAMPLES.steps.start]
    return [*eventful, *rest[EXAMPLES.eventful - count :]] or brief[-_FEWEST_PASSED:]


def _by_answers(trials: Sequence[Trial], count: int) -> list[Trial]:
    """Up to `count` trials of middling size and with different answers, for want of rules."""
    ordered = sorted(trials, key=lambda trial: len(trial.case.text))
    short = [trial for trial in ordered if len(trial.case.text) < EXAMPLES.characters]
    usable = short or ordered[:_FEWEST_PASSED]
    distinct = list({trial.case.expected.answer: trial for trial in reversed(usable)}.values())
    distinct.sort(key=lambda trial: (trial.case.path is None, -len(trial.case.text)))
    spread = distinct[:: max(1, len(distinct) // count)]
    return list({trial.case.text: trial for trial in (*spread, *usable[::-1])}.values())[:count]
