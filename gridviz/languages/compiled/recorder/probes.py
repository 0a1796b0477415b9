"""Makes a statement tell the values that it reads.

The statement itself is left as it was written, so its meaning cannot change whatever its types are.
The values are told just before it, by evaluating a second time those parts that only look.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from gridviz.languages.compiled.recorder import library
from gridviz.languages.compiled.recorder.effects import arguments, unpacked
from gridviz.languages.compiled.recorder.flows import indexed
from gridviz.languages.compiled.recorder.hooks import Around, Hooks
from gridviz.languages.compiled.recorder.outline import Outline
from gridviz.languages.compiled.recorder.syntax import Expression, Symbol
from gridviz.languages.facts import Probe, Subscript
from gridviz.languages.text import Splice


@dataclass
class _Stretch:
    """The part of a statement that is evaluated from one point on, whatever its values."""

    site: int
    unknown: set[Symbol]
    """The variables that it declares, or has changed by now, and so cannot tell beforehand."""
    told: list[str] = field(default_factory=list)
    is_certain: bool = True
    """Whether what comes next is evaluated, and in the state that the stretch began in."""


class Probes:
    def __init__(self, outline: Outline, hooks: Hooks) -> None:
        self._outline, self._analysis, self._hooks = outline, outline.analysis, hooks
        self.probes: list[Probe] = []
        self.subscripts: list[Subscript] = []
        self.marks: dict[int, int] = {}
        """By site, the probe that says that it begins. The next one says how it came out."""
        self._inner: list[Splice] = []

    def mark(self, site: int, first: Any, second: Any) -> None:
        self.marks[site] = len(self.probes)
        self.probes += Probe(first, site), Probe(second, site)

    def tell(
        self, site: int, expressions: Iterable[Expression], unknown: Iterable[Symbol], is_used: bool
    ) -> tuple[list[str], list[Splice]]:
        """What to evaluate before them, and what to put inside them, in order.

        Unless their value `is_used`, a call may have none.
        """
        stretch, self._inner = _Stretch(site, set(unknown)), []
        for each in expressions:
            self._visit(each, stretch, is_used=is_used)
        return stretch.told, self._inner

    def _visit(self, node: Expression, at: _Stretch, is_used: bool = True) -> int | None:
        """Returns its probe, if it has one."""
        if node.kind == "name":
            return self._name(node, at, None)
        if node.kind == "logic":
            self._logic(node, at)
        elif node.kind == "choice":
            self._visit(node.parts[0], at, is_used=len(node.parts) == 3)
            was_certain, at.is_certain = at.is_certain, False
            for part in node.parts[1:]:
                self._visit(part, at, is_used)
            at.is_certain = was_certain and self._analysis.is_repeatable(node)
        elif node.kind == "assign":
            self._assignment(node, at)
        elif node.kind == "field" or indexed(node):
            return self._item(node, at, None)
        elif node.kind in ("call", "method", "group"):
            return self._call(node, at, is_used)
        elif node.word in library.COMPARISONS:
            left, right = (self._value(part, at) for part in node.parts)
            if right is not None:
                self._note(right, against=left)
        elif node.kind == "address":
            self._store(node.parts[0], at)
        elif node.kind == "opaque":
            at.is_certain = False
        else:
            for part in node.parts:
                self._visit(part, at)
        return None

    def _logic(self, node: Expression, at: _Stretch) -> None:
        """`b` may not be evaluated, so `a || b` becomes `a || told && b`."""
        left, right = node.parts
        self._visit(left, at)
        later, position = _Stretch(at.site, at.unknown), len(self._inner)
        self._visit(right, later)
        code = "".join(f"{each} && " for each in later.told)
        self._inner.insert(position, Splice.at(right.start, f" {code}"))
        at.is_certain &= later.is_certain

    def _assignment(self, node: Expression, at: _Stretch) -> None:
        target, first, start = node.parts[0], len(self.probes), len(at.told)
        for each in unpacked(target):
            if each.kind == "name" and node.word != "=":
                self._visit(each, at)
            self._store(each, at)
        place = at.told[start:] if node.word == "=" else []
        for value in node.parts[1:]:
            self._visit(value, at)
        # As in Python, where it is stored is told last.
        at.told[start:] = *at.told[start + len(place) :], *place
        if target.symbol:
            for number in range(first, len(self.probes)):
                self._note(number, target=self._outline.variable(target.symbol))
        at.unknown.update(filter(None, (each.symbol for each in unpacked(target))))
        at.is_certain &= all(each.symbol for each in unpacked(target))

    def _store(self, target: Expression, at: _Stretch) -> None:
        if target.kind in ("item", "field"):
            self._place(target, at)
        elif target.kind != "name":
            self._visit(target, at)

    def _call(self, node: Expression, at: _Stretch, is_used: bool) -> int | None:
        callees, number, around = self._analysis.callees(node), None, Around()
        if callees and is_used and node.kind != "group":
            number = self._add("call", node, at)
            around = self._hooks.got(number, callees)
        if node.kind == "method" and node.word in library.ADDS:
            self._owner(node.parts[0], at, None)
        elif node.kind == "method":
            self._visit(node.parts[0], at)
        # Its object and the call start at one place, and the call must open first.
        starts = (i for i, each in enumerate(self._inner) if each.start >= node.start)
        self._inner.insert(next(starts, len(self._inner)), Splice.at(node.start, around.before))
        for value in arguments(node):
            if node.word in library.READS:
                self._store(value, at)
                at.unknown.update(self._analysis.effects([node]).writes)
            else:
                self._visit(value, at)
        self._inner.append(Splice.at(node.end, around.after))
        if node.kind == "method" and self._analysis.is_repeatable(node):
            return self._probe(node, at, "value")
        is_harmless = node.kind == "group" or node.word in library.COMPUTES | library.HARMLESS
        at.is_certain &= is_harmless and not callees
        return number

    def _item(self, node: Expression, at: _Stretch, user: Expression | None) -> int | None:
        owner, key = self._place(node, at)
        name = node.word if node.kind == "field" else ""
        return self._probe(node, at, "item", user, owner=owner, key=key, field=name)

    def _place(self, node: Expression, at: _Stretch) -> tuple[int | None, int | None]:
        """The probes of an item's container and of its key."""
        owner = self._owner(node.parts[0], at, node)
        if node.kind == "field":
            return owner, None
        if node.kind != "item":
            return owner, self._value(node.parts[1], at)
        index, position, first = node.parts[1], len(self._inner), len(self.probes)
        key, number = self._value(index, at), len(self.subscripts)
        probes = range(first, len(self.probes))
        self.subscripts.append(Subscript(at.site, node.parts[0].text, index.text, probes))
        # A loop up to a constant may clear all of an array, which says nothing of the board.
        counters = self._outline.table_counters(at.site)
        tells_size = counters.isdisjoint(part.symbol for part in index.walk())
        around = self._hooks.indexed(number, node, tells_size)
        self._inner.insert(position, Splice.at(index.start, around.before))
        self._inner.append(Splice.at(index.end, around.after))
        if self._can_tell(node, at):
            at.told += filter(None, [self._hooks.checked(number, node)])
        return owner, key

    def _owner(self, node: Expression, at: _Stretch, user: Expression | None) -> int | None:
        if node.kind == "name":
            number = self._name(node, at, user)
        elif node.kind == "field" or indexed(node):
            number = self._item(node, at, user)
        else:
            number = self._visit(node, at)
            number = self._probe(node, at, "value", user) if number is None else number
        if number is not None:
            self._note(number, is_owner=True)
        return number

    def _value(self, node: Expression, at: _Stretch) -> int | None:
        number = self._visit(node, at)
        # A name that is not known may be a class's constant, which need not have an address.
        is_unknown = not node.parts and (node.kind == "name" or "::" in node.text)
        return self._probe(node, at, "value") if number is None and not is_unknown else number

    def _name(self, node: Expression, at: _Stretch, user: Expression | None) -> int | None:
        if not node.symbol or node.symbol in at.unknown:
            return None
        number = self._add("name", node, at, variable=self._outline.variable(node.symbol))
        self._note(number, text=node.word)
        at.told.append(self._hooks.saw(number, node, user))
        return number

    def _can_tell(self, node: Expression, at: _Stretch) -> bool:
        is_known = at.unknown.isdisjoint(part.symbol for part in node.walk())
        return at.is_certain and is_known and self._analysis.is_repeatable(node)

    def _probe(
        self, node: Expression, at: _Stretch, kind: str, user: Expression | None = None, **more: Any
    ) -> int | None:
        if not self._can_tell(node, at):
            return None
        number = self._add(kind, node, at, **more)
        at.told.append(self._hooks.saw(number, node, user))
        return number

    def _add(self, kind: Any, node: Expression, at: _Stretch, **more: Any) -> int:
        has_variables = kind == "call" or any(part.symbol for part in node.walk())
        self.probes.append(Probe(kind, at.site, node.text if has_variables else "", **more))
        return len(self.probes) - 1

    def _note(self, number: int, **changes: Any) -> None:
        self.probes[number] = self.probes[number]._replace(**changes)
