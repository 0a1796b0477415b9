"""Why a program has no recording, in words."""

from gridviz.core.language import printable, say
from gridviz.languages.errors import first_error
from gridviz.processes.long_run import ProcessResult
from gridviz.processes.program import Program
from gridviz.trace.recorder import can_record

_LONGEST_REASON = 200


def unrecordable(program: Program) -> str:
    """A sentence on why a program cannot be recorded. Empty if it can."""
    if can_record(program):
        return ""
    return say("Only Python, Java, and C or C++ built by GCC or clang are recorded.")


def failure(program: Program, exit: ProcessResult) -> str:
    """A sentence on why a recording that was tried left nothing."""
    # The place that a compiler names is in the copy, which the user never sees.
    said = first_error(exit.error).split(" error: ", 1)[-1]
    return say(
        "{name} could not be recorded: {reason}",
        name=printable(program.solution.path.name),
        reason=said[:_LONGEST_REASON] or say("it ended before its first statement"),
    )
