"""What the languages share: reading and copying source, and finding and running a tool."""

import re
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.core.source import decode
from gridviz.processes.program import CompileError, Solution, environment

_DECLARED_ENCODING = re.compile(rb"(?:[^\n]*\n)??[ \t]*(?:#|//)[^\n]*?coding[:=][ \t]*([-\w.]+)")
_COMPILE_SECONDS = 120
_REASON_LENGTH = 300
WINDOWS = sys.platform == "win32"

QUICK, SLOW = 1000, 100
"""How many cases are generated for a program, by whether its runs are quick to start."""


def decode_source(data: bytes) -> str:
    """With `\\n` for line ends. Empty for a binary file."""
    text = ""
    if declared := _DECLARED_ENCODING.match(data):
        with suppress(LookupError, ValueError):
            text = data.decode(declared[1].decode())
    # Code is ASCII in nearly any encoding, so an unknown one spoils only comments and strings.
    text = text or decode(data) or ("" if b"\0" in data else data.decode("latin-1"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_copy(solution: Solution, source: str, path: Path) -> str:
    if not solution.source:
        name = printable(solution.path.name)
        raise UserError(say("{name}: empty, or not text in UTF-8, UTF-16 or cp949", name=name))
    path.write_text(source, encoding="utf-8", newline="\n")
    return str(path)


def find_tool(language: str, *names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise UserError(
        say(
            "a {language} solution needs {tool}, which is not on PATH; install it or use --command",
            language=language,
            tool=names[0],
        )
    )


def run_tool(command: Sequence[str], folder: Path | None = None) -> str:
    """What a tool prints. If it fails, what it says is raised."""
    return _text(_run(command, folder, {}).stdout)


def run_compiler(command: Sequence[str], folder: Path, variables: Mapping[str, str]) -> str:
    """All that a compiler says, with its warnings. If it fails, that is raised."""
    result = _run(command, folder, variables)
    return _text(result.stderr + result.stdout)


def broken_tool(tool: str, error: CompileError, advice: str) -> UserError:
    """For a tool that fails whatever the solution is."""
    lines = [line.strip() for line in str(error).splitlines() if line.strip()]
    reason = next((line for line in lines if "error" in line.lower()), " ".join(lines[:2]))
    return UserError(
        say(
            "{tool} does not work, through no fault of the solution ({reason}); {advice}",
            tool=printable(tool),
            reason=printable(reason[:_REASON_LENGTH]),
            advice=advice,
        )
    )


def _run(
    command: Sequence[str], folder: Path | None, variables: Mapping[str, str]
) -> subprocess.CompletedProcess[bytes]:
    try:
        result = subprocess.run(
            command,
            cwd=folder,
            env={**environment(), **variables},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_COMPILE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CompileError(str(error)) from None
    if result.returncode:
        said = _text(result.stderr + result.stdout).strip()
        raise CompileError(said or f"exit status {result.returncode}")
    return result


def _text(data: bytes) -> str:
    return decode(data) or data.decode(errors="replace")
