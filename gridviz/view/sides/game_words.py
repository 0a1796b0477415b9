"""A divergence in a sentence, in the game's terms."""

from gridviz.align.divergence import Divergence, Kind
from gridviz.core.grid import CellNamer
from gridviz.core.language import say
from gridviz.trace.channels import Declared


def describe(found: Divergence, name: CellNamer) -> str:
    for link, _, contrast in found.differences[:1]:
        assert isinstance(link.theirs, Declared)
        return link.shape.describe(contrast, link.theirs.noun, name)
    return {
        Kind.CARRIES_ON: say("The game ends on this step, but your program plays on."),
        Kind.STOPS_EARLY: say("The rules play this step, but your program stops instead."),
        Kind.CRASHES: say("Your program crashes on this step."),
        Kind.NEVER_ENDS: say("Your program is still going round here when its time is up."),
        Kind.WRONG_NUMBER: say(
            "No difference was seen before the last step, but the output is wrong."
        ),
    }[found.kind]
