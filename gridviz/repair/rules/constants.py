"""The rules for a constant that was meant to be another."""

import re
from collections.abc import Iterator

from gridviz.languages.editing.patches import Patch, replace
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import (
    Node,
    number,
)
from gridviz.repair.tuning import SURCHARGE

PLENTY = 100_000
"""A size or a count of steps that is enough for any case."""
_BEYOND = 1_000_000_000
_LEAST_LIMIT = 10
"""A smaller number is a code or a step, and no size or limit."""
_SHORT_TEXT = re.compile(r"""["'](.|\w{2,7})["']""")


@rule("number", "unary")
def off_by_one(source: Source, node: Node) -> Iterator[Patch]:
    if (old := _whole(node)) is not None:
        yield from _numbers(source, node, [old + 1, old - 1])


@rule("number", "unary")
def wrong_sign(source: Source, node: Node) -> Iterator[Patch]:
    if (old := _whole(node)) is not None:
        yield from _numbers(source, node, [-old])


@rule("number", "unary")
def near_number(source: Source, node: Node) -> Iterator[Patch]:
    """Zero, one that is two away, or one from the same table."""
    if (old := _whole(node)) is not None:
        above = node.above
        row = above.above.walk() if above.kind == above.above.kind == "table" else above.children
        beside = [new for entry in map(number, row) if entry for new in (entry, -entry)]
        near = [0, old + 2, old - 2, *beside]
        yield from _numbers(source, node, [n for n in near if n >= 0 or above.kind == "table"])


@rule("number", "unary")
def other_number(source: Source, node: Node) -> Iterator[Patch]:
    """One from elsewhere in the program, or one with a digit more or less."""
    if (old := _whole(node)) is not None:
        scaled = (old * 10, old // 10) if old >= _LEAST_LIMIT else ()
        yield from _numbers(source, node, [*source.numbers, *scaled])


@rule("number")
def small_limit(source: Source, node: Node) -> Iterator[Patch]:
    """A size or a last step that was meant to be more than any case needs."""
    if (old := _whole(node) or 0) >= _LEAST_LIMIT:
        yield replace(node, str(max(PLENTY, old * 10)))


@rule("number", "unary")
def timid_start(source: Source, node: Node) -> Iterator[Patch]:
    """The best so far has to start beyond any value that it may meet."""
    is_first = any(variable.value is node for variable in source.variables)
    if is_first and _whole(node) is not None:
        yield from (replace(node, str(start)) for start in (-_BEYOND, _BEYOND))


@rule("name", "index")
def variable_for_number(source: Source, node: Node) -> Iterator[Patch]:
    """A variable was meant to start from a constant."""
    if any(variable.value is node for variable in source.variables) and source.is_number(node):
        yield from (replace(node, str(start)) for start in (0, 1, -1))


@rule("number", "unary")
def number_for_variable(source: Source, node: Node) -> Iterator[Patch]:
    if _whole(node) is not None and node.above.kind != "table":
        for name, variable in source.visible(node).items():
            if source.type_of(variable) == "int":
                yield replace(node, name).costing(SURCHARGE.unread * (not source.reads[variable]))


@rule("truth")
def wrong_truth(source: Source, node: Node) -> Iterator[Patch]:
    yield replace(node, source.spelling.word("false" if node.text.lower() == "true" else "true"))


@rule("character", "string")
def wrong_letter(source: Source, node: Node) -> Iterator[Patch]:
    """Another that the program has, the other case, or the letter of another direction."""
    if own := _SHORT_TEXT.fullmatch(node.text):
        texts = (
            _SHORT_TEXT.fullmatch(each.text) for each in source.nodes if each.kind == node.kind
        )
        directions = "LRUD" if own[1].isalpha() and len(own[1]) == 1 else ""
        for new in dict.fromkeys([*(t[1] for t in texts if t), own[1].swapcase(), *directions]):
            yield replace(node, node.text[0] + new + node.text[0])


def _whole(node: Node) -> int | None:
    """The number that it is, unless it is only the digits of a negative one."""
    return number(node) if number(node.above) is None else None


def _numbers(source: Source, node: Node, numbers: list[int]) -> Iterator[Patch]:
    """A negative number is no term of a sum, and is an index only where types are not declared."""
    is_unsigned = node.above.sign in ("+", "-") or (node.role == "index" and source.is_typed)
    return (replace(node, str(new)) for new in numbers if new >= 0 or not is_unsigned)
