"""A known mistake as a model of a program: played in its place, or held against its states."""

from itertools import islice

from gridviz.align.comparison import Comparison, Origin
from gridviz.align.divergence import Kind, divergence
from gridviz.games.base.simulation import Game
from gridviz.problems.cases import Trial
from gridviz.problems.mistakes import MistakenRules
from gridviz.trace.aspects import all_aspects
from gridviz.trace.runs import Run
from gridviz.trace.traces import PrintedTrace

_MOST_STEPS = 50


def modelled(game: Game, mistaken: MistakenRules, trial: Trial) -> Comparison:
    run = Run(game, trial, PrintedTrace(""))
    start = run.frames[0]
    aspects = all_aspects(game.fields, start)
    aspects = [a for a in aspects if not a.is_fallback and a.name.startswith(a.field.name)]
    states = {
        frame.step: {aspect: aspect.of(frame, start) for aspect in aspects}
        for frame in islice(mistaken.frames(trial.case.parsed), run.last + 2)
    }
    return Comparison(game, Origin.MODEL, run, states, divergence(run, states))


def agreeing(mistaken: MistakenRules | None, comparison: Comparison | None) -> MistakenRules | None:
    """The model, unless the program's own states contradict it. Equal answers may be chance."""
    if mistaken is None or comparison is None or comparison.origin == Origin.MODEL:
        return mistaken
    return mistaken if _agrees(mistaken, comparison) else None


def _agrees(mistaken: MistakenRules, comparison: Comparison) -> bool:
    run, found = comparison.run, comparison.divergence
    frames = list(islice(mistaken.frames(run.trial.case.parsed), run.last + 2))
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
