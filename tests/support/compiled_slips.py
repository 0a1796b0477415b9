"""The slips of `tests.support.slips`, as they are made in C, C++ and Java."""

import re
from collections import Counter

from gridviz.languages.parsing import parse
from tests.support.slips import COMPARISONS, by_name, found_in

BLOCKS = ("compound_statement", "block", "constructor_body")
LOOPS = ("for_statement", "for_range_loop", "enhanced_for_statement", "while_statement")
SIMPLE = ("expression_statement", "break_statement", "continue_statement", "return_statement")
DECLARATIONS = ("declaration", "local_variable_declaration")
DECLARATORS = ("init_declarator", "variable_declarator")
LISTS = ("initializer_list", "array_initializer")
ITEMS = ("subscript_expression", "array_access")
CALLS = ("call_expression", "method_invocation")
LOOKING = {
    "cpp": {"pop": "empty", "pop_front": "front", "pop_back": "back", "clear": "empty"},
    "java": {"clear": "isEmpty", "poll": "peek", "pop": "peek", "remove": "peek"}
    | {verb + end: "peek" + end for verb in ("poll", "remove") for end in ("First", "Last")},
}
"""Methods that change a container, each with one that only looks at it."""
COPIES = r"(.+)\.clone\(\)|new \w+<\w*>\(([\w.\[\]]+)\)|Arrays\.copyOf\(([\w.\[\]]+),.*\)"
RITUAL = re.compile(r"sync_with_stdio|\.tie\s*\(|freopen|setIn|\.close\(\)")
"""Lines that only set up the input and output."""


class Program:
    def __init__(self, source, grammar):
        self.source, self.grammar = source.encode(), grammar
        self.lines = self.source.split(b"\n")
        self.nodes = list(walk(parse(self.source, grammar)))
        self.statements = [node for node in self.nodes if is_statement(node)]
        self.tables = [node for node in self.all(*LISTS) if self.is_table(node)]
        self.bindings = Counter(self.bound(self.nodes))

    def all(self, *kinds):
        return [node for node in self.nodes if node.type in kinds]

    def text(self, node):
        return self.source[node.start_byte : node.end_byte].decode()

    def around(self, node):
        """What its first line has before it, and its last line after it."""
        (first, start), (last, end) = node.start_point, node.end_point
        return self.lines[first][:start].decode(), self.lines[last][end:].decode()

    def replaced(self, node, text):
        """Nothing, if the node is spread over lines or is no part of the solving."""
        before, after = self.around(node)
        if is_one_line(node) and not RITUAL.search(before + self.text(node) + after):
            yield line_of(node), before + text + after

    def number(self, node):
        text = self.text(node).replace(" ", "")
        return int(text) if re.fullmatch(r"-?(0|[1-9]\d*)", text) else None

    def is_table(self, node):
        values = [self.number(entry) for entry in entries(node)]
        return len(values) >= 4 and None not in values and len(set(values)) > 1

    def bound(self, nodes):
        """The names that these give a value to, by assigning or by reading the input."""
        for node in nodes:
            target = None
            if node.type == "assignment_expression" and self.text(node.children[1]) == "=":
                target = node.child_by_field_name("left")
            elif node.type in DECLARATORS and node.child_by_field_name("value"):
                target = node.named_children[0]
            elif node.type == "pointer_expression" or (
                node.type == "binary_expression" and re.match(r"(std::)?cin\b", self.text(node))
            ):
                target = node.named_children[-1]
            if target and target.type == "identifier":
                yield self.text(target)

    def has_own_line(self, node):
        before, after = self.around(node)
        return is_one_line(node) and not before.strip() and re.fullmatch(r"\s*(//.*)?", after)

    def is_movable(self, statement):
        """Without a name's only assignment, nothing could tell where that belonged."""
        return (
            statement.type in SIMPLE
            and self.has_own_line(statement)
            and not self.is_exit_status(statement)
            and all(self.bindings[name] != 1 for name in self.bound(walk(statement)))
        )

    def is_exit_status(self, statement):
        """The `return 0` that ends `main`."""
        function = statement.parent.parent
        return (
            statement.type == "return_statement"
            and function.type == "function_definition"
            and re.match(r"main\b", self.text(function.child_by_field_name("declarator")))
        )


def walk(node):
    yield node
    for child in node.named_children:
        yield from walk(child)


def line_of(node):
    return node.start_point[0] + 1


def is_one_line(node):
    return node.start_point[0] == node.end_point[0]


def is_statement(node):
    is_named_so = node.type.endswith("_statement") and node.type not in BLOCKS
    return is_named_so or node.type in (*DECLARATIONS, *LOOPS)


def parts(node):
    return [child for child in node.named_children if not child.type.endswith("comment")]


def entries(node):
    """The items of a literal, however deeply they are nested."""
    return [e for part in parts(node) for e in entries(part)] if node.type in LISTS else [node]


def comparison(program):
    for node in program.all("binary_expression"):
        operator = node.child_by_field_name("operator")
        for new in COMPARISONS.get(program.text(operator), ()):
            yield from program.replaced(operator, new)


def constant(program):
    """The size of an array in C is for the largest board, so one more or less seldom shows."""
    spared = {node for table in program.tables for node in walk(table)}
    spared.update(node for array in program.all("array_declarator") for node in walk(array))
    spared.update(n for s in program.statements if program.is_exit_status(s) for n in walk(s))
    for node in program.all("true", "false"):
        yield from program.replaced(node, "false" if node.type == "true" else "true")
    for node in program.all("number_literal", "decimal_integer_literal"):
        if node not in spared and (old := program.number(node)) is not None:
            for size in (abs(old) + 1, abs(abs(old) - 1)):
                yield from program.replaced(node, "-" * (old < 0) + str(size))


def swapped_indices(program):
    def split(item):
        owner = parts(item)[0]
        return owner, program.text(item).removeprefix(program.text(owner)).strip()[1:-1].strip()

    for node in program.all(*ITEMS):
        inner, column = split(node)
        if inner.type in ITEMS:
            grid, row = split(inner)
            if not any(index.isdecimal() or not index for index in (row, column)):
                yield from program.replaced(node, f"{program.text(grid)}[{column}][{row}]")


def table_entry(program):
    for table in program.tables:
        values = sorted({program.number(entry) for entry in entries(table)})
        for entry in entries(table):
            for value in values:
                yield from program.replaced(entry, str(value))


def dropped(program):
    """The lines next to a gap are its neighbours in the text, and those in its block."""
    for statement in filter(program.is_movable, program.statements):
        block, beside = statement.parent, []
        for statements in (program.statements, [s for s in parts(block) if is_statement(s)]):
            at = statements.index(statement)
            beside += map(line_of, statements[max(0, at - 1) : at + 2])
        is_body = block.type in (*LOOPS, "if_statement", "else_clause", "do_statement")
        for line, _ in program.replaced(statement, ""):
            yield line, program.around(statement)[0] + ";" if is_body else "", *beside


def ineffective(program):
    """Java refuses a value that is dropped, so there it takes other forms."""
    looking = LOOKING[program.grammar]
    for statement in filter(program.is_movable, program.statements):
        for node in parts(statement) if statement.type == "expression_statement" else ():
            text, new = program.text(node), None
            call = re.fullmatch(r"(.+\.)(\w+)\(\)", text)
            if node.type in CALLS and call and call[2] in looking:
                new = f"{call[1]}{looking[call[2]]}()"
            elif node.type == "update_expression":
                target, sign = program.text(parts(node)[0]), "+" if "++" in text else "-"
                is_java = program.grammar == "java"
                new = f"{target} = {target}{sign * 2}" if is_java else f"{target} {sign} 1"
            elif node.type == "assignment_expression" and program.grammar == "java":
                new = re.fullmatch(r"this\.(\w+)\s*=\s*\1", text) and text.removeprefix("this.")
            elif node.type == "assignment_expression":
                operator = node.child_by_field_name("operator")
                yield from program.replaced(operator, program.text(operator)[:-1] or "==")
            yield from program.replaced(node, new) if new else ()


def out_of_loop(program):
    """The last statement changes places with the brace below it, so both lines are blamed."""
    for loop in program.all(*LOOPS):
        body = loop.child_by_field_name("body")
        if body.type not in BLOCKS or len(parts(body)) < 2:
            continue
        last, brace = parts(body)[-1], body.children[-1]
        if (
            last.type in ("expression_statement", "return_statement")
            and program.is_movable(last)
            and program.has_own_line(brace)
            and line_of(brace) == line_of(last) + 1
            and not names(program, walk(last)) & declared(program, loop)
        ):
            indent, line = program.around(brace)[0], line_of(last)
            yield line, f"{indent}}}\n{indent}{program.text(last)}", line + 1


def names(program, nodes):
    return {program.text(node) for node in nodes if node.type == "identifier"}


def declared(program, node):
    return names(program, (n.named_children[0] for n in walk(node) if n.type in DECLARATORS))


def aliasing(program):
    """In Java a copy is not made. In C++ one is, for want of an `&`."""
    for node in program.all("reference_declarator"):
        if not re.search(r"\bconst\b", program.text(node.parent)):
            yield from program.replaced(node.children[0], " ")
    for node in program.all("method_invocation", "object_creation_expression"):
        if copy := re.fullmatch(COPIES, program.text(node)):
            yield from program.replaced(node, copy[copy.lastindex])


KINDS = by_name(
    *(comparison, constant, swapped_indices, table_entry),
    *(dropped, ineffective, out_of_loop, aliasing),
)


def slips(source, grammar):
    """All of them. Some will not compile."""
    return found_in(Program(source, grammar), KINDS)
