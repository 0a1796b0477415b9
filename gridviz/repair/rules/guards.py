"""The rules for a test that was left out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from gridviz.languages.editing.patches import Patch, insert, replace
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.scope import is_table, owner
from gridviz.languages.editing.source import Source, element
from gridviz.languages.editing.syntax import COMPARISONS, Gap, Node, is_test, number, operand
from gridviz.languages.editing.words import words
from gridviz.repair.likeness import cells
from gridviz.repair.tuning import SURCHARGE

_MEMBERSHIPS = ("in", "not in")


@rule()
def missing_cell_test(source: Source, node: Node) -> Iterator[Patch]:
    """A test about a cell has to ask another grid about it too."""
    for cell in _cells_named(source, node.text, node) if is_test(node) and not counts(node) else ():
        for test in _cell_tests(source, node, cell):
            yield from joined_to(source, node, test)


@rule("block")
def missing_guard(source: Source, node: Node) -> Iterator[Patch]:
    """What follows has to be skipped for some cells, or once a flag is set."""
    for gap in source.gaps_in(node):
        jumps = source.jumps(node)[::-1] or source.exits(node)[:1]
        for test in dict.fromkeys(_guards(source, gap)) if jumps else ():
            for rank, jump in enumerate(jumps):
                yield insert(gap, source.spelling.guard(test, jump)).costing(
                    SURCHARGE.unusual * rank * bool(cells(test))
                )


@rule("effect")
def unguarded_statement(source: Source, node: Node) -> Iterator[Patch]:
    """It has to be left out while a value of its own is still unset, or as a flag says."""
    if node.above.kind != "block" or "\n" in node.text or source.spelling.reading.search(node.text):
        return
    for name, variable in source.visible(node).items():
        if source.type_of(variable) == "bool":
            tests = [name, source.spelling.word("!") + name]
        elif source.type_of(variable) == "int" and name in words(node.text):
            tests = [f"{name} != {unset.text}" for unset in _given_to(source, name)]
        else:
            continue
        yield from (replace(node, source.spelling.guard(test, node.text)) for test in tests)


@rule("if")
def missing_else(source: Source, node: Node) -> Iterator[Patch]:
    if not node["alternative"] and node.above.kind == "block":
        for jump in source.jumps(node):
            added = f"\n{source.indent(node.line)}{source.spelling.otherwise(jump)}"
            yield replace(node, node.text + added)


@rule("name", "index")
def unreported_failure(source: Source, node: Node) -> Iterator[Patch]:
    """An answer that is still at its first value has to be printed as -1."""
    statement = node.within("effect")
    is_printed = statement and source.spelling.printing.search(statement.text)
    if is_printed and source.is_number(node) and node.role != "index":
        given = (each.text for each in _given_to(source, owner(node)))
        for start in dict.fromkeys([*given, "0"]):
            yield replace(node, source.spelling.choice(f"{node.text} == {start}", "-1", node.text))


def joined_to(source: Source, test: Node, other: str) -> Iterator[Patch]:
    """The test with another, which has to hold too or may hold in its place."""
    tight = operand(test) if test.sign == "||" else test.text
    yield replace(test, f"{tight} {source.spelling.word('&&')} {other}")
    yield replace(test, f"{test.text} {source.spelling.word('||')} {other}")


def counts(test: Node) -> bool:
    """Whether it is the test in the head of a `for`."""
    return test.above.kind == "loop" and test.above.text.startswith("for")


def _guards(source: Source, gap: Gap) -> Iterator[str]:
    spelling, visible = source.spelling, source.visible(gap.block, gap.place)
    if gap.before and gap.before.kind == "loop":  # It may have been left for a reason.
        for name in sorted(words(gap.before.text) & visible.keys()):
            if source.type_of(visible[name]) == "bool":
                yield from (name, spelling.word("!") + name)
    at = gap.after
    for cell in _cells_named(source, at.text.partition("\n")[0], at) if at else ():
        assert at
        if not (gap.before and cell in cells(gap.before.text) and gap.before.kind == "effect"):
            yield from _cell_tests(source, at, cell)
            yield from _bounds_tests(source, at, cell)


def _cells_named(source: Source, code: str, at: Node) -> list[tuple[str, str]]:
    visible = source.visible(at)
    return sorted(cell for cell in cells(code) if visible.keys() >= set(cell))


def _cell_tests(source: Source, at: Node, cell: tuple[str, str]) -> Iterator[str]:
    """What each grid may be asked about a cell, and whether each collection has it."""
    for name, variable in source.visible(at).items():
        kind, item = source.type_of(variable), f"{name}[{cell[0]}][{cell[1]}]"
        if element(element(kind)) == "bool":
            yield from (item, source.spelling.word("!") + item)
        elif element(element(kind)) in ("int", "char") and not is_table(variable):
            for mark in dict.fromkeys(["0", *(each.text for each in _given_to(source, name))]):
                yield from (f"{item} == {mark}", f"{item} != {mark}")
        elif kind.startswith(("set<", "list<", "deque<")) and not source.is_typed:
            yield from (f"({cell[0]}, {cell[1]}) {sign} {name}" for sign in _MEMBERSHIPS)


def _bounds_tests(source: Source, at: Node, cell: tuple[str, str]) -> Iterator[str]:
    """That a cell is off the board, by the program's own function or by the sizes of its loops."""
    spelling, visible = source.spelling, source.visible(at)
    for name, function in source.callable_at(at.span.start).items():
        if len(function.parameters) == len(cell) and re.search(r"return.*<", function.node.text):
            yield f"{spelling.word('!')}{name}({cell[0]}, {cell[1]})"
    ends = re.findall(r"(?:range\(|\bfor *\([^;]*;[^;<]*< *)(\w+)[);]", source.text)
    sizes = [size for size in dict.fromkeys(ends) if size in visible]
    for pair in (*(p for p in source.pairs if set(p) <= set(sizes)), *((n, n) for n in sizes[:1])):
        yield f" {spelling.word('||')} ".join(map(spelling.outside, cell, pair))


def _given_to(source: Source, name: str) -> list[Node]:
    """The constants that a variable or its cells start as, are given, or are compared with."""
    return _constants(source)[name]


@lru_cache(maxsize=1)
def _constants(source: Source) -> dict[str, list[Node]]:
    found = defaultdict[str, list[Node]](list)
    for node in source.nodes:
        is_a_pair = node.sign in ("=", *COMPARISONS) or node.kind == "declarator"
        if is_a_pair and len(node.children) == 2:
            found[owner(node.children[0])] += _constant_in(node.children[1])
    return found


def _constant_in(value: Node) -> Iterator[Node]:
    """The value if it is a constant, or the one that fills it."""
    while value.kind in ("table", "comprehension") or value.text.startswith("["):
        if not value.children:
            return
        value = value.children[0]
    is_named = value.text.isupper() or re.search("maxsize|inf|MAX_VALUE", value.text)
    if number(value) is not None or value.kind == "character" or is_named:
        yield value
