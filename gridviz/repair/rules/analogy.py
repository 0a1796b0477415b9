"""The rule that code is often written twice, so what stands by one line may belong by its like."""

import re
from collections import defaultdict
from collections.abc import Iterator

from gridviz.languages.editing.patches import Patch, insert
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import (
    Gap,
    Node,
)
from gridviz.repair.gaps import sides
from gridviz.repair.tuning import SURCHARGE

_TOKEN = re.compile(r"\w+|[-+]")
_JUMPS = ("break", "continue", "return")


@rule()
def missing_analogue(source: Source, node: Node) -> Iterator[Patch]:
    if node is not source.root:
        return
    models = defaultdict[tuple[bool, str], dict[tuple[str, str], None]](dict)
    """By the side and the shape of a line: that line, and the statement next to it."""
    for gap in source.gaps:
        for is_above, line, other in sides(gap):
            if other and other.kind in ("effect", "jump") and "\n" not in other.text:
                models[is_above, _TOKEN.sub("", line)][line, other.text] = None
    for gap in source.gaps:
        for is_above, line, _ in sides(gap):
            for model, statement in models[is_above, _TOKEN.sub("", line)]:
                yield from _analogues(source, gap, line, model, statement)


def _analogues(source: Source, gap: Gap, line: str, model: str, statement: str) -> Iterator[Patch]:
    """What may stand by `line`, if `statement` stands by a `model` of the same shape."""
    tokens = list(zip(_TOKEN.findall(model), _TOKEN.findall(line), strict=False))
    difference = sum(old != new for old, new in tokens) / max(1, len(tokens))
    translation = dict(tokens)
    adapted = _TOKEN.sub(lambda token: translation.get(token[0], token[0]), statement)
    for rank, text in enumerate(dict.fromkeys([adapted, statement])):
        if _is_plausible(source, gap, text, statement):
            yield insert(gap, text).costing(SURCHARGE.unlike * difference + SURCHARGE.rank * rank)


def _is_plausible(source: Source, gap: Gap, text: str, model: str) -> bool:
    """Whether a statement that was made by renaming the words of another may compile there."""
    if text.startswith(_JUMPS):
        is_known = text in (*source.jumps(gap.block), *source.exits(gap.block))
        return gap.after is None and (is_known or not source.is_typed)
    if not source.is_typed:
        return True
    is_cut = re.search(r"\bthis\b|[-+] ?;", text.replace("++", "").replace("--", ""))
    if is_cut or ('"' in text and text != model):
        return False

    def types(name: str) -> set[str]:
        return {source.type_of(each) for each in source.variables if each.name == name}

    pairs = zip(re.findall(r"\w+", model), re.findall(r"\w+", text), strict=False)
    return all(
        old == new or (old + new).isdecimal() or types(old) & types(new) for old, new in pairs
    )
