"""JavaScript, on Node."""

import re
from pathlib import Path

from gridviz.core.language import say
from gridviz.languages.c.rewrite import without_comments
from gridviz.languages.gridviz_stand_in import StandIn
from gridviz.languages.tools import SLOW, broken_tool, find_tool, run_tool, write_copy
from gridviz.processes.allowances import NODE
from gridviz.processes.launch import stack_bytes
from gridviz.processes.program import HEAP_MIB, CompileError, Program, Solution

_OWN_MODULE = re.compile(r"""\b(?:require|import|from)[ (]*["'](\.\.?/[^"'\n]+)["']""")
_MODULES = (".js", ".cjs", ".mjs", ".json", ".node")
_JUDGES_STACK_KIB = 65536
_USABLE_STACK = 0.85
"""Node must run out first, and throw. If the real stack runs out, it crashes without a word."""


class NodeProgram(Program):
    """A solution that is run by Node."""


def prepare_javascript(solution: Solution, folder: Path) -> NodeProgram:
    node = find_tool("JavaScript", "node", "nodejs")
    stand_in = StandIn(str(folder), str(solution.path))
    place = Path(stand_in.path).with_suffix(solution.suffix.lower())
    copy = write_copy(solution, stand_in.respelled(solution.source), place)
    stand_in.copy_named(solution.source, _MODULES)
    stand_in.link_packages()
    try:
        run_tool([node, "--check", copy])
    except CompileError as error:
        _require_working(node)
        message = str(error).replace(copy, solution.path.name).partition("\n    at ")[0]
        raise CompileError(message) from None
    stack = min(_JUDGES_STACK_KIB, int(stack_bytes(node) * _USABLE_STACK) >> 10)
    memory = (f"--max-old-space-size={HEAP_MIB}", f"--stack-size={stack}")
    host = ("--require", str(Path(__file__).with_name("gridviz_host.cjs")))
    return NodeProgram(
        solution,
        (node, *memory, *host, copy),
        SLOW,
        file_name=place.name,
        variables={"GRIDVIZ_SOLUTION": str(solution.path)},
        allowance=NODE,
        siblings=tuple(sorted(set(_OWN_MODULE.findall(without_comments(solution.source))))),
    )


def _require_working(node: str) -> None:
    try:
        run_tool([node, "--eval", "0"])
    except CompileError as error:
        raise broken_tool(
            node, error, say("install Node.js again, and check NODE_OPTIONS")
        ) from None
