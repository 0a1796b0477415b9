"""A second look at a program, once an edit has been found that mends it.

What a program never gets right cannot be told from its own runs: a board without its apples, a
counter that stands still. In the mended copy it can, and the variables are the same.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from gridviz.diagnose.align import Alignment, align
from gridviz.diagnose.blame import Edit
from gridviz.diagnose.confirm import confirm
from gridviz.diagnose.copies import open_copy
from gridviz.diagnose.decoders import Decoder
from gridviz.diagnose.diagnosis import D, Diagnosis
from gridviz.diagnose.follow import compared, examples
from gridviz.diagnose.mended import Renumbering
from gridviz.diagnose.recorded import recorded
from gridviz.diagnose.suspects import find_blame
from gridviz.record.stopping import Cancelled


def settle(diagnosis: Diagnosis, stop: threading.Event) -> Diagnosis:
    """Confirms the cause if it can, and then finds the departure again."""
    return look_again(confirm(diagnosis, stop), stop, by_mended_copy)


def look_again(
    diagnosis: D, stop: threading.Event, look: Callable[[D, Edit, threading.Event], D | None]
) -> D:
    """`look` gives another departure, with its own suspects. The confirmed line is kept."""
    blame = diagnosis.blame
    if blame and blame.edit and not stop.is_set():
        with suppress(Cancelled):
            found = look(diagnosis, blame.edit, stop)
            if found and found.departure and found.blame:
                return replace(found, blame=blame.seen_from(found.blame))
    return diagnosis


def by_mended_copy(diagnosis: Diagnosis, edit: Edit, stop: threading.Event) -> Diagnosis | None:
    """Aligns the copy with the rules, and reads the program's own runs in the same way."""
    trial, fields = diagnosis.trial, diagnosis.result.job.game.fields
    if not (trial and fields):
        return None
    with open_copy(diagnosis, stop) as session:
        session.trials += diagnosis.result.finding.trials
        trials = [*examples(session, trial), trial]
        with open_copy(diagnosis, stop, edit) as copy:
            right = recorded(copy, list(copy.attempt(each.problem for each in trials)))
        alignment = align(fields, right) if right and not stop.is_set() else None
        runs = recorded(session, trials) if alignment and not stop.is_set() else []
        if not (alignment and runs):
            return None
        numbers = Renumbering(right[-1].recording.facts, runs[-1].recording.facts)
        carried = _carried_over(alignment, numbers)
        comparison = compared(session, runs, carried) if carried else None
        if not (comparison and comparison.departure):
            return None
        blame = find_blame(session, trial, comparison)
    return replace(diagnosis, comparison=comparison, blame=blame)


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
