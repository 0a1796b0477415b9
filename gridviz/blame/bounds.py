"""The index out of bounds at which a run goes wrong, if there is one."""

from collections.abc import Sequence

from gridviz.blame.blame import OutOfBounds
from gridviz.blame.evidence import RecordedCase, Symptom
from gridviz.blame.tuning import SYMPTOM
from gridviz.trace.notes import out_of_bounds
from gridviz.trace.recording import BadIndex


def harmful_index(case: RecordedCase, cases: Sequence[RecordedCase]) -> BadIndex | None:
    """The first index out of bounds, up to the step that went wrong; in the shown case, within it.

    Many a right program looks at a cell before it checks the index, so one that is about as common
    in the runs that go right is passed over.
    """

    def share(subscript: int, goes_wrong: bool) -> float:
        runs = [each for each in cases if bool(each.kind or each.trial.failed) == goes_wrong]
        found = sum(
            any(s.subscript == subscript for s in each.recording.bad_indices) for each in runs
        )
        return found / max(1, len(runs))

    def is_harmful(bad: BadIndex) -> bool:
        right, wrong = (share(bad.subscript, goes_wrong) for goes_wrong in (False, True))
        return SYMPTOM.harmful_index * right < wrong

    first, last = case.span[0] if case is cases[0] else -1, case.span[1]
    bad_indices = (bad for bad in case.recording.bad_indices if first < bad.moment <= last)
    return next(filter(is_harmful, bad_indices), None)


def index_symptoms(bad: BadIndex | None, case: RecordedCase) -> list[Symptom]:
    """The bad subscript as the only symptom, since whatever else went wrong may follow from it."""
    if bad is None:
        return []
    facts = case.recording.facts
    subscript = facts.subscripts[bad.subscript]
    runs = [e for e in case.history.between(-1, bad.moment) if e.site == subscript.site]
    if not runs:
        return []
    # What it found there comes from nowhere, so only the index leads on.
    index = [facts.probes[number] for number in subscript.probes]
    runs[-1].reads = [read for read in runs[-1].reads if read.probe in index]
    return [Symptom(runs[-1])]


def described(bad: BadIndex, case: RecordedCase) -> OutOfBounds:
    facts = case.recording.facts
    container = facts.subscripts[bad.subscript].container
    return OutOfBounds(container, bad.value, out_of_bounds(facts, bad))
