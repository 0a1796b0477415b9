"""Many edits in one copy of a program, each switched on by its number: a mutant schema."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from gridviz.languages.compiled.edits.source import CompiledSource
from gridviz.languages.compiled.edits.switches import STATEMENTS, Spot
from gridviz.languages.compiled.edits.syntax import Node

_PRELUDE = """\
#ifdef __cplusplus
extern "C" int gridviz_edit, gridviz_start(void);
static int gridviz_started = gridviz_start();
#else
extern int gridviz_edit, gridviz_start(void);
__attribute__((constructor)) static void gridviz_first(void) { gridviz_start(); }
#endif
"""
_JAVA_ZEROS = {"int": "0", "char": "0", "double": "0", "float": "0", "bool": "false"}


class Schema:
    """With the number 0 it is the program itself.

    Each edit is put on lines of its own, so that a compiler's error tells which edit to drop.
    """

    def __init__(
        self, source: CompiledSource, is_c: bool, edits: Mapping[int, Mapping[Spot, str]]
    ) -> None:
        self._source, self._is_c = source, is_c
        self._switch = "GridvizSieve.edit" if source.is_java else "gridviz_edit"
        self._spots = defaultdict[Spot, dict[int, str]](dict)
        for number, branches in edits.items():
            for spot, text in branches.items():
                self._spots[spot][number] = text
        self._unset = {
            variable.declared.above: _JAVA_ZEROS.get(variable.type, "null")
            for variable in source.variables
            if source.is_java and variable.scope.kind == "block" and not variable.value
            if source.stores[variable][1:] or "->" not in variable.scope.text
            if not variable.declared.above.above.text.startswith("final")
        }
        """Java's variables that are declared without a value, each with one to start from."""
        self._pieces: list[str] = []
        self._line = 1
        self._own: dict[int, int] = {}
        """By line, the edit that stands on it."""
        self._near = defaultdict[int, set[int]](set)
        """By line, the edits whose switch opens or closes on it."""
        self._write("" if source.is_java else _PRELUDE)
        self._node(source.root)
        self.text = "".join(self._pieces)
        if source.is_java:
            self.text = re.sub(r"\bSystem\s*\.\s*exit\b", "GridvizSieve.exit", self.text)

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
        above = node.above
        is_method = above.kind == "function" and above["type"] is not None
        if self._source.is_java and node.role == "body" and (is_method or above.kind == "loop"):
            # Passes and calls are counted, so that a run that hangs can be ended.
            self._write("{ if (GridvizSieve.tick()) ")
            self._switched(node)
            # An edit may take away the last `return`.
            self._write(" throw new Error(); }" if is_method and not _is_void(above) else " }")
            return
        if self._is_c and node.kind == "declaration" and above is self._source.root:
            self._set_at_start(node)
        else:
            self._switched(node)
        if node in self._unset:  # An edit may take away its first assignment.
            self._write(f" = {self._unset[node]}")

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
            is_statement = self._source.is_java and node.role in ("init", "update")
            self._write("GridvizSieve.drop(" if is_statement else "(", branches)
            self._branches(branches, "{} ? ({}) :", "\\\n" if node.kind == "preproc_arg" else "\n")
            self._write("(", branches)
            self._inside(node)
            self._write("))", branches)

    def _branches(self, branches: Mapping[int, str], form: str, newline: str = "\n") -> None:
        for number, text in branches.items():
            if self._source.is_java:
                text = re.sub(r"\bwhile\s*\(", r"\g<0>GridvizSieve.tick() && ", text)
            self._write(newline)
            self._own |= dict.fromkeys(range(self._line, self._line + text.count("\n") + 1), number)
            self._write(form.format(f"{self._switch} == {number}", text))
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
            self._branches(branches, "if ({}) {{ {} }}")

    def _set_at_start(self, declaration: Node) -> None:
        """In C a global's first value must be a constant, so a switched one is copied over it."""
        switched = [
            (re.split(r"\W", name.text.lstrip("* "))[0], value)
            for each in declaration.children
            if (name := each["declarator"]) and (value := each["value"])
            if any(part in self._spots for part in value.walk())
        ]
        self._write(re.sub(r"\bconst\b", "", declaration.text) if switched else declaration.text)
        for variable, value in switched:
            self._write(
                f" __attribute__((constructor)) static void gridviz_set_{variable}(void)"
                f" {{ gridviz_start(); __typeof__({variable}) gridviz_value = "
            )
            self._switched(value)
            self._write(f"; __builtin_memcpy(&{variable}, &gridviz_value, sizeof {variable}); }}")


def _is_void(function: Node) -> bool:
    return any(child.role == "type" and child.text == "void" for child in function.children)
