"""The align stage: links the program's channels to the reference's."""

from gridviz.align import declared, undeclared
from gridviz.align.alignment import Alignment, Link, explain, explain_boundary
from gridviz.trace.rules import RulesTrace
from gridviz.trace.tracing import Traces


def align(traces: Traces) -> Alignment | None:
    """The alignment. None if a side has no trace, or if none of the rules' boards is found."""
    pairs = traces.pairs
    if not pairs:
        return None
    shown = pairs[-1]
    if isinstance(shown.yours, RulesTrace):
        return _with_itself(shown.yours)
    is_declared = shown.is_declared
    found = declared.search(pairs) if is_declared else undeclared.search(pairs, traces.pairings)
    if found:
        explain_boundary(found, shown.yours, "kept")
        for link in found.links:
            explain(link, shown, "kept")
    return found


def _with_itself(model: RulesTrace) -> Alignment:
    """The alignment of a model, which has the rules' channels: the fullest of each field."""
    whole = (each for each in model.channels if each.name.startswith(each.field.name))
    return Alignment(model.boundary, [Link(each, each) for each in whole if not each.is_fallback])
