"""Python statements that a program may lack, made of what it says elsewhere."""

import ast
import builtins
import re
from collections import Counter
from functools import cache

from gridviz.languages.python.edits.source import PythonSource, indices, number, span
from gridviz.repair.guesses import UNREAD_DISCOUNT, Guesses, partners, renamed
from gridviz.repair.likeness import likeness, words

_UNBOUND_DISCOUNT = 1.5
"""A name that is read but never set was most likely set by the statement that is missing."""
_CONTAINER = re.compile(r"\[(?!.* for )|\{[^:]+\}|.*(deque|set|list)\(|.*:.*\]$")
"""A list or a set that is spelled out, made by a call, or sliced off another."""
_TABLE = re.compile(r"\[[-\d(\[]*\d\W*,")
"""A list of numbers, which is seldom added to."""


class PythonStatements:
    def __init__(self, source: PythonSource) -> None:
        self.source = source
        names = [node for node in source.nodes if isinstance(node, ast.Name)]
        self.reads = Counter(name.id for name in names if isinstance(name.ctx, ast.Load))
        self.writes = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
        self.writes.update(node.arg for node in source.parents if isinstance(node, ast.arg))
        self.within = cache(self._within)
        self._values = cache(self._constants_beside)
        self._written_cells = cache(self._written_cells_among)
        self._cells = cache(self._cells_among)
        self._pairs = cache(self._pairs_among)

    def _within(self, scope: ast.AST) -> list[tuple[float, str]]:
        """Those that could stand in a function or at the top level, the cheapest first."""
        source = self.source
        nodes = [node for node in source.nodes if source.scope(node) is scope]
        variables = tuple(source.variables(nodes[0]))
        foreign = self.writes.keys() - variables
        unread = {name for name in variables if not self.reads[name]}
        unbound = {node.id for node in nodes if isinstance(node, ast.Name)}
        unbound -= {*variables, *source.defined, *vars(builtins)}
        found = {f"{name} = {value}": 3.0 for name in unbound for value in ("0", "False", "[]")}
        for kind in (self._repeats, self._assignments, self._stores, self._calls, self._methods):
            for cost, text in kind(variables):
                found[text] = min(cost, found.get(text, cost))
        priced = []
        for text, cost in found.items():
            value = re.sub(r"^[\w, ]+ = ", "", text)
            read, bound = words(value), words(text.removesuffix(value))
            if not read & foreign and (not bound or bound & {*variables, *unbound}):
                cost -= UNREAD_DISCOUNT * bool(read & unread)
                priced.append((cost - _UNBOUND_DISCOUNT * bool(bound & unbound), text))
        return sorted(priced)

    def _repeats(self, variables: tuple[str, ...]) -> Guesses:
        """A statement from elsewhere, as it is, for the other one of a pair, or backwards."""
        source = self.source
        mirror = partners(source.pairs)
        for node in source.nodes:
            if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Delete) and span(node):
                text = source.text(node)
                if "input" not in text and "stdin" not in text:
                    yield 2.4, text
                    yield 2.8, renamed(text, mirror)
                    if isinstance(node, ast.AugAssign):
                        yield 2.8, text.translate(str.maketrans("+-", "-+"))
                    elif isinstance(node, ast.Assign) and hasattr(node.value, "ctx"):
                        yield 2.8, f"{source.text(node.value)} = {source.text(node.targets[0])}"

    def _assignments(self, variables: tuple[str, ...]) -> Guesses:
        """To a variable."""
        source = self.source
        scalars = [name for name in variables if not source.depths[name] and self.reads[name]]
        first_values = {
            source.text(node.targets[0]): node.value
            for node in reversed(source.nodes)
            if isinstance(node, ast.Assign)
        }
        for node in source.nodes:
            match node:
                case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                    first_values |= dict(zip(map(source.text, targets), values, strict=False))
        for name, value in first_values.items():
            is_stuck = self.writes[name] == 1  # A counter or a flag that never changes.
            if name not in variables and not isinstance(value, ast.Constant):
                continue
            if isinstance(value, ast.Constant) and isinstance(value.value, bool):
                yield 2.6 - is_stuck, f"{name} = {not value.value}"
            elif number(value) is not None:
                yield 2.6 - is_stuck, f"{name} += 1"
                yield 3.2 - is_stuck, f"{name} = 1"
                for other in [*scalars, *self._written_cells(variables), *self._cells(variables)]:
                    yield 3.6 - 1.5 * is_stuck, f"{name} += {other}"
        for name in scalars:
            yield from ((3.3, f"{name} {rest}") for rest in ("-= 1", "+= 1", "= 0", "%= 4", "^= 1"))
            for other in variables:
                if other != name and not source.depths[other]:
                    yield 4.4 - 2.4 * likeness(name, other), f"{name} = {other}"
        for name in variables:
            if not source.depths[name] and not self.reads[name]:
                yield from ((3.5, f"{other} = {name}") for other in scalars)
            for other in variables if source.depths[name] else ():
                if other != name and source.depths[other] == source.depths[name]:
                    yield 3.4, f"{name} = {other}"
        for old in self._pairs(variables):
            for new in self._pairs(variables):
                if not set(old) & set(new):
                    yield 3.4 - 1.6 * likeness(old[0], new[0]), "{}, {} = {}, {}".format(*old, *new)

    def _stores(self, variables: tuple[str, ...]) -> Guesses:
        """To an item or a field."""
        source = self.source
        written = self._written_cells(variables)
        scalars = [name for name in variables if not source.depths[name]]
        for cell in dict.fromkeys([*written, *self._cells(variables)]):
            cost = 2.6 if cell in written else 3
            for value in self._values(cell.partition("[")[0]):
                yield cost, f"{cell} = {value}"
            if cell.endswith(":]"):
                yield cost, f"del {cell}"
            for name in scalars:
                yield cost + 1, f"{cell} = {name}"
                yield from ((cost + 1.4, f"{cell} {sign}= {name}") for sign in "+-")
        for node in source.nodes:
            match node:
                case ast.Assign([ast.Subscript(ast.Subscript(grid))], ast.Name() | ast.Constant()):
                    # What marks one cell may have to mark another, such as the first.
                    for cell in self._cells(variables):
                        if cell.startswith(f"{source.text(grid)}["):
                            yield 2.5, f"{cell} = {source.text(node.value)}"
                case ast.Assign([ast.Tuple(targets)], ast.Subscript() as record):
                    # What was unpacked from a record may have to be put back.
                    fields, place = [source.text(t) for t in targets], source.text(record)
                    yield from ((2.4, f"{place}[{i}] = {name}") for i, name in enumerate(fields))
                    for pair in self._pairs(variables):
                        yield 3, f"{place} = [{', '.join([*pair, *fields[2:]])}]"
                case ast.Subscript(whole, ast.Slice(ast.expr() as start, None, None)):
                    text = source.text(whole)
                    yield 2.6, f"{text} = {text}[:{source.text(start)}]"

    def _calls(self, variables: tuple[str, ...]) -> Guesses:
        source = self.source
        for name, function in source.functions.items():
            parameters = [argument.arg for argument in function.args.args]
            cost = 3.2 if self.reads[name] else 1.2
            yield cost, f"{name}({', '.join(parameters)})"
            for pair in self._pairs(variables) if len(parameters) == 2 else ():
                yield cost + 0.3, "{}({}, {})".format(name, *pair)
            for argument in variables if len(parameters) == 1 else ():
                yield cost + 0.6, f"{name}({argument})"
        if not self.reads["print"]:
            yield from ((1.5, f"print({name})") for name in variables)

    def _methods(self, variables: tuple[str, ...]) -> Guesses:
        """Adding to a container, or taking from it."""
        source = self.source
        lists = [
            source.text(node.targets[0])
            for node in source.nodes
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
            if _CONTAINER.match(value := source.text(node.value)) and not _TABLE.match(value)
        ]
        piles = [
            cell for cell in self._cells(variables) if "[]" in self._values(cell.partition("[")[0])
        ]
        for each in dict.fromkeys([*lists, *piles]):
            is_set = re.search(rf"{re.escape(each)} = (set\(|\{{)", "\n".join(source.lines))
            adds = ["add" if is_set else "append"]
            adds += ["appendleft"] if self.reads["deque"] and each in lists else []
            for call in ("pop()", "pop(0)", "popleft()", "reverse()", "sort()", "clear()"):
                yield 2.8, f"{each}.{call}"
            for pair in self._pairs(variables):
                for method in (*adds, "remove"):
                    yield 2.7, "{}.{}(({}, {}))".format(each, method, *pair)
                    yield 2.9, "{}.{}([{}, {}])".format(each, method, *pair)
            for name in variables:
                yield 3, f"{each}.{'extend' if source.depths[name] else adds[0]}({name})"
                yield 3, f"{each}.remove({name})"

    def _pairs_among(self, variables: tuple[str, ...]) -> list[tuple[str, str]]:
        return [
            pair
            for pair in self.source.pairs
            if all(name in variables and not self.source.depths[name] for name in pair)
        ]

    def _written_cells_among(self, variables: tuple[str, ...]) -> list[str]:
        """The items and fields that the program names."""
        source = self.source
        return [
            source.text(node)
            for node in source.nodes
            if isinstance(node, ast.Subscript | ast.Attribute)
            and not isinstance(source.parents[node], ast.Subscript | ast.Call)
            and source.text(indices(node)[0]).partition(".")[0] in variables
        ]

    def _cells_among(self, variables: tuple[str, ...]) -> list[str]:
        """Each grid at each pair of indices."""
        source = self.source
        grids = [name for name in variables if source.depths[name] >= 2]
        text, pairs = "\n".join(source.lines), self._pairs(variables)
        shifted = dict.fromkeys(re.findall(r"(\w+) ?- ?1\W+(\w+) ?- ?1\b", text))
        rows = [(a, b) for a, b in pairs if f"[{a}][{b}]" in text or likeness(a, b) >= 0.5]
        rows += [("0", "0"), ("1", "1")]
        rows += ((f"{a} - 1", f"{b} - 1") for a, b in shifted if (a, b) in pairs)
        return [f"{grid}[{row}][{column}]" for grid in grids for row, column in rows]

    def _constants_beside(self, grid: str) -> list[str]:
        """The constants on the lines that name it."""
        lines = " ".join(line for line in self.source.lines if grid in words(line))
        found = re.findall(r"= *(-?\d+\b|True|False|'.'|\".\")|(\[\])", lines)
        usual = ["True"] if "False" in lines else ["0", "1"]
        return list(dict.fromkeys([*(value or empty for value, empty in found), *usual]))
