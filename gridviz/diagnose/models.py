"""A known mistake as a model of a program: played in its place, or held against its states."""

from itertools import islice

from gridviz.core.game import AnyGame
from gridviz.diagnose.aspects import all_aspects
from gridviz.diagnose.comparison import Comparison, Origin
from gridviz.diagnose.departure import Kind, departure
from gridviz.diagnose.runs import Run
from gridviz.diagnose.traces import PrintedTrace
from gridviz.judge.models import Model
from gridviz.judge.problems import Trial

_MOST_STEPS = 50


def modelled(game: AnyGame, model: Model, trial: Trial) -> Comparison:
    run = Run(game, trial, PrintedTrace(""))
    start = run.frames[0]
    aspects = all_aspects(game.fields, start)
    aspects = [a for a in aspects if not a.is_fallback and a.name.startswith(a.field.name)]
    states = {
        frame.step: {aspect: aspect.of(frame, start) for aspect in aspects}
        for frame in islice(model.frames(trial.problem.case), run.last + 2)
    }
    return Comparison(game, Origin.MODEL, run, states, departure(run, states))


def agreeing(model: Model | None, comparison: Comparison | None) -> Model | None:
    """The model, unless the program's own states contradict it. Equal answers may be chance."""
    if model is None or comparison is None or comparison.origin == Origin.MODEL:
        return model
    return model if _agrees(model, comparison) else None


def _agrees(model: Model, comparison: Comparison) -> bool:
    run, found = comparison.run, comparison.departure
    frames = list(islice(model.frames(run.trial.problem.case), run.last + 2))
    last, parting = len(frames) - 1, found.step if found else run.last

    def is_alike(step: int) -> bool:
        state = comparison.states[step].items()
        return step <= last and all(held == a.of(frames[step], frames[0]) for a, held in state)

    # Programs leave their last step half done, so the model's last proves nothing.
    before = [step for step in comparison.states if last != step < parting]
    if not all(map(is_alike, before[:: -1 - len(before) // _MOST_STEPS])):
        return False
    match found and found.kind:
        case Kind.STATE:
            return is_alike(parting) or parting == last != run.last
        case Kind.CARRIES_ON:
            return last > run.last
        case Kind.STOPS_EARLY:
            return last <= parting and last < run.last
    return True
