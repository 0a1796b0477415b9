"""Everyday slips in one line of a Python program's text. Every other line keeps its number."""

import ast
import warnings
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

COMPARISONS = {
    "<": ["<=", ">"],
    "<=": ["<"],
    ">": [">=", "<"],
    ">=": [">", "=="],
    "==": ["!=", ">=", "<="],
    "!=": ["=="],
    "in": ["not in"],
    "not in": ["in"],
}
COPYING = {"sort": "sorted", "reverse": "reversed"}
SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Delete, ast.Break, ast.Continue, ast.Return)


class Slip(NamedTuple):
    kind: str
    line: int
    text: str
    """The line as it becomes. If it has several lines, it stands for as many."""
    blamed: tuple[int, ...]
    """The lines that count as finding it."""

    def applied(self, source):
        lines, new = source.split("\n"), self.text.split("\n")
        lines[self.line - 1 : self.line - 1 + len(new)] = new
        return "\n".join(lines)


def compiles(source):
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "slip", "exec")
    except SyntaxError:
        return False
    return True


class Program:
    """The parser counts columns in bytes, so the lines are kept as bytes."""

    def __init__(self, source):
        self.lines = source.encode().split(b"\n")
        self.nodes = list(ast.walk(ast.parse(source)))
        self.statements = sorted(self.all(ast.stmt), key=lambda node: node.lineno)
        self.blocks = [
            block
            for node in self.nodes
            for block in (getattr(node, "body", None), getattr(node, "orelse", None))
            if isinstance(block, list)
        ]
        self.tables = [node for node in self.nodes if is_table(node)]
        self.bindings = Counter(n.id for n in self.all(ast.Name) if isinstance(n.ctx, ast.Store))

    def all(self, kind):
        """The nodes of a kind, or only those of one line if they are expressions."""
        return [
            node
            for node in self.nodes
            if isinstance(node, kind) and (isinstance(node, ast.stmt) or is_one_line(node))
        ]

    def text(self, node):
        return self.lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()

    def indent(self, node):
        return self.lines[node.lineno - 1][: node.col_offset].decode()

    def spliced(self, line, start, end, text):
        old = self.lines[line - 1]
        return line, old[:start].decode() + text + old[end:].decode()

    def replaced(self, node, text):
        return self.spliced(node.lineno, node.col_offset, node.end_col_offset, text)

    def has_own_line(self, statement):
        return sum(other.lineno == statement.lineno for other in self.statements) == 1

    def is_movable(self, statement):
        return (
            isinstance(statement, SIMPLE)
            and is_one_line(statement)
            and self.has_own_line(statement)
            and not self.names_something(statement)
        )

    def names_something(self, statement):
        """Without a name's only assignment, nothing could tell where that belonged."""
        return any(
            isinstance(node, ast.Name)
            and isinstance(node.ctx, ast.Store)
            and self.bindings[node.id] == 1
            for target in getattr(statement, "targets", ())
            for node in ast.walk(target)
        )


def is_one_line(node):
    return node.lineno == node.end_lineno


def number(node):
    match node:
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
            return -value
        case ast.Constant(int(value)):
            return value
    return None


def entries(node):
    """The items of a literal, however deeply they are nested."""
    match node:
        case ast.List(parts) | ast.Tuple(parts) | ast.Dict(_, parts):
            return [entry for part in parts for entry in entries(part)]
    return [node]


def is_table(node):
    values = [number(entry) for entry in entries(node)]
    return len(values) >= 4 and None not in values and len(set(values)) > 1


def comparison(program):
    for node in program.all(ast.Compare):
        for left, right in pairwise([node.left, *node.comparators]):
            span = node.lineno, left.end_col_offset, right.col_offset
            between = program.lines[node.lineno - 1][span[1] : span[2]].decode()
            old = between.strip("() \t")
            for new in COMPARISONS.get(old, ()):
                yield program.spliced(*span, between.replace(old, new))


def constant(program):
    tabled = {node for table in program.tables for node in ast.walk(table)}
    for node in program.all(ast.Constant):
        if node not in tabled and isinstance(old := node.value, int):
            values = [not old] if isinstance(old, bool) else [old + 1, abs(old - 1)]
            yield from (program.replaced(node, str(value)) for value in values)


def swapped_indices(program):
    for node in program.all(ast.Subscript):
        match node:
            case ast.Subscript(ast.Subscript(grid, row), column) if not any(
                isinstance(index, ast.Slice | ast.Constant) for index in (row, column)
            ):
                grid, row, column = map(program.text, (grid, row, column))
                yield program.replaced(node, f"{grid}[{column}][{row}]")


def table_entry(program):
    for table in program.tables:
        values = sorted({number(entry) for entry in entries(table)})
        for entry in entries(table):
            yield from (program.replaced(entry, str(value)) for value in values)


def dropped(program):
    """The lines next to a gap are its neighbours in the text, and those in its block."""
    for block in program.blocks:
        for statement in filter(program.is_movable, block):
            line, beside = statement.lineno, []
            for statements in (program.statements, block):
                at = statements.index(statement)
                beside += (other.lineno for other in statements[max(0, at - 1) : at + 2])
            yield line, program.indent(statement) + "pass" if len(block) == 1 else "", *beside


def ineffective(program):
    for node in filter(program.is_movable, program.statements):
        match node:
            case ast.Assign([ast.Name() | ast.Subscript() | ast.Attribute() as target], value):
                yield program.replaced(node, f"{program.text(target)} == {program.text(value)}")
            case ast.AugAssign(target):
                rest = program.text(node).removeprefix(program.text(target))
                yield program.replaced(node, program.text(target) + rest.replace("=", "", 1))
            case ast.Expr(ast.Call(ast.Attribute(owner, name), [], [])) if name in COPYING:
                yield program.replaced(node, f"{COPYING[name]}({program.text(owner)})")
            case ast.Expr(ast.Call(function, [], [])):
                yield program.replaced(node, program.text(function))


def out_of_loop(program):
    for loop in program.all(ast.For | ast.While):
        last = loop.body[-1]
        if len(loop.body) > 1 and not loop.orelse and program.is_movable(last):
            yield program.spliced(last.lineno, 0, last.col_offset, program.indent(loop))


def aliased_rows(program):
    for node in program.all(ast.ListComp):
        match node:
            case ast.ListComp(
                ast.List() | ast.ListComp() | ast.BinOp(ast.List()) as row,
                [ast.comprehension(ast.Name(counter), ast.Call(ast.Name("range"), [count]), [])],
            ) if not any(
                isinstance(name, ast.Name) and name.id == counter and isinstance(name.ctx, ast.Load)
                for name in ast.walk(row)
            ):
                times = ("({})" if isinstance(count, ast.BinOp) else "{}").format(
                    program.text(count)
                )
                yield program.replaced(node, f"[{program.text(row)}] * {times}")


def by_name(*finders):
    return {find.__name__.replace("_", "-"): find for find in finders}


def found_in(program, kinds):
    """A finder gives a line, its new text, and any other lines to blame."""
    found = (
        Slip(kind, line, text, tuple(sorted({line, *beside})))
        for kind, find in kinds.items()
        for line, text, *beside in find(program)
        if text.encode() != program.lines[line - 1]
    )
    return list(dict.fromkeys(found))


KINDS = by_name(
    *(comparison, constant, swapped_indices, table_entry),
    *(dropped, ineffective, out_of_loop, aliased_rows),
)


def slips(source):
    """All of them. A few may not compile."""
    return found_in(Program(source), KINDS)
