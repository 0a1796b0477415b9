"""Starts the programs that are not on trial, the reference and the generator, and names them."""

import tempfile
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.languages import Toolchain, prepare, shared_tools
from gridviz.processes.outcome import Outcome, Verdict
from gridviz.processes.program import CompileError, Solution
from gridviz.processes.runner import Runner


def runner_of(solution: Solution, tools: Toolchain, role: str, scratch: Path) -> Runner:
    """A runner of the reference or the generator. Raises if that does not compile."""
    name, folder = name_of(solution), Path(tempfile.mkdtemp(dir=scratch))
    try:
        program = prepare(solution, tools, folder)
    except CompileError as error:
        heading = say("the {role}, {name}, does not compile:", role=role, name=name)
        lines = map(printable, error.abridged().strip().split("\n"))
        raise UserError("\n".join([heading, *lines])) from None
    return Runner(program, folder)


def tools_for(solution: Solution, role: str, own: Solution, own_tools: Toolchain) -> Toolchain:
    """How to run it, given how the user's `own` program is run. Raises if there is no way."""
    if (tools := shared_tools(solution, own, own_tools)) is None:
        name = name_of(solution)
        raise UserError(
            say("the {role}, {name}, must end in .py, .c, .cpp, .java or .js", role=role, name=name)
        )
    return tools


def name_of(solution: Solution) -> str:
    return printable(solution.path.name)


def trouble(outcome: Outcome, timeout: float) -> str:
    """Why a run has left nothing to use."""
    if outcome.fault == Verdict.RUNTIME_ERROR:
        place = say("line {number}", number=outcome.line) + ": " if outcome.line else ""
        return place + printable(outcome.error)
    return {
        None: say("it prints nothing"),
        Verdict.TIME_LIMIT: say("it is still running after {seconds:g} s", seconds=timeout),
        Verdict.MEMORY_LIMIT: say("it runs out of memory"),
        Verdict.OUTPUT_LIMIT: say("it prints without end"),
    }[outcome.fault]
