"""Holds a known mistake against a program's states, since equal answers may be chance."""

from gridviz.align.divergence import Divergence, Kind
from gridviz.align.lockstep import Lockstep
from gridviz.align.tuning import DIVERGE
from gridviz.problems.mistakes import MistakenRules


def plays_alike(mistaken: MistakenRules, program: Lockstep, found: Divergence | None) -> bool:
    """Whether the mistaken rules have the program's states, and leave the right ones as it does."""
    model, end = program.theirs.modelled(mistaken), program.theirs.last
    parting = found.step if found else end

    def is_alike(step: int) -> bool:
        state = program.state(step).items()
        return step <= model.last and all(held == model.at(each, step) for each, held in state)

    # Programs leave their last step half done, so the model's last proves nothing.
    before = [step for step in program.steps if model.last != step < parting]
    if not all(map(is_alike, before[:: -1 - len(before) // DIVERGE.steps_of_a_model])):
        return False
    match found and found.kind:
        case Kind.STATE:
            return is_alike(parting) or parting == model.last != end
        case Kind.CARRIES_ON:
            return model.last > end
        case Kind.STOPS_EARLY:
            return model.last <= parting and model.last < end
    return True
