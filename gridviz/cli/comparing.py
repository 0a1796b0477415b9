"""Connects `compare` to the terminal: its progress and its warnings."""

from gridviz.cli.judging import tell_numbering, warn
from gridviz.cli.progress import progress_bar
from gridviz.compare.comparing import Comparer
from gridviz.compare.contrast import Contrast
from gridviz.player.compare.replay import ContrastReplay
from gridviz.player.debug.rerun import Method


def compared(comparer: Comparer, before: Contrast | None = None) -> Contrast:
    with progress_bar() as progress:
        contrast = comparer.compare(progress, before)
    for solution in (contrast.result.solution, contrast.reference):
        tell_numbering(solution)
    warn(contrast.result)
    return contrast


def method_of(comparer: Comparer) -> Method[Contrast]:
    return Method(
        ContrastReplay,
        comparer.settle,
        lambda before: compared(comparer, before),
    )
