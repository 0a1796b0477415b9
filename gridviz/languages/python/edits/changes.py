"""Changes within a line of Python, each of which undoes a slip that learners make."""

import ast
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from gridviz.languages.python.edits.source import (
    LineChange,
    LineSpan,
    PythonSource,
    Syntax,
    indices,
    number,
    put,
    span,
)
from gridviz.repair.guesses import PLENTY, name_cost, near_numbers, renamings
from gridviz.repair.likeness import CONFUSED_OPERATORS, likeness

LineChanges = Iterator[LineChange]

_OPERATORS = {
    **CONFUSED_OPERATORS,
    "*": "+ //",
    "/": "//",
    "//": "% / *",
    "%": "//",
    "and": "or",
    "or": "and",
    "%=": "//=",
    "//=": "%=",
    "/=": "//=",
    "|=": "^=",
}
"""What may have been meant by each, the likeliest first."""
_NEGATIONS = {"in": "not in", "not in": "in", "is": "is not", "is not": "is"}
_CONFUSED = [
    group.split()
    for group in (
        "append appendleft extend",
        "extend extendleft",
        "pop popleft",
        "sort reverse",
        "min max",
        "any all",
        "sum len",
        "sorted reversed",
        "ceil floor",
        "round int",
        "add remove discard",
        "keys values",
        "list tuple",
    )
]
"""Functions and methods that are taken for one another."""
_MOST_ENTRIES = 8
"""Of a longer table, no two are swapped."""


def changes(source: PythonSource, node: Syntax) -> LineChanges:
    for kind in _KINDS:
        yield from kind(source, node)


def _operators(source: PythonSource, node: Syntax) -> LineChanges:
    operands: Sequence[ast.expr]
    match node:
        case ast.Compare(left, _, rest):
            operands = [left, *rest]
        case ast.BoolOp(_, values):
            operands = values
        case ast.BinOp(a, _, b) | ast.AugAssign(a, _, b) | ast.Assign([a], b):
            operands = [a, b]
        case _:
            return
    spans = [at for pair in pairwise(operands) if (at := source.between(*pair))]
    for at in spans:
        old = source.read(at)
        if old in _NEGATIONS:
            yield put(1, (at, _NEGATIONS[old]))
        for rank, new in enumerate(_OPERATORS.get(old, "").split()):
            yield put(1 + 0.1 * rank + 0.5 * (old == "="), (at, new))
    # The same slip is often made for the row and again for the column.
    alike = [
        at
        for part in (operands if isinstance(node, ast.BoolOp) else ())
        if isinstance(part, ast.Compare)
        for pair in pairwise([part.left, *part.comparators])
        if (at := source.between(*pair))
    ]
    for one, other in combinations([*spans, *alike], 2):
        if (old := source.read(one)) == source.read(other) and old in _OPERATORS:
            new = _OPERATORS[old].split()[0]
            yield put(1.7, (one, new), (other, new))
    if isinstance(node, ast.BoolOp):
        yield put(1.4, *((at, "or" if isinstance(node.op, ast.And) else "and") for at in spans))


def _constants(source: PythonSource, node: Syntax) -> LineChanges:
    parent, old = source.parents[node], number(node)
    if old is not None and number(parent) is None:
        for new in (old + 1, old - 1, -old):
            yield put(1 + 0.1 * (new < 0 <= old), (node, str(new)))
        for new in near_numbers(old, map(number, ast.iter_child_nodes(parent))):
            yield put(1.4, (node, str(new)))
        for new in [*source.numbers, *((old * 10, old // 10, old * 10 - 9) if old > 9 else ())]:
            yield put(2.2, (node, str(new)))
        if isinstance(parent, ast.Compare):
            yield put(2, (node, f"'{old}'"))
        if not isinstance(parent, ast.List | ast.Tuple):
            yield from (put(3, (node, v)) for v in source.variables(node) if not source.depths[v])
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield put(1, (node, str(not node.value)))
    elif isinstance(node, ast.Constant) and node in source.strings:
        text = source.text(node)
        yield from (put(1.2, (node, source.text(other))) for other in source.strings)
        yield put(1.2, (node, text.swapcase()))
        if text[1:-1].isdigit():
            yield put(1, (node, text[1:-1]))
            yield put(1.5, (node, f"{text[0]}{PLENTY}{text[0]}"))
        elif len(text) == 3:
            yield from (put(1.6, (node, text[0] + letter + text[0])) for letter in "LRUD")


def _swaps(source: PythonSource, node: Syntax) -> LineChanges:
    row: Sequence[ast.expr]
    match node:
        case ast.List(row) | ast.Tuple(row) | ast.Call(args=row) | ast.Dict(values=row):
            pass
        case ast.Subscript(_, ast.Slice(lower, upper, None)) if bool(lower) != bool(upper):
            bound = source.text(lower or upper or node)
            yield put(1.3, (node.slice, f":{bound}" if lower else f"{bound}:"))
            return
        case ast.Subscript():
            row = indices(node)[1]
        case ast.BinOp(a, ast.Sub() | ast.Mod() | ast.FloorDiv() | ast.Add(), b):
            row = [a, b]
        case ast.IfExp(_, a, b):
            row = [a, b]
        case _:
            return
    for one, other in combinations(row if len(row) <= _MOST_ENTRIES else (), 2):
        yield put(1.15, (one, source.text(other)), (other, source.text(one)))
    if len(row) > 2 and all(number(entry) is not None for entry in row):
        yield put(1.8, *((entry, str(-(number(entry) or 0))) for entry in row))


def _names(source: PythonSource, node: Syntax) -> LineChanges:
    if isinstance(node, ast.Name) and node.id in (variables := source.variables(node)):
        old = node.id
        for new in variables:
            cost = name_cost(old, new, source.pairs)
            cost += 1.5 * (bool(source.depths[old]) != bool(source.depths[new]))
            cost -= 0.6 * source.is_unread(new, node)
            yield put(cost + 0.5 * isinstance(node.ctx, ast.Store), (node, new))
        if isinstance(node.ctx, ast.Load) and not source.depths[old]:
            yield from (put(3, (node, new)) for new in ("0", "1"))
    elif isinstance(node, ast.Name) and node.id in source.functions:
        yield from (put(2, (node, name)) for name in source.functions)
    elif isinstance(node, ast.Attribute) and node.attr not in source.functions:
        parent = source.parents[node]
        if not (isinstance(parent, ast.Call) and parent.func is node):
            stored = (n for n in source.nodes if isinstance(n, ast.Attribute))
            for new in dict.fromkeys(n.attr for n in stored if isinstance(n.ctx, ast.Store)):
                yield put(2.2 - likeness(node.attr, new), (_last(node, node.attr), new))


def _renamings(source: PythonSource, node: Syntax) -> LineChanges:
    """Of every use in a statement or a condition at once."""
    is_whole = isinstance(node, ast.stmt) or isinstance(source.parents[node], ast.stmt)
    if not (span(node) and (is_whole or isinstance(node, ast.Subscript | ast.Call))):
        return
    variables = source.variables(node)
    uses = [n for n in ast.walk(node) if isinstance(n, ast.Name) and n.id in variables]
    are_containers = {use.id: bool(source.depths[use.id]) for use in uses}
    for cost, names in renamings(are_containers, source.pairs, variables):
        yield put(cost, *((use, names[use.id]) for use in uses if use.id in names))


def _offsets(source: PythonSource, node: Syntax) -> LineChanges:
    """A term that is missing or too many, and a missing modulo or conversion."""
    parent = source.parents[node]
    if isinstance(node, ast.BinOp):
        yield put(1.2 if number(node.right) == 1 else 1.7, (node, source.text(node.left)))
        yield put(2.2, (node, source.text(node.right)))
        if isinstance(right := node.right, ast.BinOp):  # As in `d + 1 % 4`.
            first = source.text(node).removesuffix(source.text(right)) + source.text(right.left)
            yield put(1.2, (node, f"({first}){source.text(node).removeprefix(first)}"))
    if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add | ast.Sub):
        target, sign = source.text(node.target), "+" if isinstance(node.op, ast.Add) else "-"
        for modulus in source.moduli:
            total = f"({target} {sign} {source.operand(node.value)}) % {modulus}"
            yield put(2, (node, f"{target} = {total}"))
    row = indices(node)[1][-2:] if isinstance(node, ast.Subscript) else getattr(node, "elts", [])
    for count in {2, len(row)} if len(row) > 1 else ():
        if all(isinstance(part, ast.Name | ast.Call) for part in row[:count]):
            for sign in "-+":
                yield put(1.9, *((part, f"{source.text(part)} {sign} 1") for part in row[:count]))
        if len(sums := [part for part in row[:count] if isinstance(part, ast.BinOp)]) == count:
            yield put(1.6, *((part, source.text(part.left)) for part in sums))
    if not _may_be_number(source, node):
        return
    assert isinstance(node, ast.expr)
    text = source.text(node)
    is_tight = isinstance(parent, ast.BinOp | ast.UnaryOp)
    for sign in "-+":
        total = f"{text} {sign} 1"
        yield put(1.8 + 0.8 * is_tight, (node, f"({total})" if is_tight else total))
    yield put(2, (node, f"int({text})"))
    if isinstance(node, ast.BinOp):
        yield put(2, (node, f"abs({text})"))
    if not is_tight:
        yield put(2.6, (node, f"-{source.operand(node)}"))
        for modulus in source.moduli:
            cost = 1.8 if isinstance(node, ast.BinOp) else 2.8
            yield put(cost, (node, f"{source.operand(node)} % {modulus}"))


def _may_be_number(source: PythonSource, node: Syntax) -> bool:
    parent = source.parents[node]
    return (
        isinstance(node, ast.Name | ast.Subscript | ast.Call | ast.BinOp | ast.Attribute)
        and not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        and not isinstance(parent, ast.Expr | ast.Attribute | ast.For | ast.comprehension)
        and not (isinstance(parent, ast.Subscript) and parent.value is node)
        and not (isinstance(parent, ast.Call) and parent.func is node)
        and not source.depths[source.text(node)]
    )


def _conditions(source: PythonSource, node: Syntax) -> LineChanges:
    parent = source.parents[node]
    if isinstance(node, ast.UnaryOp):
        yield put(1.1, (node, source.operand(node.operand)))
    if isinstance(node, ast.BoolOp):
        word = " and " if isinstance(node.op, ast.And) else " or "
        texts = [
            source.operand(part) if isinstance(part, ast.BoolOp) else source.text(part)
            for part in node.values
        ]
        for at in range(len(texts)):
            yield put(2, (node, word.join(texts[:at] + texts[at + 1 :])))
    is_test = getattr(parent, "test", None) is node
    if isinstance(node, ast.expr) and (is_test or isinstance(parent, ast.BoolOp)):
        yield put(1.5, (node, f"not {source.operand(node)}"))
    if is_test:
        assert isinstance(node, ast.expr)
        text = source.operand(node) if isinstance(node, ast.BoolOp) else source.text(node)
        if isinstance(parent, ast.While):
            yield put(2, (node, "True"))
        for other in source.nodes:
            if isinstance(other, ast.Compare) and source.scope(other) is source.scope(node):
                yield put(3, (node, source.text(other)))
                yield put(3.8, (node, f"{text} and {source.text(other)}"))
                yield put(3.8, (node, f"{source.text(node)} or {source.text(other)}"))


def _guards(source: PythonSource, node: Syntax) -> LineChanges:
    """A test that forgets a lower bound, or that what it looks into may have run out."""
    text = source.text(node)
    if isinstance(node, ast.Compare) and len(node.ops) == 1 and number(node.left) is None:
        left = source.text(node.left)
        if isinstance(node.ops[0], ast.Lt | ast.LtE):
            yield from (put(2, (node, f"{bound} {text}")) for bound in ("0 <=", "0 <"))
        elif isinstance(node.ops[0], ast.Gt | ast.GtE):
            yield put(2.2, (node, f"({left} < 0 or {text})"))
    if isinstance(node, ast.expr) and getattr(source.parents[node], "test", None) is node:
        test = source.operand(node) if isinstance(node, ast.BoolOp) else text
        for part in ast.walk(node):
            if isinstance(part, ast.Subscript) and isinstance(part.value, ast.Name):
                name, index = part.value.id, source.text(part.slice)
                guard = f"{index} < len({name})" if number(part.slice) is None else name
                yield put(2, (node, f"{guard} and {test}"))


def _limits(source: PythonSource, node: Syntax) -> LineChanges:
    """A size or a last step that was meant to be more than any case needs."""
    match source.parents[node]:
        case ast.Call(ast.Name("range"), [last] | [_, last]):
            is_limit = node is last
        case ast.BinOp(ast.List(), ast.Mult(), count):
            is_limit = node is count
        case parent:
            is_limit = isinstance(parent, ast.Compare | ast.List | ast.Tuple | ast.Assign)
    if not is_limit or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        return
    if (old := number(node)) is None and _may_be_number(source, node):
        yield put(2 if isinstance(node, ast.BinOp) else 2.8, (node, str(PLENTY)))
    elif old and old > 9:
        yield put(1.3, (node, str(max(PLENTY, old * 10))))


def _brackets(source: PythonSource, node: Syntax) -> LineChanges:
    """A list for a tuple, or a cell that was meant to be the one item of a list."""
    match node:
        case ast.List([_, _, *_], ast.Load()) | ast.Tuple([_, _, *_], ast.Load()):
            form = "({})" if isinstance(node, ast.List) else "[{}]"
            yield put(1.6, (node, form.format(", ".join(map(source.text, node.elts)))))
            if isinstance(source.parents[node], ast.Call | ast.Assign):  # As in `deque([0, 0])`.
                yield put(1.6, (node, f"[{source.text(node)}]"))


def _calls(source: PythonSource, node: Syntax) -> LineChanges:
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Name | ast.Attribute):
        return
    name = node.func.id if isinstance(node.func, ast.Name) else node.func.attr
    for new in (new for group in _CONFUSED if name in group for new in group):
        # Adding on the left makes up for taking from the right, but is seldom what was meant.
        cost = 1.6 if new in ("appendleft", "extendleft") else 1.1
        yield put(cost, (_last(node.func, name), new))
    arguments = [source.text(argument) for argument in node.args]
    if name in ("input", "readline"):
        yield from (put(1.6, (node, f"{source.text(node)}.{m}()")) for m in ("split", "strip"))
    elif isinstance(node.func, ast.Attribute):
        others = {
            "pop": ["pop()", "pop(0)", "popleft()"],
            "popleft": ["pop(0)"],
            "append": [f"insert(0, {argument})" for argument in arguments],
            "insert": [f"append({argument})" for argument in arguments[1:]],
            "sort": ["sort()", "sort(reverse=True)"],
        }
        owner = source.text(node.func.value)
        for call in others.get(name, ()):
            yield put(1.1 + 0.5 * ("insert" in call), (node, f"{owner}.{call}"))
        if name == "extend" and node.args:
            yield put(2.2, (node.args[0], f"{source.operand(node.args[0])}[::-1]"))
    elif name == "range" and arguments:
        yield put(1.8, (node.args[0], f"1, {arguments[0]}"))
        yield put(1.8, (node, f"range({', '.join(arguments[1:])})"))
        yield put(2, (node, f"range(1, {arguments[-1]} + 1)"))
        yield put(2.2, (node, f"reversed({source.text(node)})"))
    elif len(arguments) == 1 and name not in ("print", "len"):
        yield put(2, (node, source.operand(node.args[0])))


def _copies(source: PythonSource, node: Syntax) -> LineChanges:
    """Rows that are shared where they were meant to be copied."""
    parent = source.parents[node]
    match node:
        case ast.BinOp(ast.List([row]), ast.Mult(), count) if not isinstance(row, ast.Constant):
            yield put(0.8, (node, f"[{_fresh(source, row)} for _ in range({source.text(count)})]"))
        case (
            ast.Subscript(original, ast.Slice(None, None, None))
            | ast.Call(ast.Attribute(original, "copy"), [])
            | ast.Call(ast.Name("list" | "copy") | ast.Attribute(_, "copy"), [original])
        ):
            yield put(1.3, (node, f"[row[:] for row in {source.text(original)}]"))
        case ast.Subscript(original, ast.Slice(None, None, _)):
            yield put(1.5, (node, source.text(original)))
        case ast.Name(ctx=ast.Load()) | ast.Subscript(ctx=ast.Load()):
            is_taken = isinstance(parent, ast.Assign | ast.AugAssign | ast.For)
            text = source.text(node)
            if is_taken or (isinstance(parent, ast.Call) and source.depths[text]):
                yield put(1.9, (node, f"{text}[:]"))
                yield put(2, (node, f"[row[:] for row in {text}]"))
                yield put(2.2, (node, f"{text}[::-1]"))


def _fresh(source: PythonSource, row: ast.expr) -> str:
    """The same row, written so that it shares nothing with the others."""
    match row:
        case ast.BinOp(ast.List([ast.List() | ast.Call() | ast.BinOp() as cell]), _, count):
            return f"[{_fresh(source, cell)} for _ in range({source.text(count)})]"
        case ast.Name(name):
            return f"{name}[:]"
    return source.text(row)


def _lost_work(source: PythonSource, node: Syntax) -> LineChanges:
    """A value that is worked out and thrown away, or a call's None that is kept."""
    match node:
        case ast.Assign(_, ast.Call(ast.Attribute(_, "reverse" | "sort" | "append" | "extend"))):
            yield put(0.8, (node, source.text(node.value)))
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield put(0.5, (source.between(left, right), "="))
        case ast.Expr(ast.Tuple() | ast.Compare() | ast.IfExp()) if "==" in source.text(node):
            yield put(0.5, (node, source.text(node).replace("==", "=", 1)))
        case ast.Expr(ast.Constant()):
            pass
        case ast.Expr(value):
            text = source.text(node)
            is_call = isinstance(value, ast.Call)
            is_idle = not is_call or text.startswith(("sorted(", "reversed(", "list("))
            if isinstance(value, ast.Attribute | ast.Name):
                yield put(0.5, (node, f"{text}()"))
            if isinstance(value, ast.BinOp) and (at := source.between(value.left, value.right)):
                yield put(0.5, (at, source.read(at) + "="))
            if isinstance(value, ast.Call) and text.startswith("reversed(") and value.args:
                yield put(0.5, (node, f"{source.text(value.args[0])}.reverse()"))
            variables = source.variables(node)
            for part in ast.walk(value):
                if isinstance(part, ast.Subscript | ast.Attribute | ast.Name) and (
                    is_idle or source.text(part) in variables
                ):
                    yield put(0.7 if is_idle else 2.5, (node, f"{source.text(part)} = {text}"))
            for name in variables if is_idle else ():
                yield put(1.5, (node, f"{name} = {text}"))
            for form in ("return {}", "print({})", *(["del {}"] if is_idle else [])):
                yield put(1 if is_idle else 2.2, (node, form.format(text)))


def _flow(source: PythonSource, node: Syntax) -> LineChanges:
    if isinstance(node, ast.Break | ast.Continue | ast.Return | ast.Pass):
        for word in ("break", "continue", "return", "exit()"):
            yield put(1.3 if word in ("break", "continue") else 1.9, (node, word))
    if isinstance(node, ast.If | ast.While):
        old = source.lines[node.lineno - 1].lstrip()
        # A `while` that ends in `break` is no loop. It would only hide a `break` too many.
        for_if = "elif" if isinstance(node.body[-1], ast.Break) else "elif while"
        for word, others in (("if", for_if), ("elif", "if"), ("while", "if")):
            at = LineSpan(node.lineno, node.col_offset, node.col_offset + len(word))
            yield from (put(1.6, (at, new)) for new in others.split() if old.startswith(word))
    elif isinstance(node, ast.stmt) and not hasattr(node, "body"):
        yield put(2, (node, "pass"))


def _last(node: ast.expr, word: str) -> LineSpan:
    """Where the word is that it ends with."""
    end = node.end_col_offset or 0
    return LineSpan(node.end_lineno or 0, end - len(word.encode()), end)


_KINDS = (
    *(_operators, _constants, _swaps, _names, _renamings, _offsets),
    *(_conditions, _guards, _limits, _brackets, _calls, _copies, _lost_work, _flow),
)
