"""New inputs for a problem of which only some samples and a right program are known."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from gridviz.compare.vary.guessing import guess_layouts
from gridviz.compare.vary.layout import lines_of
from gridviz.compare.vary.shape import InputShape
from gridviz.compare.vary.simpler import simpler
from gridviz.judge.outcome import Verdict
from gridviz.judge.program import Program
from gridviz.judge.runner import Runner, Terms

_LARGE = 20_000
"""Characters. Such a sample is slow to learn from, so it is used only for want of another."""
_MOST_LAYOUTS = 6
_TRIALS = 8
_TRIAL_SECONDS = 0.5


class Variations:
    def __init__(self, samples: Sequence[str], reference: Program, scratch: Path) -> None:
        self._samples = sorted(dict.fromkeys(samples), key=len) or [""]
        small = [text for text in self._samples if len(text) <= _LARGE and lines_of(text)]
        texts = [lines_of(text) for text in small or self._samples[-1:]]
        shapes = (
            InputShape(layout, [case for lines in texts for case in layout.read(lines)])
            for layout in guess_layouts(texts, _MOST_LAYOUTS if small else 1)
        )
        self._shape = _as_read_by(reference, list(shapes), scratch)

    def vary(self, rng: Random) -> str:
        """One of the samples, if they have no shape that is known here."""
        return self._shape.vary(rng) if self._shape else rng.choice(self._samples)

    def simpler(self, text: str) -> Iterator[str]:
        """Of the same shape and guarantees, the boldest cuts first."""
        if shape := self._shape:
            yield from map(shape.layout.write, simpler(shape, shape.layout.read(lines_of(text))))


def _as_read_by(
    reference: Program, shapes: Sequence[InputShape], scratch: Path
) -> InputShape | None:
    """The text cannot tell which 4 of `4 4` counts the rows, but a wrong guess crashes a reader.

    So does a broken promise, now and then, so the likeliest shape gives way only to one on which
    the reference never crashes.
    """
    if len(shapes) > 1:
        with Runner(reference, scratch) as runner:
            for shape in shapes:
                texts = (shape.vary(Random(seed)) for seed in range(_TRIALS))
                runs = runner.map(texts, str, Terms(_TRIAL_SECONDS))
                crashes = sum(outcome.fault == Verdict.RUNTIME_ERROR for _, outcome in runs)
                if crashes <= (shape is shapes[0]):
                    return shape
    return next(iter(shapes), None)
