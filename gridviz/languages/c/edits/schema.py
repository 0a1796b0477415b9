"""A schema of edits in C or C++."""

import re

from gridviz.languages.compiled.edits.schema import Schema
from gridviz.languages.editing.syntax import Node

_PRELUDE = """\
#ifdef __cplusplus
extern "C" int gridviz_edit, gridviz_start(void), gridviz_tick(void);
static int gridviz_started = gridviz_start();
#else
extern int gridviz_edit, gridviz_start(void), gridviz_tick(void);
__attribute__((constructor)) static void gridviz_first(void) { gridviz_start(); }
#endif
"""


class CppSchema(Schema):
    prelude, switch, tick = _PRELUDE, "gridviz_edit", "gridviz_tick()"

    def _node(self, node: Node) -> None:
        is_body = node.role == "body" and node.above.kind in (
            "loop",
            "function",
            "lambda_expression",
        )
        function = node.within("function") if is_body else None
        if function and "constexpr" not in function.text.partition("(")[0]:
            self._ticking(node)
        else:
            self._switched(node)


class CSchema(CppSchema):
    def _node(self, node: Node) -> None:
        if node.kind == "declaration" and node.above is self._source.root:
            self._set_at_start(node)
        else:
            super()._node(node)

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
