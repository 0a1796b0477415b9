"""A second look at a program, once an edit has been found that mends it.

What a program never gets right cannot be told from its own runs: a board without its apples, a
counter that stands still. In the mended copy it can, and the variables are the same.
"""

import threading
from dataclasses import replace

from gridviz.diagnose.align import Alignment, align
from gridviz.diagnose.cause import Edit
from gridviz.diagnose.comparison import Comparison
from gridviz.diagnose.confirm import confirm
from gridviz.diagnose.copies import open_copy
from gridviz.diagnose.decoders import Decoder
from gridviz.diagnose.diagnosis import Diagnosis
from gridviz.diagnose.follow import compared, examples
from gridviz.diagnose.mended import Renumbering
from gridviz.diagnose.recorded import recorded
from gridviz.diagnose.runs import Run
from gridviz.diagnose.suspects import find_cause
from gridviz.diagnose.traces import RecordedTrace
from gridviz.judge.problems import Trial
from gridviz.judge.session import Session
from gridviz.record.facts import Facts
from gridviz.record.stopping import Stopped


def settle(diagnosis: Diagnosis, stop: threading.Event) -> Diagnosis:
    """Confirms the cause if it can, and then finds the departure again."""
    return look_again(confirm(diagnosis, stop), stop)


def look_again(diagnosis: Diagnosis, stop: threading.Event) -> Diagnosis:
    cause, trial, result = diagnosis.cause, diagnosis.trial, diagnosis.result
    if not (cause and cause.edit and trial and result.job.game.fields) or stop.is_set():
        return diagnosis
    try:
        with open_copy(diagnosis, stop) as session:
            session.trials += result.finding.trials
            comparison = _by_mended_copy(diagnosis, session, trial, cause.edit, stop)
            found = comparison and comparison.departure and find_cause(session, trial, comparison)
    except Stopped:
        return diagnosis
    if not found:
        return diagnosis
    return replace(diagnosis, comparison=comparison, cause=cause.seen_from(found))


def _by_mended_copy(
    diagnosis: Diagnosis, session: Session, trial: Trial, edit: Edit, stop: threading.Event
) -> Comparison | None:
    trials = [*examples(session, trial), trial]
    with open_copy(diagnosis, stop, edit) as copy:
        right = recorded(copy, list(copy.attempt(each.problem for each in trials)))
    alignment = align(session.game.fields, right) if right and not stop.is_set() else None
    runs = recorded(session, trials) if alignment and not stop.is_set() else []
    if not (alignment and runs):
        return None
    carried = _carried_over(alignment, Renumbering(_facts(right[-1]), _facts(runs[-1])))
    return compared(session, runs, carried) if carried else None


def _facts(run: Run) -> Facts:
    assert isinstance(run.trace, RecordedTrace)
    return run.trace.recording.facts


def _carried_over(alignment: Alignment, own: Renumbering) -> Alignment | None:
    def renumbered(decoder: Decoder) -> Decoder:
        return replace(decoder, paths=own.paths(decoder.paths))

    clock = alignment.clock
    matches = [
        replace(match, decoder=renumbered(match.decoder), lost=set())
        for match in alignment.matches
        if not match.lost
    ]
    if not (matches and own.is_possible):
        return None
    pacer = clock.pacer and renumbered(clock.pacer)
    clock = clock._replace(sites=own.loops(clock.sites), pacer=pacer)
    return replace(alignment, clock=clock, matches=matches)
