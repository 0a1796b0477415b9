"""The rule for a statement that stands in the wrong place."""

import math
from collections.abc import Iterator

from gridviz.languages.editing.patches import Patch
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import Gap, Node, TextSpan
from gridviz.languages.text import Splice
from gridviz.repair.likeness import twin_of
from gridviz.repair.tuning import MOVING


@rule("effect", "jump", "if")
def misplaced_statement(source: Source, node: Node) -> Iterator[Patch]:
    """It belongs on the other side of a brace or of its neighbours, with its twin if it has one."""
    if node.above.kind != "block" or node.last_line - node.line >= MOVING.longest:
        return
    if source.spelling.reading.search(node.text):
        return
    for last in filter(None, (node, twin_of(node))):
        span = TextSpan(node.span.start, last.span.end)
        text = source.text[span.start : span.end].replace(f"\n{source.indent(node.line)}", "\n")
        is_alone = (node, last) == (node.above.children[0], node.above.children[-1])
        left = source.spelling.nothing * (is_alone and not source.spelling.end)
        for gap in source.gaps:
            if (passed := _passed(source, span, gap)) is not None and _fits(
                source, node, last, gap
            ):
                surcharge = MOVING.distance * math.log2(1 + passed)
                yield Patch((Splice(*span, left),), (gap, text), surcharge)


def _passed(source: Source, moved: TextSpan, gap: Gap) -> int | None:
    """How many lines of code it would move past. None if that is too far, or no move at all."""
    if gap.is_body or moved.start <= gap.place < moved.end:
        return None
    between = source.text[min(gap.place, moved.end) : max(gap.place, moved.start)].split("\n")
    if len(between) > MOVING.farthest:
        return None
    return sum(bool(line.strip(" \t{}")) for line in between)


def _fits(source: Source, first: Node, last: Node, gap: Gap) -> bool:
    """Whether the gap is another place in the same function, where their names mean the same."""
    if gap.after is first or gap.before is last:
        return False
    if gap.block.within("function") is not first.within("function"):
        return False
    if first.kind == "jump" and gap.after:
        return False
    visible = source.visible(gap.block, gap.place)
    names = (name for each in (first, last) for name in each.walk() if name in source.uses)
    return all(
        visible.get(name.text) == source.uses[name] or first.holds(source.uses[name].declared.span)
        for name in names
    )
