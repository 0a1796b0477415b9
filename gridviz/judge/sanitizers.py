"""Runs a C or C++ program again in a build that checks itself as it goes."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from operator import attrgetter

from gridviz.core.language import say
from gridviz.judge.languages.native import Native
from gridviz.judge.languages.reports import (
    Uninitialised,
    reported_line,
    shows_garbage,
    undefined_behaviour,
    uninitialised,
)
from gridviz.judge.outcome import Outcome, Verdict
from gridviz.judge.problems import Problem, Trial, exam_of, is_official
from gridviz.judge.runner import Runner, Terms
from gridviz.judge.session import LIMITS, Session
from gridviz.judge.warnings import Caveat, Rejection


def hidden_faults(session: Session) -> list[Caveat]:
    """Bugs that need not show in the answers, found by a C or C++ compiler's checks."""
    plain = session.runner.program
    if not isinstance(plain, Native):
        return []
    warnings, found = uninitialised(plain), None
    if isinstance(checked := plain.instrumented(), Native):
        session.progress(say("Looking for undefined behaviour"), 0, None)
        warnings += uninitialised(checked)
        found = _first_fault(session, checked)
    # Right programs often get a compiler's "may be", so that counts only if a run confirms it.
    likely = [each for each in warnings if each.certain or (found and found.line == each.line)]
    if found and found.id == "uninitialised":
        # A warning is the better report of the two, since it names the variable.
        return _by_variable(likely or warnings, found.problem) or [found]
    return _by_variable(likely, None) + ([found] if found else [])


def _by_variable(warnings: Sequence[Uninitialised], problem: Problem | None) -> list[Caveat]:
    """The first warning about each."""
    faults: dict[str, Caveat] = {}
    for line, name, is_certain in sorted(warnings):
        if is_certain:
            message = say("{name} is read before it is given a value", name=name)
        else:
            message = say("{name} may be read before it is given a value", name=name)
        faults.setdefault(name, _fault("uninitialised", message, line, problem))
    return [*faults.values()]


def with_line(session: Session, crash: Trial) -> Trial:
    """A crash that names no line, run again in a build that does, if there is one."""
    if crash.verdict != Verdict.RUNTIME_ERROR or crash.outcome.line:
        return crash
    session.progress(say("Finding the line"), 0, None)
    program = session.runner.program.instrumented()
    if not isinstance(program, Native):
        return crash
    with Runner(program, session.runner.scratch) as runner:
        again = runner.run(crash.problem.text, Terms(session.timeout, keep="stderr"))
    stderr = _stderr(again)
    if not (again.fault and (line := reported_line(program, stderr))):
        return crash
    error = undefined_behaviour(stderr) or again.error or crash.outcome.error
    return replace(crash, outcome=replace(crash.outcome, error=error, line=line))


def _first_fault(session: Session, program: Native) -> Caveat | None:
    terms = Terms(session.timeout, keep="stderr")
    with Runner(program, session.runner.scratch) as runner:
        outcomes = runner.map(_worth_repeating(session), attrgetter("problem.text"), terms)
        with closing(outcomes):
            for trial, outcome in outcomes:
                if outcome.fault in LIMITS:
                    break  # The heavier cases would only be slower.
                if fault := _shown_by(program, trial, outcome):
                    return fault
    return None


def _worth_repeating(session: Session) -> Sequence[Trial]:
    """The built-in cases, the user's own and the lightest failure, lightest first."""
    game = session.game
    built_in = {str(case) for case in exam_of(game).built_in()}
    ended = [trial for trial in session.trials if trial.verdict not in LIMITS]
    ended.sort(key=attrgetter("problem.weight"))
    failure = next((trial for trial in ended if trial.failed), None)
    chosen = {
        trial.problem.text: trial
        for trial in ended
        if trial.problem.text in built_in or trial.problem.path or trial is failure
    }
    return [trial for text, trial in chosen.items() if text in built_in or is_official(game, text)]


def _shown_by(program: Native, trial: Trial, outcome: Outcome) -> Caveat | None:
    """What the checked run of a case shows that its plain run did not."""
    if outcome.fault:
        stderr = _stderr(outcome)
        if not (message := undefined_behaviour(stderr)):
            return None
        line = reported_line(program, stderr)
        if shows_garbage(stderr):
            message = say("a variable is read before it is given a value")
            return _fault("uninitialised", message, line, trial.problem)
        return _fault("undefined-behaviour", message, line, trial.problem)
    # A program that prints the time or a random number differs between any two runs.
    steady = not (trial.failed and trial.outcome.chatty)
    answer = Trial(trial.problem, outcome).outcome.answer
    if steady and not trial.outcome.fault and answer != trial.outcome.answer:
        message = say(
            "the answer changes from one build to another; "
            "a local variable or array is probably read before it is given a value"
        )
        return _fault("uninitialised", message, None, trial.problem)
    return None


def _fault(id: str, message: str, line: int | None, problem: Problem | None) -> Caveat:
    """A judge is sure to object only to what a run has shown, and not to a compiler's warning."""
    return Caveat(id, message, Rejection.YES if problem else Rejection.MAYBE, line, problem)


def _stderr(outcome: Outcome) -> str:
    return outcome.kept[-(1 << 18) :].decode(errors="replace")
