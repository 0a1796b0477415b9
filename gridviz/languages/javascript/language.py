"""JavaScript, which is judged but not recorded."""

from pathlib import Path

from gridviz.languages.javascript.build import NodeProgram, prepare_javascript
from gridviz.languages.language import Language, Toolchain
from gridviz.processes.program import Solution


class JavaScriptLanguage(Language[NodeProgram]):
    suffixes = (".js", ".cjs", ".mjs")
    grammar = "javascript"
    program_type = NodeProgram

    def build(self, solution: Solution, tools: Toolchain, folder: Path) -> NodeProgram:
        return prepare_javascript(solution, folder)
