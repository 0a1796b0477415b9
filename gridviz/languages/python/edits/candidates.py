"""Every edit of a Python program that is worth trying, with a cost that says in which order."""

import ast
import heapq
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import takewhile

from gridviz.blame.blame import Edit
from gridviz.languages.python.edits.changes import changes
from gridviz.languages.python.edits.gaps import PythonGap, PythonGuesser, gaps
from gridviz.languages.python.edits.source import PythonSource, put, span
from gridviz.repair.candidates import Candidate, doubts
from gridviz.repair.likeness import names_same_cell

_PLACEHOLDER_DISCOUNT = 1.5
"""A lone `pass` most likely stands for a statement that was never written."""


def candidates(
    source: PythonSource,
    suspects: Sequence[int],
    lines_run: Container[int] | None,
    is_over: Callable[[], bool] = lambda: False,
) -> Iterator[Candidate]:
    """The cheapest first, each once. Only the `lines_run` are edited, if those are known."""
    nested = ((node, source.parents[node]) for node in source.nodes)
    heirs = ((n.lineno, o.lineno) for n, o in nested if isinstance(o, ast.expr | ast.stmt))
    doubt = doubts(suspects, heirs)

    def ran(node: ast.stmt) -> bool:
        lines = range(node.lineno, (node.end_lineno or 0) + 1)
        return lines_run is None or any(line in lines_run for line in lines)

    def changed() -> Iterator[Candidate]:
        for node in takewhile(lambda _: not is_over(), source.nodes):
            for change in changes(source, node) if ran(source.statement(node)) else ():
                if (found := source.applied(change)) and found[1] != source.lines[found[0] - 1]:
                    yield Candidate(change.cost + doubt(found[0]), Edit(*found))
        for edit in (*_indents(source), *_else_indents(source)):
            yield Candidate(1 + doubt(edit.line) / 2, edit)  # They are few, and seldom pass.

    def filled(gap: PythonGap) -> Iterator[Candidate]:
        if is_over():
            return
        lines = sorted(_beside(gap), key=doubt)
        for cost, text in guesser.at(gap):
            if not isinstance(gap.before, ast.Pass):
                akin = (n for n in lines if names_same_cell(text, source.lines[n - 1].strip()))
                edit = _inserted(source, gap, next(akin, lines[0]), text)
                yield Candidate(cost + doubt(lines[0]), edit)
            elif found := source.applied(put(cost, (gap.before, text))):
                yield Candidate(cost - _PLACEHOLDER_DISCOUNT + doubt(found[0]), Edit(*found))

    guesser, seen = PythonGuesser(source), set()
    places = [g for g in gaps(source) if ran(g.neighbour) and not isinstance(g.after, ast.Pass)]
    for candidate in heapq.merge(sorted(changed()), *map(filled, places)):
        if candidate.edit not in seen:
            seen.add(candidate.edit)
            yield candidate


def _beside(gap: PythonGap) -> list[int]:
    """The lines next to a gap. The end of an inner block is the worse one to point at."""
    lines = [gap.line] * bool(gap.before) + ([gap.after.lineno] if gap.after else [])
    return lines[::-1] if hasattr(gap.before, "body") else lines


def _inserted(source: PythonSource, gap: PythonGap, line: int, statement: str) -> Edit:
    old, new = source.lines[line - 1], source.indent(gap.neighbour.lineno) + statement
    is_above = gap.after is not None and line == gap.after.lineno
    return Edit(line, f"{new}\n{old}" if is_above else f"{old}\n{new}")


def _indents(source: PythonSource) -> Iterator[Edit]:
    """A statement may leave the blocks that it ends, or join those that end just above it."""
    simple = [n for n in source.nodes if isinstance(n, ast.stmt) and not hasattr(n, "body")]
    simple.sort(key=lambda node: node.lineno)
    for above, node in zip([None, *simple], simple, strict=False):
        parent, own = source.parents[node], source.indent(node.lineno)
        levels = set[str]()
        if node in [*getattr(parent, "body", [])[-1:], *getattr(parent, "orelse", [])[-1:]]:
            levels |= _levels(source, node)
        if above and parent in source.around(above):
            levels |= {level for level in _levels(source, above) if len(level) > len(own)}
        for level in sorted(levels - {own}, key=lambda level: (abs(len(level) - len(own)), level)):
            if span(node):
                yield Edit(node.lineno, level + source.lines[node.lineno - 1].lstrip())


def _levels(source: PythonSource, node: ast.stmt) -> set[str]:
    """Its own indentation, and that of the statements around it."""
    return {
        source.indent(n.lineno) for n in (node, *source.around(node)) if isinstance(n, ast.stmt)
    }


def _else_indents(source: PythonSource) -> Iterator[Edit]:
    """An `else` may belong to another `if`, or to a loop."""
    for node in source.nodes:
        if isinstance(node, ast.If | ast.For | ast.While) and node.orelse:
            line = node.orelse[0].lineno - 1
            if (text := source.lines[line - 1].lstrip()).startswith("else"):
                for outer in (*source.around(node), node.body[-1]):
                    if isinstance(outer, ast.If | ast.For | ast.While):
                        yield Edit(line, source.indent(outer.lineno) + text)
