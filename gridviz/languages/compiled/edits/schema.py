"""Many edits in one copy of a program, each switched on by its number: a mutant schema."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from gridviz.languages.compiled.edits.source import CompiledSource
from gridviz.languages.compiled.edits.switches import STATEMENTS, Spot
from gridviz.languages.editing.syntax import Node

Branches = Mapping[int, Mapping[Spot, str]]
"""By the number of an edit, what it puts at each of its spots."""


class Schema:
    """With the number 0 it is the program itself. A subclass adds what its language needs.

    Each edit is put on lines of its own, so that a compiler's error tells which edit to drop.
    """

    prelude = ""
    switch: str
    """The variable that holds the number of the edit."""
    tick: str
    """The call that counts a tick. Its value is true."""

    def __init__(self, source: CompiledSource, edits: Branches) -> None:
        self._source = source
        self._spots = defaultdict[Spot, dict[int, str]](dict)
        for number, branches in edits.items():
            for spot, text in branches.items():
                self._spots[spot][number] = text
        self._pieces: list[str] = []
        self._line = 1
        self._own: dict[int, int] = {}
        """By line, the edit that stands on it."""
        self._near = defaultdict[int, set[int]](set)
        """By line, the edits whose switch opens or closes on it."""
        self._write(self.prelude)
        self._node(source.root)
        self.text = "".join(self._pieces)

    def is_in_an_edit(self, line: int) -> bool:
        return line in self._own

    def blamed(self, lines: Collection[int]) -> set[int]:
        """The edits that errors on these lines are due to.

        An error beside a switch is due to any edit there, unless one of them has its own.
        """
        own = {self._own[line] for line in lines if line in self._own}
        near = (self._near[line] for line in lines if line not in self._own)
        return own.union(*(edits for edits in near if not edits & own))

    def _write(self, text: str, near: Iterable[int] = ()) -> None:
        self._near[self._line].update(near)
        self._pieces.append(text)
        self._line += text.count("\n")

    def _node(self, node: Node) -> None:
        self._switched(node)

    def _ticking(self, body: Node, after: str = "") -> None:
        """Writes the body of a loop or a function so that each time through it is counted."""
        self._write(f"{{ if ({self.tick}) ")
        self._switched(body)
        self._write(f"{after} }}")

    def _opening(self, value: Node) -> str:
        """What starts a choice between the edits of a value. A bracket ends it."""
        return "("

    def _switched(self, node: Node) -> None:
        branches = self._spots.get(node)
        if not branches:
            self._inside(node)
        elif node.kind in STATEMENTS:
            self._write("{", branches)
            self._branches(branches, "if ({}) {{ {} }} else")
            self._inside(node)
            self._write("}", branches)
        else:
            self._write(self._opening(node), branches)
            self._branches(branches, "{} ? ({}) :", "\\\n" if node.kind == "preproc_arg" else "\n")
            self._write("(", branches)
            self._inside(node)
            self._write("))", branches)

    def _branches(self, branches: Mapping[int, str], form: str, newline: str = "\n") -> None:
        for number, text in branches.items():
            text = re.sub(r"\bwhile\s*\(", rf"\g<0>{self.tick} && ", text)
            self._write(newline)
            self._own |= dict.fromkeys(range(self._line, self._line + text.count("\n") + 1), number)
            self._write(form.format(f"{self.switch} == {number}", text))
        self._write(newline)

    def _inside(self, node: Node) -> None:
        text, done = self._source.text, node.span.start
        if node.kind == "block":
            self._write("{")
            self._gap(done := done + 1)
        for child in node.children:
            self._write(text[done : child.span.start])
            self._node(child)
            done = child.span.end
            if node.kind in ("block", "case"):
                self._gap(done)
        self._write(text[done : node.span.end])

    def _gap(self, place: int) -> None:
        if branches := self._spots.pop(place, None):
            # If the gap is unreachable, javac blames only its first statement. So they are one.
            self._write("\n")
            self._write("{", branches)
            self._branches(branches, "if ({}) {{ {} }}")
            self._write("}")
