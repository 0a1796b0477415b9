"""A change to a program as a rule describes it, and the lines that it comes to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile, zip_longest
from operator import eq

from gridviz.languages.editing.edit import Edit
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import Gap, Node, TextSpan
from gridviz.languages.text import Splice, spliced


@dataclass(frozen=True, slots=True)
class Patch:
    splices: tuple[Splice, ...] = ()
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


def joined(patches: Iterable[Patch]) -> Patch:
    """One patch that makes the replacements of all these."""
    return Patch(tuple(splice for patch in patches for splice in patch.splices))


def edits_of(source: Source, patch: Patch, beside: int | None = None) -> tuple[Edit, ...]:
    """The lines that a patch changes. Nothing if it changes nothing, or cannot be shown by line.

    A new statement comes last, and is shown with the line `beside`, which is next to its gap.
    """
    edits = _replacements(source, patch.splices)
    if patch.splices and not edits:
        return ()
    if patch.inserted:
        gap, statement = patch.inserted
        free = (line for line in gap.lines_beside if all(line != edit.line for edit in edits))
        edits.append(_insertion(source, gap, beside or next(free, gap.line), statement))
    return tuple(edits) if len({edit.line for edit in edits}) == len(edits) else ()


def changes(source: Source, patch: Patch) -> tuple[tuple[str, str], ...]:
    """Each piece of text that a patch replaces, with the new one."""
    trimmed = (_trimmed(source, splice) for splice in patch.splices)
    return tuple((source.text[start:end], text) for start, end, text in trimmed)


def _replacements(source: Source, splices: Iterable[Splice]) -> list[Edit]:
    by_line = defaultdict[TextSpan, list[Splice]](list)
    for splice in splices:
        for piece in _by_line(source, _trimmed(source, splice)):
            by_line[source.line_at(piece.start)].append(piece)
    texts = {line: spliced(source.text, pieces, *line) for line, pieces in sorted(by_line.items())}
    return [
        Edit(source.text.count("\n", 0, line.start) + 1, text if text.strip() else "")
        for line, text in texts.items()
        if text != source.text[line.start : line.end]
    ]


def _by_line(source: Source, splice: Splice) -> Iterator[Splice]:
    """A splice for each line that this one covers. The last gets any lines that are added."""
    old, start = source.text[splice.start : splice.end].split("\n"), splice.start
    for was, text in zip_longest(old, splice.text.split("\n", len(old) - 1), fillvalue=""):
        yield Splice(start, start + len(was), text)
        start += len(was) + 1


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
    place, statement = gap.place, statement.replace("\n", f"\n{indent}")
    if gap.after and (line != gap.line or not gap.before):
        place = gap.after.span.start
    column = place - source.line_at(place).start
    head, tail = old[:column], old[column:]
    if not head.strip():
        return Edit(line, f"{indent}{statement}\n{old}")
    if not tail.strip() or tail.lstrip().startswith(source.spelling.comment):
        return Edit(line, f"{old}\n{indent}{statement}")
    return Edit(line, f"{head}\n{indent}{statement}{tail}")
