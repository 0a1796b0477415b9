"""The rules for slips that only Python allows."""

import re
from collections.abc import Iterator

from gridviz.languages.editing.patches import Patch, insert, replace
from gridviz.languages.editing.rules import Statement, rule, statement_rule
from gridviz.languages.editing.scope import Scope
from gridviz.languages.editing.source import Source, element
from gridviz.languages.editing.syntax import Node, TextSpan, callee, is_test, number, operand
from gridviz.languages.editing.words import words
from gridviz.languages.python.edits.source import PythonSource

_SIMPLE = ("effect", "jump")
_UNUSUAL = 0.6
"""The surcharge for the rarer form of a slip."""
_MOST_INDENTED = 3
"""So many statements in a row may be indented wrongly."""
_IN_PLACE = ("reverse", "sort", "append", "extend")
"""Methods that change a list and return None."""
_OTHER_ENDS = {
    "pop": ["pop()", "pop(0)", "popleft()"],
    "popleft": ["pop(0)"],
    "append": ["insert(0, {})"],
    "insert": ["append({})"],
    "sort": ["sort()", "sort(reverse=True)"],
}
"""By method, the calls that work from the other end. `{}` stands for its last argument."""


@rule(*_SIMPLE, "if", "loop")
def wrong_indent(source: Source, node: Node) -> Iterator[Patch]:
    """The last statements of a block may leave it, and one may join the blocks just above it."""
    if (block := node.above).kind != "block":
        return
    at, own = block.children.index(node), source.indent(node.line)
    outer = {source.indent(each.line) for each in node.around()} if at else set()
    following = block.children[at:]
    for level in sorted(outer - {own}, reverse=True) if len(following) <= _MOST_INDENTED else ():
        yield from _shifted(source, following, level)
    inner, deeper = block.children[at - 1] if at else None, dict[str, None]()
    while inner and inner.children and inner.kind not in _SIMPLE:
        inner = inner.children[-1]
        deeper[source.indent(inner.line)] = None
    for level in deeper:
        for count in range(1, min(len(following), _MOST_INDENTED) + 1):
            yield from _shifted(source, following[:count], level)


def _shifted(source: Source, statements: list[Node], level: str) -> Iterator[Patch]:
    """The patch that gives statements another indentation, if they start their lines."""
    first, own = statements[0], source.indent(statements[0].line)
    span = TextSpan(source.line_at(first.span.start).start, statements[-1].span.end)
    if first.span.start - span.start == len(own):
        text = re.sub(rf"(?m)^{own}(?=.*\S)", level, source.text[span.start : span.end])
        is_plain = len(statements) == 1 and first.kind in _SIMPLE
        yield replace(span, text).costing(_UNUSUAL * (not is_plain))


@rule("call")
def missing_default(source: Source, node: Node) -> Iterator[Patch]:
    """The greatest or least of a list that may be empty."""
    if (found := re.fullmatch(r"(m(?:ax|in)\([\w.]+)\)", node.text)) is not None:
        yield from (replace(node, f"{found[1]}, default={value})") for value in (0, -1))


@rule("else_clause")
def wrong_else(source: Source, node: Node) -> Iterator[Patch]:
    """An `else` may belong to another `if`, or to a loop."""
    siblings = node.above.children
    above = siblings[siblings.index(node) - 1].children[-1:]
    owners = (each for each in (*node.around(), *above) if each.kind in ("if", "loop"))
    return _indented(source, node, [source.indent(owner.line) for owner in owners])


def _indented(source: Source, node: Node, levels: list[str]) -> Iterator[Patch]:
    indent = TextSpan(source.line_at(node.span.start).start, node.span.start)
    if indent.end - indent.start == len(source.indent(node.line)):
        yield from (replace(indent, level) for level in levels)


@rule("if")
def wrong_elif(source: Source, node: Node) -> Iterator[Patch]:
    is_elif = node.text.startswith("elif")
    yield replace(node, node.text.removeprefix("el") if is_elif else f"el{node.text}")


@rule("binary")
def shared_rows(source: Source, node: Node) -> Iterator[Patch]:
    """`[[0] * m] * n` is one row, n times."""
    if (fresh := _unshared(node)) != node.text:
        yield replace(node, fresh)


def _unshared(node: Node) -> str:
    """The same value, written so that its rows share nothing."""
    if node.sign == "*" and (row := node.children[0]).kind == "table" and len(row.children) == 1:
        [cell], count = row.children, node.children[1].text
        if cell.kind in ("table", "binary", "call", "comprehension", "name"):
            fresh = f"{cell.text}[:]" if cell.kind == "name" else _unshared(cell)
            return f"[{fresh} for _ in range({count})]"
    return node.text


@rule("index", "call")
def shallow_copy(source: Source, node: Node) -> Iterator[Patch]:
    base, called = callee(node) if node.kind == "call" else (None, None)
    if node.text.endswith("[:]"):
        original = node["base"]
    elif called and called.text in ("copy", "list"):
        original = next(iter(_arguments(node)), base)
    else:
        return
    if original:
        yield replace(node, f"[row[:] for row in {original.text}]")


@rule("name", "index")
def missing_copy(source: Source, node: Node) -> Iterator[Patch]:
    if _is_taken(source, node):
        yield replace(node, f"{node.text}[:]")
        yield replace(node, f"[row[:] for row in {node.text}]")


@rule("name", "index", "call")
def missing_reversal(source: Source, node: Node) -> Iterator[Patch]:
    if node.text.startswith("range("):
        yield replace(node, f"reversed({node.text})")
    elif node.kind != "call" and _is_taken(source, node):
        yield replace(node, f"{node.text}[::-1]")


def _is_taken(source: Source, node: Node) -> bool:
    """Whether it may be a list that is assigned, walked through or handed over."""
    if node.above.kind == "arguments":
        return bool(element(source.type(node))) or ".extend(" in node.above.above.text
    return node.role == "right" and node.above.kind in ("assignment", "loop")


@rule("slice")
def wrong_slice(source: Source, node: Node) -> Iterator[Patch]:
    """The other side of the cut, or no reversal."""
    if node.text.startswith("::"):
        yield replace(node.above, node.above.children[0].text)
    elif len(node.children) == 1:
        bound = node.children[0].text
        yield replace(node, f":{bound}" if node.text.endswith(":") else f"{bound}:")


@rule("call")
def wrong_end(source: Source, node: Node) -> Iterator[Patch]:
    base, called = callee(node)
    last = "".join(argument.text for argument in _arguments(node)[-1:])
    if base and called:
        for call in _OTHER_ENDS.get(called.text, ()):
            yield replace(node, f"{base.text}.{call.format(last)}")


@rule("call")
def wrong_range(source: Source, node: Node) -> Iterator[Patch]:
    """It starts from 0 where it should from 1 or from elsewhere, or the other way round."""
    if node.text.startswith("range(") and (given := [each.text for each in _arguments(node)]):
        yield replace(node, f"range({', '.join(given[1:] or ['1', *given])})")
        yield replace(node, f"range(1, {given[-1]} + 1)")
        if len(given) == 1 and "+" in given[0]:  # It was meant to start at its first term.
            yield replace(node, f"range({given[0].partition('+')[0].strip()}, {given[0]})")


@rule("call")
def greatest_row(source: Source, node: Node) -> Iterator[Patch]:
    """`max(max(grid))` looks only into the row that sorts last."""
    if found := re.fullmatch(r"(max|min)\(\1\(([^,]+)\)\)", node.text):
        rows = f"({found[2]})" if " for " in found[2] else found[2]
        yield replace(node, f"{found[1]}(map({found[1]}, {rows}))")


@rule("call")
def unsplit_input(source: Source, node: Node) -> Iterator[Patch]:
    if (called := callee(node)[1]) and called.text in ("input", "readline"):
        yield from (replace(node, f"{node.text}.{method}()") for method in ("split", "strip"))


@rule("name", "index", "call", "binary", "number", "string")
def text_for_number(source: Source, node: Node) -> Iterator[Patch]:
    """What is read stays a text until it is converted."""
    if node.kind == "string":
        if node.text[1:-1].isdecimal():
            yield replace(node, node.text[1:-1])
    elif node.kind == "number":
        if node.above.sign in ("==", "!="):
            yield replace(node, f"'{node.text}'")
    elif source.is_number(node):
        yield replace(node, f"int({node.text})")


@rule("table")
def wrong_brackets(source: Source, node: Node) -> Iterator[Patch]:
    """A list for a tuple, or a cell that was meant to be the one item of a list."""
    if len(node.children) > 1 and not source.is_stored(node) and node.text[0] in "[(":
        form = "({})" if node.text.startswith("[") else "[{}]"
        yield replace(node, form.format(node.text[1:-1]))
        if node.above.kind in ("arguments", "assignment"):  # As in `deque([0, 0])`.
            yield replace(node, f"[{node.text}]")


@rule()
def missing_empty_guard(source: Source, node: Node) -> Iterator[Patch]:
    """What a test looks into may have run out."""
    for part in node.walk() if is_test(node) else ():
        if part.kind == "index" and (base := part.children[0]).kind == "name":
            index, test = part.children[-1], operand(node) if node.sign == "||" else node.text
            guard = f"{index.text} < len({base.text})" if number(index) is None else base.text
            yield replace(node, f"{guard} and {test}")


@rule("assignment")
def stored_none(source: Source, node: Node) -> Iterator[Patch]:
    """`a = a.reverse()` keeps what the method returns."""
    value = node.children[-1]
    base, called = callee(value) if value.kind == "call" else (None, None)
    if base and called and called.text in _IN_PLACE:
        yield replace(node, value.text)


@rule("effect")
def idle_value(source: Source, node: Node) -> Iterator[Patch]:
    """A value that stands alone was meant to be called, returned, printed or deleted."""
    value, text = node.children[0], node.text
    if value.kind in ("name", "field"):
        yield replace(node, f"{text}()")
    if value.kind not in ("assignment", "call"):
        yield replace(node, text.replace("==", "=", 1))
    if text.startswith("reversed("):
        yield from (replace(node, f"{each.text}.reverse()") for each in _arguments(value))
    if value.kind in ("name", "field", "index", "binary") and not text.startswith("del "):
        yield from (
            replace(node, form.format(text)) for form in ("return {}", "print({})", "del {}")
        )


@rule("block")
def missing_return(source: Source, node: Node) -> Iterator[Patch]:
    """A function whose value is used may end without one."""
    function = node.above
    name = function.children[0].text if function.kind == "function" else None
    calls = (n for n in source.nodes if n.kind == "call" and n.children[0].text == name)
    if name and any(call.above.kind != "effect" for call in calls):
        for gap in (gap for gap in source.gaps_in(node) if gap.after is None):
            own = (v.name for v in source.visible(node).values() if v.scope is function)
            yield from (insert(gap, f"return {value}") for value in (*own, "True", "False"))


@rule("block")
def shallow_recursion(source: Source, node: Node) -> Iterator[Patch]:
    """A function that calls itself may only need room to."""
    for gap in source.gaps_in(node):
        function = gap.after.children if gap.after and gap.after.kind == "function" else None
        if function and function[0].text in words(function[-1].text):
            yield insert(gap, "import sys; sys.setrecursionlimit(10**6)")


@statement_rule
def unbound_name(scope: Scope) -> Iterator[Statement]:
    """A name that is read but never set was most likely set by the statement that is missing."""
    assert isinstance(scope.source, PythonSource)
    for name in (each.name for each in scope.source.unbound if each.name in scope.variables):
        yield from (Statement(f"{name} = {value}") for value in ("0", "False", "[]"))
        for effect in scope.habits.effects:
            if name in words(effect.text.partition(" = ")[0]) and " = " in effect.text:
                yield Statement(effect.text)


@statement_rule
def unsaved_record(scope: Scope) -> Iterator[Statement]:
    """What was unpacked from a record may have to be put back."""
    for action in (effect.children[0] for effect in scope.habits.effects if scope.fits(effect)):
        if [part.kind for part in action.children] == ["table", "index"] and action.sign == "=":
            fields, record = [n.text for n in action.children[0].children], action.children[1].text
            yield from (Statement(f"{record}[{at}] = {name}") for at, name in enumerate(fields))
            for pair in scope.pairs:
                yield Statement(f"{record} = [{', '.join([*pair, *fields[2:]])}]")


@statement_rule
def uncut_list(scope: Scope) -> Iterator[Statement]:
    """The end of a list that was copied off may have to be removed from it."""
    for text, node in scope.habits.places.items():
        if text.endswith(":]") and (start := node.children[-1].children) and scope.fits(node):
            whole = node.children[0].text
            yield Statement(f"{whole} = {whole}[:{start[0].text}]")


def _arguments(call: Node) -> list[Node]:
    given = call["arguments"]
    return given.children if given and given.kind == "arguments" else []
