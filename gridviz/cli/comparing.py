"""Connects `compare` to the terminal: its progress and its warnings."""

from gridviz.cli.judging import tell_numbering, warn
from gridviz.cli.progress import progress_bar
from gridviz.compare.comparing import Comparer
from gridviz.compare.diagnosis import CompareDiagnosis
from gridviz.player.compare.replay import CompareReplay
from gridviz.player.debug.rerun import Method


def compared(comparer: Comparer, before: CompareDiagnosis | None = None) -> CompareDiagnosis:
    with progress_bar() as progress:
        diagnosis = comparer.compare(progress, before)
    for solution in (diagnosis.result.solution, diagnosis.reference):
        tell_numbering(solution)
    warn(diagnosis.result)
    return diagnosis


def method_of(comparer: Comparer) -> Method[CompareDiagnosis]:
    return Method(
        CompareReplay,
        comparer.settle,
        lambda before: compared(comparer, before),
    )
