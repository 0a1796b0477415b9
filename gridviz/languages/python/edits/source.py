"""The adapter that shows a Python program to the rules. Types are guessed from their use."""

import builtins
import re
from collections import Counter
from functools import cache

from gridviz.languages.editing.source import Function, Source, Variable, element
from gridviz.languages.editing.syntax import (
    COMPARISONS,
    CONNECTIVES,
    Gap,
    Node,
    TextSpan,
    Vocabulary,
    callee,
    indexed,
    indices,
    is_empty,
    tree,
)
from gridviz.languages.editing.words import words
from gridviz.languages.parsing import parse
from gridviz.languages.python.edits.spelling import PythonSpelling

_VOCABULARY = Vocabulary(
    kinds={
        "name": "identifier",
        "number": "integer",
        "truth": "true false",
        "table": "list tuple set expression_list pattern_list tuple_pattern list_pattern",
        "comprehension": "list_comprehension set_comprehension dictionary_comprehension "
        "generator_expression",
        "index": "subscript",
        "field": "attribute",
        "arguments": "argument_list",
        "brackets": "parenthesized_expression",
        "unary": "unary_operator not_operator",
        "binary": "binary_operator boolean_operator comparison_operator",
        "choice": "conditional_expression",
        "assignment": "augmented_assignment",
        "effect": "expression_statement delete_statement",
        "jump": "break_statement continue_statement return_statement",
        "block": "module",
        "if": "if_statement elif_clause",
        "loop": "for_statement while_statement",
        "function": "function_definition",
        "import": "import_statement import_from_statement future_import_statement",
        "global": "global_statement nonlocal_statement",
        **{"&&": "and", "||": "or", "!": "not", "/": "//", "/=": "//="},
    },
    roles={
        ("index", "value"): "base",
        ("index", "subscript"): "index",
        ("field", "attribute"): "field",
    },
    atoms="import global",
)
_SCOPES = ("function", "lambda", "comprehension", "class_definition")
_PARAMETERS = ("parameters", "lambda_parameters")
_LITERALS = {"number": "int", "truth": "bool", "string": "String"}
_MAKES_A_ROW = re.compile(
    r"list|tuple|set|dict|deque|defaultdict|Counter|range|map|zip|enumerate|sorted|reversed|split"
)
_GROWS = re.compile(
    r"\[(?!.* for )(?!.*\] ?\*)|\{[^:]+\}|.*\b(deque|set|list)\(|.*:.*\]$", re.DOTALL
)
"""A first value that may be added to: it is spelled out, made by a call, or sliced off another."""
_NUMBERS = re.compile(r"\[[-\d(\[\s]*\d\W*,")
"""A table of numbers, which is seldom added to."""


class PythonSource(Source):
    is_typed = False

    def __init__(self, text: str) -> None:
        root = tree(text, parse(text.encode(), "python"), _VOCABULARY)
        _tidy(text, root)
        super().__init__(text, root, PythonSpelling(text))
        self._visible_in = cache(self._variables_of)
        self._depths = self._depths_of_use()
        names = [n for n in self.nodes if n.kind == "name" and n.role not in ("name", "field")]
        names += (n for n in self.nodes if n.role == "name" and n.above.above.kind in _PARAMETERS)
        self._own: dict[Node, dict[str, Variable]] = {}
        """By scope, its variables."""
        for name in names:
            if self.is_stored(name) or _is_parameter(name):
                self._declare(name)
        self.unbound = [self._declare(name) for name in names if self._is_unbound(name)]
        """Names that are read but never set. They count as the variables that were meant."""
        self.variables = [each for own in self._own.values() for each in own.values()]
        self.uses = {
            name: variable
            for name in names
            if not _is_parameter(name) and (variable := self.visible(name).get(name.text))
        }
        self.functions = dict(self._function(n) for n in self.nodes if n.kind == "function")
        stored = (n.children[-1] for n in self.nodes if n.kind == "field" and self.is_stored(n))
        self._fields = {n.text: Variable(n.text, "int", n, root, None) for n in stored}
        self.fields = list(self._fields.values())

    def visible(self, node: Node, place: int | None = None) -> dict[str, Variable]:
        return self._visible_in(node.within(*_SCOPES) or self.root)

    def is_stored(self, node: Node) -> bool:
        while node.above.kind in ("table", "brackets", "list_splat_pattern"):
            node = node.above
        if node.above.kind in ("assignment", "loop", "for_in_clause"):
            return node.role == "left"
        return node.above.kind == "as_pattern_target"

    def field(self, node: Node) -> Variable | None:
        return self._fields.get(node.children[-1].text)

    def exits(self, node: Node) -> list[str]:
        returns = ["return", "return True", "return False"] if node.within("function") else []
        return [*returns, "exit()"]

    def has_room(self, gap: Gap) -> bool:
        block = gap.block
        if not block.children or is_empty(block) or is_empty(gap.after):
            return False
        first = block.children[0]
        starts_line = self.lines[first.line - 1].lstrip().startswith(first.text.partition("\n")[0])
        return starts_line and not (gap.after and gap.after.kind in ("import", "global"))

    def mixes(self, kind: str, other: str) -> bool:
        return _depth(kind) == _depth(other)

    def _type(self, node: Node | None) -> str:
        """Whatever is not known to be something else may be a number."""
        if node is None:
            return ""
        match node.kind:
            case "name":
                return self.uses[node].type if node in self.uses else ""
            case "index":
                whole = self.type(node["base"])
                return whole if node.children[-1].kind == "slice" else element(whole) or "int"
            case "unary" | "binary" if node.sign in (
                *COMPARISONS,
                *CONNECTIVES,
                "!",
                "in",
                "not in",
            ):
                return "bool"
            case "unary" | "binary" | "brackets" | "choice":
                return max(map(self.type, node.children), key=_depth, default="")
            case "table" | "comprehension" | "dictionary":
                return "int[]"
            case "call" | "field":
                name = callee(node)[1]
                return "int[]" if name and _MAKES_A_ROW.fullmatch(name.text) else "int"
        return _LITERALS.get(node.kind, "")

    def _depths_of_use(self) -> Counter[str]:
        """For each name, how many times over it is looked into, at most."""
        depths = Counter[str]()
        for name in (node for node in self.nodes if node.kind == "name"):
            whole = indexed(name)
            depth = sum(index.kind != "slice" for index in indices(whole)[1])
            is_walked = whole.role == "right" and whole.above.kind in ("loop", "for_in_clause")
            has_method = whole.role == "base" and whole.above.role == "function"
            is_sliced = whole.kind == "index" and whole.children[-1].kind == "slice"
            depth += is_walked or has_method or is_sliced
            depths[name.text] = max(depths[name.text], depth)
        return depths

    def _declare(self, name: Node) -> Variable:
        scope = name.within(*_SCOPES) or self.root
        if name.text not in self._own.setdefault(scope, {}) and _is_shared(name, scope):
            scope = next(
                (n for n in scope.around() if name.text in self._own.get(n, ())), self.root
            )
        own = self._own.setdefault(scope, {})
        if name.text not in own:
            value = _value_of(name)
            kind = _guessed_type(self._depths[name.text], value.text if value else "")
            own[name.text] = Variable(name.text, kind, name, scope, value)
        return own[name.text]

    def _is_unbound(self, name: Node) -> bool:
        if name.role == "function" or hasattr(builtins, name.text):
            return False
        if any(name.text in self._own.get(scope, ()) for scope in name.around()):
            return False
        defined = rf"\b(?:def|class|import|as)\b.*\b{name.text}\b|import \*"
        return not re.search(defined, self.text)

    def _variables_of(self, scope: Node) -> dict[str, Variable]:
        scopes = reversed([scope, *scope.around()])
        return {name: v for each in scopes for name, v in self._own.get(each, {}).items()}

    def _function(self, node: Node) -> tuple[str, Function]:
        parameters = [v for v in self._own.get(node, {}).values() if _is_parameter(v.declared)]
        return node.children[0].text, Function("int", parameters, node)


def _tidy(text: str, root: Node) -> None:
    """Names the condition of a choice, and ends each block before any comment after it."""
    for node in reversed(list(root.walk())):
        if node.kind == "choice" and len(node.children) == 3:
            node.children[1].role = "condition"
        last = node.children[-1] if node.children else None
        if last and (node.kind == "block" or last.kind == "block" or last.role == "alternative"):
            node.span = TextSpan(node.span.start, last.span.end)
            node.text = text[node.span.start : node.span.end]


def _is_parameter(name: Node) -> bool:
    is_first = name.above.children[0] is name and name.above.kind != "type"
    return name.above.kind in _PARAMETERS or (is_first and name.above.above.kind in _PARAMETERS)


def _is_shared(name: Node, scope: Node) -> bool:
    """Whether a function says that the name is `global` or `nonlocal`."""
    sharing = (node for node in scope.walk() if node.kind == "global" and scope.parent)
    return any(name.text in words(node.text) for node in sharing)


def _value_of(name: Node) -> Node | None:
    """What a name is assigned, alone or as in `a, b = 0, 1`."""
    target = name.above if name.above.kind == "table" else name
    value = target.above["right"] if target.above.sign == "=" else None
    while value and value.kind == "assignment":
        value = value["right"]
    if target is name or value is None:
        return value
    is_matched = value.kind == "table" and len(value.children) == len(target.children)
    return value.children[target.children.index(name)] if is_matched else None


def _guessed_type(depth: int, value: str) -> str:
    """From how deeply a variable is looked into, and from the text of its first value."""
    cell = "bool" if re.match(r"\[*(?:True|False)\b", value) else "int"
    depth = max(depth, len(value) - len(value.lstrip("[")))
    if re.match(r"\[+\[\]", value):  # Each of its cells is a list.
        return "list<int>" + "[]" * (len(value) - len(value.lstrip("[")) - 1)
    if (grows := _GROWS.match(value)) and not _NUMBERS.match(value):
        collection = (
            "deque" if "deque" in value else grows[1] or ("set" if value[0] == "{" else "list")
        )
        return f"{collection}<{cell}{'[]' * (depth - 1)}>"
    return cell + "[]" * depth


def _depth(kind: str) -> int:
    return kind.count("[]") + kind.count("<")
