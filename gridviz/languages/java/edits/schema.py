"""A schema of edits in Java."""

import re

from gridviz.languages.compiled.edits.schema import Branches, Schema
from gridviz.languages.compiled.edits.source import CompiledSource
from gridviz.languages.editing.syntax import Node

_ZEROS = {"int": "0", "char": "0", "double": "0", "float": "0", "bool": "false"}


class JavaSchema(Schema):
    switch, tick = "GridvizEdits.edit", "GridvizEdits.tick()"

    def __init__(self, source: CompiledSource, edits: Branches) -> None:
        self._unset = {
            variable.declared.above: _ZEROS.get(variable.type, "null")
            for variable in source.variables
            if variable.scope.kind == "block" and not variable.value
            if source.stores[variable][1:] or "->" not in variable.scope.text
            if not variable.declared.above.above.text.startswith("final")
        }
        """The variables that are declared without a value, each with one to start from."""
        super().__init__(source, edits)
        self.text = re.sub(r"\bSystem\s*\.\s*exit\b", "GridvizEdits.exit", self.text)

    def _node(self, node: Node) -> None:
        result = node.above["type"] if node.above.kind == "function" else None
        if node.role == "body" and (result or node.above.kind == "loop"):
            # An edit may take away the last `return`.
            self._ticking(node, " throw new Error();" if result and result.text != "void" else "")
        else:
            self._switched(node)
        if node in self._unset:  # An edit may take away its first assignment.
            self._write(f" = {self._unset[node]}")

    def _opening(self, value: Node) -> str:
        return "GridvizEdits.drop(" if value.role in ("init", "update") else "("
