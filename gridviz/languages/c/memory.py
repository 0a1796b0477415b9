"""Finds the line of a C or C++ program that takes the most memory."""

import re
import shutil
from contextlib import suppress
from dataclasses import replace

from gridviz.languages.c.build import Native
from gridviz.languages.c.reports import reported_line
from gridviz.languages.code import Code
from gridviz.languages.language import RunCase
from gridviz.languages.tools import run_tool
from gridviz.processes.program import CompileError


def largest_array(program: Native) -> int | None:
    """The line that declares the largest array, where there is an `nm` that knows sizes."""
    with suppress(CompileError):
        symbols = run_tool([shutil.which("nm") or "nm", "-C", "--size-sort", program.command[0]])
        for name in re.findall(r"(\w+)(?:\.\d+)?\s*\Z", symbols):
            if lines := Code(program.solution.source, "cpp").lines_with(rf"\b{name}\s*\["):
                return lines[0]
    return None


def large_allocation(program: Native, megabytes: int, run: RunCase) -> int | None:
    """The line that asks for more than so much at once, as the address sanitizer reports it."""
    checked = program.instrumented()
    if checked is None:
        return None
    options = f"{checked.variables.get('ASAN_OPTIONS', '')}:max_allocation_size_mb={megabytes}"
    capped = replace(checked, variables={**checked.variables, "ASAN_OPTIONS": options})
    report = run(capped).kept.decode(errors="replace")
    return reported_line(capped, report) if "allocation size" in report else None
