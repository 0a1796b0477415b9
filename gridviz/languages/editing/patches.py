"""A change to a program as a rule describes it, and the lines that it comes to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from operator import eq

from gridviz.languages.editing.edit import Edit
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import Gap, Node, TextSpan
from gridviz.languages.text import Splice, spliced


@dataclass(frozen=True, slots=True)
class Patch:
    splices: tuple[Splice, ...] = ()
    """All within one line."""
    inserted: tuple[Gap, str] | None = None
    """A statement, and where it is put."""
    surcharge: float = field(default=0, compare=False)
    """What it costs beyond the cost of its rule."""

    def costing(self, surcharge: float) -> "Patch":
        return Patch(self.splices, self.inserted, self.surcharge + surcharge)


def replace(at: Node | TextSpan, text: str) -> Patch:
    return replace_all([(at, text)])


def replace_all(parts: Iterable[tuple[Node | TextSpan, str]]) -> Patch:
    return Patch(
        tuple(Splice(*(at.span if isinstance(at, Node) else at), text) for at, text in parts)
    )


def insert(gap: Gap, statement: str) -> Patch:
    return Patch(inserted=(gap, statement))


def edits_of(source: Source, patch: Patch, beside: int | None = None) -> tuple[Edit, ...]:
    """The lines that a patch changes. Nothing if it changes nothing, or cannot be shown by line.

    A new statement is shown with the line `beside`, which is one of those next to its gap.
    """
    edits = []
    if patch.splices:
        if not (edit := _replacement(source, patch.splices)):
            return ()
        edits.append(edit)
    if patch.inserted:
        gap, statement = patch.inserted
        edits.append(_insertion(source, gap, beside or gap.lines_beside[0], statement))
    return tuple(edits) if len({edit.line for edit in edits}) == len(edits) else ()


def _replacement(source: Source, splices: Iterable[Splice]) -> Edit | None:
    trimmed = (_trimmed(source, splice) for splice in splices)
    changed = [each for each in trimmed if each.text or each.start < each.end]
    if not changed:
        return None
    line = source.line_at(changed[0].start)
    if any("\n" in text or start < line.start or end > line.end for start, end, text in changed):
        return None
    return Edit(source.text.count("\n", 0, line.start) + 1, spliced(source.text, changed, *line))


def _trimmed(source: Source, splice: Splice) -> Splice:
    """The splice without what stays the same at either end."""
    old, new = source.text[splice.start : splice.end], splice.text
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    return Splice(splice.start + head, splice.end - tail, new[head : len(new) - tail])


def _shared(one: str, other: str) -> int:
    """How many characters at their start."""
    return sum(takewhile(bool, map(eq, one, other)))


def _insertion(source: Source, gap: Gap, line: int, statement: str) -> Edit:
    """The statement gets a line of its own, even where the gap is in the middle of one."""
    if gap.is_body:
        body = gap.block
        return Edit(
            body.line,
            spliced(source.text, [Splice(*body.span, statement)], *source.line_at(body.span.start)),
        )
    old, neighbour = source.lines[line - 1], gap.after or gap.before
    indent = source.indent((neighbour or gap.block).line) + "    " * (neighbour is None)
    place = gap.place
    if gap.after and (line != gap.line or not gap.before):
        place = gap.after.span.start
    column = place - source.line_at(place).start
    head, tail = old[:column], old[column:]
    if not head.strip():
        return Edit(line, f"{indent}{statement}\n{old}")
    if not tail.strip() or tail.lstrip().startswith(source.spelling.comment):
        return Edit(line, f"{old}\n{indent}{statement}")
    return Edit(line, f"{head}\n{indent}{statement}{tail}")
