"""Starts the programs that are not on trial, the reference and the generator, and names them."""

import tempfile
from pathlib import Path

from gridviz.compare.request import CompareRequest
from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.judge.languages import Toolchain, is_known, is_python, prepare
from gridviz.judge.outcome import Outcome, Verdict
from gridviz.judge.program import CompileError, Solution
from gridviz.judge.runner import Runner


def runner_of(solution: Solution, role: str, request: CompareRequest, scratch: Path) -> Runner:
    name, folder = name_of(solution), Path(tempfile.mkdtemp(dir=scratch))
    tools = require_runnable(solution, role, request)
    try:
        program = prepare(solution, tools, folder)
    except CompileError as error:
        heading = say("the {role}, {name}, does not compile:", role=role, name=name)
        lines = map(printable, error.abridged().strip().split("\n"))
        raise UserError("\n".join([heading, *lines])) from None
    return Runner(program, folder)


def require_runnable(solution: Solution, role: str, request: CompareRequest) -> Toolchain:
    if (tools := _tools(solution, request)) is None:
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


def _tools(solution: Solution, request: CompareRequest) -> Toolchain | None:
    """The request's are meant for the user's own program, so they serve only its language."""
    if is_known(solution):
        return Toolchain(request.tools.python if is_python(solution) else None)
    is_alike = solution.path.suffix == Path(request.path).suffix
    # A command without the place for a file may name the user's own.
    return request.tools if is_alike and "{}" in (request.tools.command or "") else None
