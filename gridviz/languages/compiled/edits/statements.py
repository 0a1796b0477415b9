"""Statements that a program in C, C++ or Java may lack, made of what it says elsewhere."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import permutations

from gridviz.languages.compiled.edits.source import (
    CompiledSource,
    Declaration,
    element,
    is_stored,
    owner_of,
)
from gridviz.languages.compiled.edits.syntax import Node, callee, indices, number
from gridviz.repair.guesses import UNREAD_DISCOUNT, Guesses, partners, renamed
from gridviz.repair.likeness import likeness, words

Visible = dict[str, Declaration]
"""The variables that are in scope somewhere, by name."""

_INPUT = re.compile(r"\bcin\b|scanf|readLine|\.next\w*\(|\bios|\.tie\(|freopen")
OUTPUT = re.compile(r"\bcout *<<|print|puts|\.write\(")
_METHODS = {
    "vector": ("push_back", "pop_back clear"),
    "deque list": ("push_back push_front", "pop_back pop_front clear"),
    "queue stack priority_queue": ("push", "pop"),
    "set": ("insert erase", "clear"),
    "List ArrayList Set HashSet": ("add", "clear"),
    "Queue PriorityQueue": ("add", "poll clear"),
    "Deque ArrayDeque LinkedList": ("addLast addFirst", "pollFirst pollLast clear"),
    "Stack": ("push", "pop clear"),
}
"""By collection: the methods that take an item, and those that take nothing."""
_GRID = re.compile(r".*\[\]\[\]|(?:vector|deque)<(?:vector<.*>|deque<.*>|string)>|vector<.*>\[\]")
_SIMPLE = ("int", "bool", "char")


class CompiledStatements:
    def __init__(self, source: CompiledSource) -> None:
        self.source = source
        self.among = cache(self._among)
        self._effects = [
            node
            for node in source.nodes
            if node.kind == "effect" and node.children and "\n" not in node.text
            if node.children[0].kind in ("assignment", "update", "call", "binary")
            if not _INPUT.search(node.text) and not re.search(r"\bthis\b", node.text)
        ]
        self._places = {
            node.text: node
            for node in source.nodes
            if node.kind in ("index", "field") and node.role != "function" and source.type(node)
            if not re.search(r"\n|\+\+|--|\bthis\b|\.length$", node.text)
            and not _INPUT.search(node.text)
        }
        """Cells and fields, as the program names them."""
        self._stored = {_owner(node) for node in source.nodes if is_stored(node)}
        """The variables and fields that are ever stored into."""
        self._called = {
            name.text for n in source.nodes if n.kind == "call" if (name := callee(n)[1])
        }
        self._constants = defaultdict[str, dict[str, None]](dict)
        """By variable or field, those that it is given or compared with."""
        for node in source.nodes:
            if node.sign in ("=", "==", "!=") and len(node.children) == 2:
                left, right = node.children
                if number(right) is not None or right.kind == "character" or right.text.isupper():
                    self._constants[_owner(left)][right.text] = None
        self._headings = {
            part.text
            for node in source.nodes
            if node.sign in ("%", "%=") or _is_table(source.uses.get(indices(node)[0]))
            for part in node.walk()
        }
        """The names that are wrapped round, or that look up a table."""
        self._types = defaultdict[str, set[str]](set)
        for variable in source.variables:
            self._types[variable.name].add(source.type_of(variable))

    def is_plausible(self, text: str, model: str, block: Node) -> bool:
        """Whether a statement that was made by renaming the words of another may compile."""
        if '"' in text and text != model:
            return False
        if re.search(r"\bthis\b|[-+] ?;", text.replace("++", "").replace("--", "")):
            return False
        if text.startswith(("break", "continue", "return")):
            return text in self.source.jumps(block)
        pairs = zip(re.findall(r"\w+", model), re.findall(r"\w+", text), strict=False)
        return all(
            old == new or self._types[old] & self._types[new] or (old + new).isdecimal()
            for old, new in pairs
        )

    def _among(self, variables: tuple[Declaration, ...]) -> list[tuple[float, str]]:
        """Those that could stand where these variables are in scope."""
        scope = {variable.name: variable for variable in variables}
        unread = {each.name for each in variables if not self.source.reads[each]}
        found: dict[str, float] = {}
        storing = self._repeats, self._assignments, self._stores
        for kind in (*storing, self._calls, self._clearings, self._methods, self._prints):
            for cost, text in kind(scope):
                read = words(re.sub(r"^\w+ = ", "", text))
                if read & unread and not text.startswith(tuple(unread)):
                    cost -= UNREAD_DISCOUNT
                found[text] = min(cost, found.get(text, cost))
        return [(cost, text) for text, cost in found.items()]

    def _fits(self, node: Node, scope: Visible) -> bool:
        """Whether its names mean things of the same types there."""
        source = self.source
        return all(
            name.text in scope and source.type_of(scope[name.text]) == source.type(name)
            for name in node.walk()
            if name in source.uses
        )

    def _named(self, scope: Visible, kind: str) -> list[str]:
        return [name for name, each in scope.items() if self.source.type_of(each) == kind]

    def _pairs(self, scope: Visible) -> list[tuple[str, str]]:
        numbers = set(self._named(scope, "int"))
        return [pair for pair in self.source.pairs if set(pair) <= numbers]

    def _repeats(self, scope: Visible) -> Guesses:
        """A statement from elsewhere: as it is, for another cell or the other axis, or undone."""
        pairs = self._pairs(scope)
        mirror = partners(pairs)
        for node in self._effects:
            text, action = node.text, node.children[0]
            for old in (old for old in self.source.pairs if set(old) <= words(text)):
                for new in pairs:
                    yield 2.7, renamed(text, dict(zip(old, new, strict=True)))
            if not self._fits(node, scope):
                continue
            yield 2.3, text
            yield 2.8, renamed(text, mirror)
            if action.sign in ("+=", "-=", "++", "--") and '"' not in text:
                yield 2.8, text.translate(str.maketrans("+-", "-+"))
            elif action.sign == "=" and self.source.is_assignable(action.children[1]):
                yield 2.8, "{1.text} = {0.text};".format(*action.children)

    def _assignments(self, scope: Visible) -> Guesses:
        """To a variable."""
        source = self.source
        for name, variable in scope.items():
            kind = source.type_of(variable)
            if variable.is_constant:
                continue
            start = variable.value
            is_plain = not start or start.kind == "truth" or number(start) is not None
            # A counter or a flag that never changes.
            changes = sum(not self._is_reset(use) for use in source.stores[variable])
            is_stuck = is_plain and not changes and variable.scope.kind != "function"
            cost = 2.8 - 1.3 * is_stuck + 0.5 * (not is_plain) + (not source.reads[variable])
            if kind == "bool":
                yield from ((cost - 0.3, f"{name} = {value};") for value in ("true", "false"))
            elif kind == "int":
                yield from ((cost, f"{name}++;"), (cost + 0.4, f"{name}--;"))
                for value in dict.fromkeys(["0", *([start.text] if start and is_plain else [])]):
                    yield cost + 0.1 + is_stuck, f"{name} = {value};"
                yield cost + 0.6, f"{name} = 1;"
                if name in self._headings:
                    yield 2.6, f"{name} %= 4;"
                    yield from ((2.4, f"{name} = ({name} + {turn}) % 4;") for turn in (1, 3))
                for other in [*self._named(scope, "int"), *self._cells(scope, "int")]:
                    yield cost + 1.1 - 0.5 * is_stuck, f"{name} += {other};"
                for other in self._cells(scope, "int"):
                    yield cost + 1.2 - 0.5 * is_stuck, f"{name} = {other};"
            for other in self._named(scope, kind) if source.is_java or "[" not in kind else ():
                if other != name and kind:
                    cost = 3.9 - 2.4 * likeness(name, other) if kind in _SIMPLE else 2.6
                    yield cost - 0.7 * is_stuck, f"{name} = {other};"

    def _is_reset(self, use: Node) -> bool:
        value = use.above.children[-1]
        return use.above.sign == "=" and value.text in ("0", "false")

    def _cells(self, scope: Visible, kind: str) -> list[str]:
        places = self._places.items()
        return [
            t for t, node in places if self.source.type(node) == kind and self._fits(node, scope)
        ]

    def _targets(self, scope: Visible) -> Iterator[tuple[float, str, str, str]]:
        """Cells and fields with their costs, types and owners: as written, or at other indices."""
        source = self.source
        for text, node in self._places.items():
            if self._fits(node, scope) and source.is_assignable(node):
                yield 0, text, source.type(node), _owner(node)
        for name, variable in scope.items():
            if _GRID.fullmatch(whole := source.type_of(variable)) and not variable.is_constant:
                kind = element(element(whole))
                for row, column in [*self._pairs(scope), ("0", "0"), ("1", "1")]:
                    yield 0.3, f"{name}[{row}][{column}]", kind, name
            for field in source.fields:
                if owner_of(field) == source.type_of(variable) and not field.is_constant:
                    yield 0.2, f"{name}.{field.name}", field.type, field.name

    def _stores(self, scope: Visible) -> Guesses:
        """To an item or a field."""
        for cost, place, kind, owner in self._targets(scope):
            if kind.endswith("]") or _is_table(scope.get(owner)):
                continue
            cost -= 0.8 * (owner not in self._stored)
            values = {"bool": ["true", "false"], "int": ["0", "1"]}.get(kind, [])
            if kind in _SIMPLE:
                for value in dict.fromkeys([*self._constants[owner], *values]):
                    yield cost + 2.4, f"{place} = {value};"
            if kind == "int":
                yield from ((cost + 3.2, f"{place}{step};") for step in ("++", "--"))
            for other in [*self._named(scope, kind), *self._cells(scope, kind)]:
                if other != place:
                    alike = likeness(owner, re.sub(r".*\.|\[.*", "", other))
                    yield cost + 3.8 - 1.8 * alike - (kind not in _SIMPLE), f"{place} = {other};"
                    for sign in "+-" if kind == "int" and other in scope else ():
                        yield cost + 4, f"{place} {sign}= {other};"

    def _calls(self, scope: Visible) -> Guesses:
        source = self.source
        for name, function in source.functions.items():
            cost = 3.2 if name in self._called else 1
            types = [source.type_of(parameter) for parameter in function.parameters]
            own = [parameter.name for parameter in function.parameters]
            if all(one in self._named(scope, kind) for one, kind in zip(own, types, strict=True)):
                yield cost, f"{name}({', '.join(own)});"
            if types == ["int", "int"]:
                for row, column in self._pairs(scope):
                    yield cost + 0.2, f"{name}({row}, {column});"
            elif 0 < len(types) <= 3 and name not in self._called:
                names = [each for each in scope if source.type_of(scope[each]) in types][-8:]
                for given in permutations(names, len(types)):
                    if [source.type_of(scope[each]) for each in given] == types:
                        yield cost + 0.4 * len(types), f"{name}({', '.join(given)});"

    def _clearings(self, scope: Visible) -> Guesses:
        """A grid that has to be emptied before it is used again."""
        source = self.source
        for name, variable in scope.items():
            if source.type_of(variable) in ("int[][]", "bool[][]") and not _is_table(variable):
                if source.is_java:
                    kind, empty = ("int", "0") if "int" in variable.type else ("boolean", "false")
                    fill = f"java.util.Arrays.fill(eachRow, {empty});"
                    yield 2.8, f"for ({kind}[] eachRow : {name}) {fill}"
                elif re.search(r"\bmem(set|cpy)\b|string\.h|cstring|stdc\+\+", source.text):
                    yield 2.4, f"memset({name}, 0, sizeof({name}));"

    def _prints(self, scope: Visible) -> Guesses:
        source = self.source
        is_silent = not OUTPUT.search(re.sub(r"//.*", "", source.text))
        form = 'printf("%d\\n", {});' if "stdio" in source.text else "std::cout << {};"
        for name in self._named(scope, "int"):
            if is_silent or not source.reads[scope[name]]:
                yield 1.8, ("System.out.println({});" if source.is_java else form).format(name)

    def _methods(self, scope: Visible) -> Guesses:
        source = self.source
        named = [(0.0, name, source.type_of(each), name) for name, each in scope.items()]
        for cost, place, kind, _ in [*named, *self._targets(scope)]:
            family = kind.partition("<")[0] if kind.endswith(">") else ""
            adds, others = next((m for k, m in _METHODS.items() if family in k.split()), ("", ""))
            yield from ((cost + 2.3, f"{place}.{method}();") for method in others.split())
            held = element(kind)
            items = [*self._named(scope, held), *self._made(scope, held)] if adds and held else []
            for method in adds.split():
                yield from ((cost + 2.5, f"{place}.{method}({item});") for item in items)
            if family in ("vector", "deque") and re.search(r"algorithm|stdc\+\+", source.text):
                yield cost + 2.6, f"reverse({place}.begin(), {place}.end());"
            elif family.endswith("List"):
                yield cost + 2.6, f"java.util.Collections.reverse({place});"

    def _made(self, scope: Visible, kind: str) -> Iterator[str]:
        """New items of a type that holds a cell."""
        if kind in _SIMPLE or kind not in self._holders():
            return
        for pair in [*self._pairs(scope), ("0", "0"), ("1", "1")]:
            inside = ", ".join(pair)
            if not self.source.is_java:
                yield f"{{{inside}}}"
            else:
                yield f"new int[]{{{inside}}}" if kind == "int[]" else f"new {kind}({inside})"

    def _holders(self) -> set[str]:
        """The types that can be made of two numbers."""
        source = self.source
        made = (name for name, f in source.functions.items() if f.types == ["", "int", "int"])
        records = (owner_of(field) for field in source.fields if not source.is_java)
        plain = (name for name in records if name not in source.functions)
        return {"int[]", "pair<int,int>", *made, *plain}


def _owner(node: Node) -> str:
    """The variable or the field that a place belongs to."""
    base = indices(node)[0]
    return base.children[-1].text if base.kind == "field" else base.text


def _is_table(variable: Declaration | None) -> bool:
    value = variable.value if variable else None
    return value is not None and value.kind == "table" and len(value.children) > 2
