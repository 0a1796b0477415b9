"""Why a program has no recording, in words."""

from gridviz.core.extras import install_command
from gridviz.core.language import printable, say
from gridviz.languages.errors import first_error
from gridviz.processes.long_run import ProcessResult
from gridviz.processes.program import Program
from gridviz.trace.recorder import can_record, needs_parser

_LONGEST_REASON = 200


def unrecordable(program: Program) -> str:
    """Empty if it is of a kind that is recorded."""
    if can_record(program):
        return ""
    if needs_parser(program):
        return say(
            "C, C++ and Java are recorded with tree-sitter. To install it: {command}",
            command=install_command("compiled"),
        )
    return say("Only Python, Java, and C or C++ built by GCC or clang are recorded.")


def failure(program: Program, exit: ProcessResult) -> str:
    """For a recording that was tried, and left nothing."""
    # The place that a compiler names is in the copy, which the user never sees.
    said = first_error(exit.error).split(" error: ", 1)[-1]
    return say(
        "{name} could not be recorded: {reason}",
        name=printable(program.solution.path.name),
        reason=said[:_LONGEST_REASON] or say("it ended before its first statement"),
    )
