"""The calls to the recorder in Java. `runtime/Recorder.java` has the other side of them."""

from collections.abc import Sequence

from gridviz.languages.compiled.recorder.effects import parts_in
from gridviz.languages.compiled.recorder.hooks import Around, Hooks
from gridviz.languages.compiled.recorder.outline import Outline
from gridviz.languages.compiled.recorder.syntax import Expression, Function, Statement, Symbol
from gridviz.languages.facts import Literals
from gridviz.languages.text import Splice

RECORDER = "gridviz.Recorder"
_ZEROS = {"boolean": "false", **dict.fromkeys("byte short char int long float double".split(), "0")}


class JavaHooks(Hooks):
    """The recorder reads static fields by reflection, and is handed the values of the others."""

    literals = Literals("true", "false", "null")
    passable = Around("if (true) { ", "} ")

    def first_values(self, outline: Outline) -> list[Splice]:
        """With hooks in a condition, the compiler no longer sees that it sets a variable."""
        statements = [s for function in outline.analysis.functions for s in function.body.walk()]
        parts = parts_in(part for statement in statements for part in statement.header)
        conditions = [s.test for s in statements if s.test]
        conditions += (part for part in parts if part.kind in ("logic", "choice"))
        unset = {s for s in outline.analysis.effects(conditions).writes if s.starts_unset}
        return [Splice.at(each.end, f" = {_ZEROS.get(each.type, 'null')}") for each in unset]

    def call(self, name: str, *arguments: object) -> str:
        return f"{RECORDER}.{name}({', '.join(map(str, arguments))})"

    def saw(self, probe: int, value: Expression, user: Expression | None) -> str:
        return self.call("saw", probe, value.text)

    def got(self, probe: int, callees: Sequence[Function]) -> Around:
        return Around(f" {RECORDER}.got({probe}, ", ")")

    def frame(self, function: Function, site: int) -> Around:
        enter, leave = (self.call(name, site) for name in ("enter", "leave"))
        return Around(f"{enter}; try {{ ", f"}} finally {{ {leave}; }} ")

    def entered(self, function: Function, site: int) -> str:
        names = ", ".join(each.name for each in function.parameters)
        return self.call("entered", site, f"new Object[] {{{names}}}")

    def declare(self, symbol: Symbol, variable: int, slot: int, is_new: bool) -> str:
        if not symbol.function:
            return self.call("watch", variable, f"{symbol.holder}.class", f'"{symbol.name}"') + "; "
        return "" if symbol.starts_unset else f"{self.assigned(symbol, variable)}; "

    def assigned(self, symbol: Symbol, variable: int) -> str:
        return self.call("set", variable, symbol.name) if symbol.function else ""

    def at_start(self, declaration: Statement, code: str) -> list[Splice]:
        return [Splice.at(declaration.end, f" static {{ {code}}} ")]
