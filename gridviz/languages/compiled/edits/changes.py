"""Changes within a line of C, C++ or Java, each of which undoes a slip that learners make."""

import re
from itertools import combinations

from gridviz.languages.compiled.edits.lost_work import copies, idle
from gridviz.languages.compiled.edits.source import CompiledSource, is_stored
from gridviz.languages.compiled.edits.splices import Change, Changes, put
from gridviz.languages.compiled.edits.syntax import (
    Node,
    SourceSpan,
    callee,
    indexed,
    indices,
    is_test,
    number,
    operand,
)
from gridviz.repair.guesses import PLENTY, name_cost, near_numbers, renamings
from gridviz.repair.likeness import CONFUSED_OPERATORS, likeness

_OPERATORS = {
    **CONFUSED_OPERATORS,
    "*": "+ /",
    "/": "% *",
    "%": "/",
    "&&": "||",
    "||": "&&",
    "++": "--",
    "--": "++",
    "%=": "/= =",
    "/=": "%= *= =",
    "|=": "^= =",
}
"""What may have been meant by each, the likeliest first."""
_FOR_ANY_TYPE = ("==", "!=", "&&", "||", "=", "++", "--")
_CONFUSED_IN_CPP = (
    "front back, push_front push_back, emplace_front emplace_back, pop_front pop_back, first second"
)
_CONFUSED_IN_JAVA = (
    "addFirst addLast, offerFirst offerLast, pollFirst pollLast, peekFirst peekLast, "
    "getFirst getLast, removeFirst removeLast, pollFirst peekFirst, pollLast peekLast, "
    "poll peek pollLast, peek peekLast, pop peek, add addFirst, offer offerFirst, push addLast, "
    "get remove, indexOf lastIndexOf"
)
_CONFUSED_IN_BOTH = "min max, floor ceil"
"""Groups of names that are taken for one another."""
_LACKING = {
    "vector": "_front",
    **dict.fromkeys(("List", "ArrayList", "Stack"), "First|Last"),
    **dict.fromkeys(("Queue", "PriorityQueue"), "First|Last|pop|get"),
    **dict.fromkeys(("Set", "HashSet", "TreeSet"), "First|Last|get"),
    **dict.fromkeys(("Deque", "ArrayDeque"), "^get$"),
}
"""By collection, a pattern for those of the confused methods that it does not have."""
_VALUES = ("name", "index", "field", "call", "binary", "brackets")
_ENDS_IN_BREAK = re.compile(r"\bbreak\s*;[\s}]*\Z")
_JUMP = re.compile(r"\b(?:break|continue)\b")
_SET_UP = re.compile(r"\.tie\(|sync_with_stdio|freopen|setIn\(")
"""Such a statement only sets up the input, and is left alone."""
_MOST_ENTRIES = 9
"""Of a longer table, no two are swapped."""


def changes(source: CompiledSource, node: Node) -> Changes:
    statement = node if node.kind == "effect" else node.within("effect")
    if statement and _SET_UP.search(statement.text):
        return
    if any(each.role == "size" for each in (node, *node.around())):  # Each would take a compile.
        return
    for kind in _KINDS:
        yield from kind(source, node)


def _operators(source: CompiledSource, node: Node) -> Changes:
    if not node.operator or node.kind not in ("binary", "assignment", "update"):
        return
    old, types = node.sign, {source.type(part) for part in node.children}
    are_numbers = types <= {"int", "char", "double", ""} and types != {""}
    if old == "+" and not source.type(node) and '"' in node.text:
        return
    for rank, new in enumerate(_OPERATORS.get(old, "").split()):
        if new == "*" and source.type(node) != "int":
            continue
        if are_numbers or new in _FOR_ANY_TYPE or old[0] in "<>":
            yield put(1 + 0.1 * rank + 0.3 * (old == "="), (node.operator, new))
    if old == "=" and (is_test(node) or node.above.sign in ("&&", "||")):
        yield put(0.5, (node.operator, "=="))
    if old in ("==", "!=") and source.is_java and types & {"String", "string"}:
        left, right = node.children
        yield put(0.8, (node, f"{'!' * (old == '!=')}{operand(left)}.equals({right.text})"))
    if node.kind == "update" and node.above.kind not in ("effect", "loop"):
        name = node.children[0].text
        yield put(1.2, (node, name + old if node.text.startswith(old) else old + name))
    if old in ("&&", "||") and node.above.sign != old:
        # The same slip is often made for the row and again for the column.
        signs = [part.operator for part in node.walk() if part.kind == "binary" and part.operator]
        for one, other in combinations(signs, 2):
            if one.text == other.text and one.text[0] in "<>" and one.text in _OPERATORS:
                new = _OPERATORS[one.text].split()[0]
                yield put(1.7, (one, new), (other, new))
        yield put(1.4, *((sign, _OPERATORS[old]) for sign in signs if sign.text == old))


def _constants(source: CompiledSource, node: Node) -> Changes:
    old, above = number(node), node.above
    if old is not None and number(above) is None:
        is_index = node.role == "index"
        for new in (old + 1, old - 1, -old):
            if new >= 0 or not (is_index or above.sign in ("+", "-")):
                yield put(1 + 0.1 * (new < 0 <= old), (node, str(new)))
        row = above.above.walk() if above.kind == above.above.kind == "table" else above.children
        near = near_numbers(old, map(number, row))
        yield from (put(1.5, (node, str(new))) for new in near if new >= 0 or above.kind == "table")
        others = [*source.numbers, *((old * 10, old // 10) if old > 9 else ())]
        yield from (put(2.4, (node, str(new))) for new in others if new >= 0)
        if old > 9 and (source.is_java or above.kind == "binary"):  # Or it may size an array.
            yield put(1.4, (node, str(max(PLENTY, old * 10))))
        if above.kind != "table":
            for name, variable in source.visible(node).items():
                if source.type_of(variable) == "int":
                    yield put(3 - 1.2 * (not source.reads[variable]), (node, name))
    elif node.kind == "truth":
        yield put(1, (node, "false" if node.text == "true" else "true"))
    elif node.kind in ("character", "string") and len(node.text) == 3:
        quote = node.text[0]
        letters = {n.text[1] for n in source.nodes if len(n.text) == 3 and n.kind == node.kind}
        for letter in sorted({*letters, node.text[1].swapcase(), *"LRUD" * node.text[1].isalpha()}):
            yield put(1.2 if letter in letters else 1.4, (node, quote + letter + quote))


def _sizes(source: CompiledSource, node: Node) -> Changes:
    """Arrays that are too small, and the numbers and comparisons in a macro."""
    if node.kind == "declarator" or (node.kind == "declaration" and not source.is_java):
        sizes = [
            part.children[0] if source.is_java else part
            for part in node.walk()
            if part.role == "size" or part.kind == "dimensions_expr"
        ]
        if sizes and all((number(size) or 10) > 9 for size in sizes):
            yield put(1.6, *((size, _larger(size)) for size in sizes))
    if node.kind == "preproc_arg":
        code = node.text.partition("//")[0]
        for token in re.finditer(r"\b\d+\b| [<>]=? |&&|\|\|", code):
            at, old = SourceSpan(*(node.span.start + end for end in token.span())), token[0].strip()
            news = [int(old) + 1, int(old) - 1] if old.isdecimal() else _OPERATORS[old].split()[:1]
            yield from (Change(1.2, ((at, token[0].replace(old, str(new))),)) for new in news)


def _larger(size: Node) -> str:
    return f"{size.text} + 2" if (old := number(size)) is None else str(old + 2)


def _swaps(source: CompiledSource, node: Node) -> Changes:
    row: list[Node] = []
    if node.kind in ("table", "arguments"):
        row = node.children
    elif (node.kind == "index" and node.above.kind != "index") or node.role == "index":
        row = indices(node)[1]
    elif node.kind == "choice" or (node.kind == "binary" and node.sign in ("-", "%", "/")):
        row = node.children[-2:]
    elif node.kind == "assignment" and source.is_assignable(node.children[-1]):
        row = node.children
    for one, other in combinations(row if len(row) <= _MOST_ENTRIES else (), 2):
        if source.type(one) != source.type(other):
            continue
        cost = 1.6 if node.kind in ("assignment", "binary") else 1.15
        if one.kind == other.kind == "table":
            entries = list(zip(one.children, other.children, strict=False))
            yield put(cost, *((a, b.text) for pair in entries for a, b in (pair, pair[::-1])))
        else:
            yield put(cost, (one, other.text), (other, one.text))
    if len(row) > 2 and all(number(entry) is not None for entry in row):
        yield put(1.8, *((entry, str(-(number(entry) or 0))) for entry in row))


def _names(source: CompiledSource, node: Node) -> Changes:
    if variable := source.uses.get(node):
        old, kind = node.text, source.type_of(variable)
        for new, other in source.visible(node).items():
            is_possible = not (other.is_constant and is_stored(indexed(node)))
            if source.type_of(other) == kind and is_possible:
                cost = name_cost(old, new, source.pairs)
                cost -= 0.6 * (not source.reads[other]) + 0.4 * kind.endswith("]")
                yield put(cost + 0.3 * is_stored(node), (node, new))
        if kind == "int" and not is_stored(node):
            yield from (put(2.9, (node, new)) for new in ("0", "1"))
    elif node.kind == "field" and node.role != "function":
        name = node.children[-1]
        if own := source.field(node):
            for other in source.fields:
                if other.scope is own.scope and other.type == own.type:
                    yield put(1.7 - likeness(own.name, other.name), (name, other.name))
        yield from _confused(source, name, "")
    elif node.kind == "call" and (called := callee(node)[1]):
        base = callee(node)[0]
        if own_function := source.functions.get(called.text):
            for new, function in source.callable_at(node.span.start).items():
                if function.types == own_function.types and not base:
                    yield put(2.2 - likeness(called.text, new), (called, new))
        else:
            yield from _confused(source, called, source.type(base))
    elif node.kind == "name" and node.text.isupper():  # The name of a macro or in an enum.
        names = dict.fromkeys(n.text for n in source.nodes if n.kind == "name" and n.role == "name")
        if node.text in names and node.role != "name":
            yield from (put(1.8, (node, new)) for new in names if new.isupper())


def _confused(source: CompiledSource, name: Node, kind: str) -> Changes:
    lacking = _LACKING.get(kind.partition("<")[0], "")
    own = _CONFUSED_IN_JAVA if source.is_java else _CONFUSED_IN_CPP
    groups = (group.split() for group in f"{own}, {_CONFUSED_IN_BOTH}".split(","))
    for group in (group for group in groups if name.text in group):
        yield from (put(1.1, (name, n)) for n in group if not (lacking and re.search(lacking, n)))


def _renamings(source: CompiledSource, node: Node) -> Changes:
    """Of every use in a statement or a condition at once."""
    is_cell = node.kind in ("index", "table", "arguments") and node.above.kind != "index"
    if not (is_cell or is_test(node) or node.kind == "effect"):
        return
    uses = [part for part in node.walk() if part in source.uses]
    types = {use.text: source.type(use) for use in uses}
    for cost, names in renamings(types, source.pairs, source.visible(node)):
        yield put(cost, *((use, names[use.text]) for use in uses if use.text in names))


def _offsets(source: CompiledSource, node: Node) -> Changes:
    """A term that is missing or too many."""
    above = node.above
    if node.kind == "binary" and source.type(node) == "int":
        left, right = node.children
        yield put(1.2 if number(right) == 1 else 1.7, (node, left.text))
        yield put(2.2, (node, right.text))
        if right.kind == "binary":  # As in `d + 1 % 4`.
            first = node.text.removesuffix(right.text) + right.children[0].text
            yield put(1.2, (node, f"({first}){node.text.removeprefix(first)}"))
    row = (node.children if node.kind in ("table", "arguments") else indices(node)[1])[:2]
    if len(row) == 2 and all(source.type(part) == "int" for part in row):
        if all(part.kind in ("name", "call") for part in row):
            yield from (put(1.9, *((p, f"{p.text} {sign} 1") for p in row)) for sign in "-+")
        if all(part.kind == "binary" for part in row):
            yield put(1.6, *((part, part.children[0].text) for part in row))
    if node.kind not in _VALUES or source.type(node) != "int" or is_stored(node):
        return
    if above.kind in ("effect", "brackets") or node.role == "condition":
        return
    is_tight = above.kind == "unary" or above.sign in ("*", "/", "%", "+", "-")
    for sign in "-+":
        text = f"{node.text} {sign} 1"
        yield put(2.5, (node, f"({text})")) if is_tight else put(1.7, (node, text))
    if not is_tight:
        yield put(2.8, (node, f"-{operand(node)}"))
        for modulus in source.moduli(node):
            cost = 1.7 if node.kind == "binary" else 2.9
            yield put(cost, (node, f"{operand(node)} % {modulus}"))
    if node.sign == "-":
        yield put(2, (node, f"{'Math.' * source.is_java}abs({node.text})"))


def _remainders(source: CompiledSource, node: Node) -> Changes:
    """The remainder of a negative number is negative here, and a heading must wrap round."""
    if node.sign in ("%", "%=") and len(node.children) == 2:
        left, modulus = node.children[0], operand(node.children[1])
        total = left.children[0].text if left.kind == "brackets" else left.text
        store = f"{left.text} = " * (node.sign == "%=")
        yield put(1.1, (node, f"{store}({total} + {modulus}) % {modulus}"))
        yield put(1.6, (node, f"{store}({left.text} % {modulus} + {modulus}) % {modulus}"))
    if node.above.kind == "effect" and node.sign in ("+=", "-=", "++", "--"):
        target, sign = node.children[0].text, node.sign[0]
        step = "1" if node.kind == "update" else operand(node.children[-1])
        for modulus in source.moduli(node):
            total = f"{target} {sign} {step}" + f" + {modulus}" * (sign == "-")
            yield put(2.1, (node, f"{target} = ({total}) % {modulus}"))


def _conditions(source: CompiledSource, node: Node) -> Changes:
    if node.kind == "unary" and node.children:
        yield put(1.1, (node, node.children[0].text))
    if node.sign in ("&&", "||"):
        yield from (put(2, (node, part.text)) for part in node.children)
    if (is_test(node) or node.above.sign in ("&&", "||")) and node.sign not in ("!", "==", "!="):
        yield put(1.8 if node.kind == "binary" else 1.1, (node, f"!{operand(node)}"))
    if node.kind == "binary" and node.sign in ("<", "<=", ">", ">="):
        left = node.children[0].text  # A test that forgets the lower bound.
        guards = (">= 0 &&", "> 0 &&") if "<" in node.sign else ("< 0 ||", "< 1 ||")
        if number(node.children[0]) is None and node.above.kind != "loop":
            yield from (put(2.4, (node, f"({left} {guard} {node.text})")) for guard in guards)
    if not is_test(node) or node.above.kind == "loop":
        return
    text = f"({node.text})" if node.sign == "||" else node.text
    for part in node.walk():  # What it looks into may have run out.
        base, name = callee(part) if part.kind == "call" else (None, None)
        if base and name and re.fullmatch(r"front|back|top|(peek|get)(First|Last)?", name.text):
            test = "isEmpty" if source.is_java else "empty"
            yield put(2, (node, f"!{base.text}.{test}() && {text}"))
    visible, function = source.visible(node), node.within("function")
    for other in function.walk() if function else ():
        if other.kind == "binary" and other.sign[0] in "<>=!" and other.above.kind != "loop":
            names = (source.uses[name] for name in other.walk() if name in source.uses)
            if source.type(other) == "bool" and all(visible.get(v.name) == v for v in names):
                yield put(3.4, (node, f"{text} && {other.text}"))
                yield put(3.4, (node, f"{node.text} || {other.text}"))


def _removals(source: CompiledSource, node: Node) -> Changes:
    """A loop that removes the item at its index skips the next one."""
    called = callee(node)[1] if node.kind == "call" else None
    if called and called.text in ("remove", "erase") and (loop := node.within("loop")):
        step, given = loop["update"], node["arguments"]
        if step and given and step.sign == "++":
            for name in given.walk():
                if name.text == step.children[0].text and name in source.uses:
                    yield put(1.1, (name, f"{name.text}--"))


def _flow(source: CompiledSource, node: Node) -> Changes:
    if node.kind == "jump":
        for text in source.jumps(node):
            yield put(1.2 if text in ("break;", "continue;") else 1.8, (node, text))
    if node.kind in ("jump", "effect") and node.text != ";":
        yield put(2.1, (node, "{}" if node.above.kind not in ("block", "case") else ""))
    # A `while` that ends in `break` is no loop. It would only hide a `break` too many.
    if node.kind == "if" and not node["alternative"] and not _ENDS_IN_BREAK.search(node.text):
        yield put(1.9, (node, "while" + node.text.removeprefix("if")))
    if node.kind == "loop" and node.text.startswith("while") and not _JUMP.search(node.text):
        yield put(1.8, (node, "if" + node.text.removeprefix("while")))


_KINDS = (
    *(_operators, _constants, _sizes, _swaps, _names, _renamings),
    *(_offsets, _remainders, _conditions, _removals, _flow, idle, copies),
)
