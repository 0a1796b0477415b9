"""What a rule of the search for a fix is. Its name is that of its function.

Each has its cost under that name in `repair/tuning.py`. The rules for all languages are in
`repair/rules/`, and a language's own are in its `edits/rules.py`.
"""

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, NamedTuple

from gridviz.languages.editing.patches import Patch
from gridviz.languages.editing.scope import Scope
from gridviz.languages.editing.syntax import Node

Patching = Callable[[Any, Node], Iterable[Patch]]
"""Takes the `Source`, which for a language's own rule is of that language's subclass."""


class Statement(NamedTuple):
    text: str
    """Without what ends a statement."""
    surcharge: float = 0
    """What it costs beyond the cost of its rule."""


class NodeRule(NamedTuple):
    name: str
    kinds: tuple[str, ...]
    patches: Patching


class StatementRule(NamedTuple):
    name: str
    statements: Callable[[Scope], Iterable[Statement]]


Rule = NodeRule | StatementRule


def rule(*kinds: str) -> Callable[[Patching], NodeRule]:
    """Makes a rule of a function that yields patches for each node of these kinds, or of any."""
    return lambda function: NodeRule(function.__name__, kinds, function)


def statement_rule(function: Callable[[Scope], Iterable[Statement]]) -> StatementRule:
    """Makes a rule of a function that yields statements. Each is tried in every gap of a scope."""
    return StatementRule(function.__name__, function)


def rules_in(*modules: ModuleType) -> list[Rule]:
    """The rules that these modules define, in their order."""
    return [each for module in modules for each in vars(module).values() if isinstance(each, Rule)]
