"""Whether a known mistake does what a program was seen to do. Equal answers may be chance."""

from itertools import islice

from gridviz.diagnose.comparison import Comparison, Origin
from gridviz.diagnose.departure import Kind
from gridviz.judge.models import Model

_MOST_STEPS = 50


def agreeing(model: Model | None, comparison: Comparison | None) -> Model | None:
    """The model, unless the program's own states on the shown case contradict it."""
    if model is None or comparison is None or comparison.origin == Origin.MODEL:
        return model
    return model if _agrees(model, comparison) else None


def _agrees(model: Model, comparison: Comparison) -> bool:
    run, departure = comparison.run, comparison.departure
    frames = list(islice(model.frames(run.trial.problem.case), run.last + 2))
    last, parting = len(frames) - 1, departure.step if departure else run.last

    def is_alike(step: int) -> bool:
        return step <= last and all(
            actual == aspect.slots(*(getattr(frames[s], aspect.field.name) for s in (step, 0)))
            for aspect, actual in comparison.states[step].items()
        )

    # Programs leave their last step half done, so the model's last proves nothing.
    before = [step for step in comparison.states if last != step < parting]
    if not all(map(is_alike, before[:: -1 - len(before) // _MOST_STEPS])):
        return False
    match departure and departure.kind:
        case Kind.STATE:
            return is_alike(parting) or parting == last != run.last
        case Kind.CARRIES_ON:
            return last > run.last
        case Kind.STOPS_EARLY:
            return last <= parting and last < run.last
    return True
