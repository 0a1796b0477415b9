"""The last stages: the search for a fix, held to the boards, and a second look with its help."""

import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache

from gridviz.align.diverge import diverge
from gridviz.align.realign import BesideCopy, beside_copy
from gridviz.blame.suspects import blame
from gridviz.judge.session import Session
from gridviz.languages.editing.edit import Edit
from gridviz.pipeline.report import Report, Stage
from gridviz.processes.program import CompileError
from gridviz.processes.stopping import Cancelled, stopped_by
from gridviz.repair.copies import open_copy
from gridviz.repair.fix import Boards
from gridviz.repair.search import repairs
from gridviz.trace.tracer import NotRecorded


def repaired(
    session: Session, report: Report, effort: int, stop: threading.Event
) -> Iterator[Report]:
    """The report after each search for a fix, and after a second look that has the fix to go by."""
    assert report.trial

    @cache
    def recorded(edits: tuple[Edit, ...]) -> BesideCopy | None:
        with (
            suppress(NotRecorded, CompileError),
            stopped_by(stop, session.runner.scratch),
            open_copy(session, stop, edits) as copy,
        ):
            return beside_copy(report.traces, report.alignment, copy) if report.traces else None
        return None

    program, suspects = session.runner.program, report.blame.suspects if report.blame else ()
    searches = repairs(
        program, report.result, report.trial, suspects, lambda e: _boards(recorded(e)), effort, stop
    )
    with closing(searches):
        for repair in searches:
            yield (latest := report.with_repair(repair))
            if repair.fix:
                with suppress(Cancelled, NotRecorded), stopped_by(stop, session.runner.scratch):
                    latest = _realigned(latest, recorded(repair.fix.edits))
                yield replace(latest, stage=Stage.SETTLED)


def _boards(both: BesideCopy | None) -> Boards:
    if not (both and any(each.own or each.edited for each in both.partings)):
        return Boards.SILENT
    never_parts = not any(each.edited for each in both.partings)
    is_longer = both.partings[-1].gain > 0 and all(each.gain >= 0 for each in both.partings)
    if never_parts or is_longer or both.follows_anew:
        return Boards.AGREE
    passed = [each for each in both.partings if each.is_passed]
    # Boards that differ even where the answer is right show another habit, and not the fault.
    is_habit = any(each.own for each in passed)
    is_new = any(each.edited and not each.own for each in passed)
    return Boards.SILENT if is_habit and not is_new else Boards.DIFFER


def _realigned(report: Report, both: BesideCopy | None) -> Report:
    """The report with the divergence as the fixed copy shows it. The fix and its line stay."""
    if not (both and report.blame and (alignment := both.realigned)):
        return report
    traces, divergence = diverge(both.traces, alignment)
    if not (divergence and (again := blame(traces, alignment, divergence))):
        return report
    seen = report.blame.seen_from(again)
    return replace(report, traces=traces, alignment=alignment, divergence=divergence, blame=seen)
