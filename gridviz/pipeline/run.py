"""The pipeline of `run`, which is the trace stage alone: from two files to a recording."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.folders import input_file
from gridviz.core.installation import gridviz_command
from gridviz.core.language import printable, say
from gridviz.core.matching import USUAL_TOLERANCE
from gridviz.core.shell import as_argument
from gridviz.core.source import read_text
from gridviz.judge.job import require_timeout
from gridviz.languages import Toolchain, is_known, load_solution, prepare
from gridviz.problems.files import expected_output, own_input, reads_input
from gridviz.processes.program import Program
from gridviz.processes.scratch import scratch_folder
from gridviz.trace.notes import StatedOutput
from gridviz.trace.obstacles import unrecordable
from gridviz.trace.session import ProgramSession


@dataclass(frozen=True)
class RunRequest:
    path: str
    input: str | None
    wanted: Sequence[str]
    lines: Sequence[int]
    python: str | None
    timeout: float
    tolerance: float = USUAL_TOLERANCE

    def __post_init__(self) -> None:
        require_timeout(self.timeout)


class Opener:
    """Opens one program again and again, as its file is edited. Standard input is read once."""

    def __init__(self, request: RunRequest, read_stdin: Callable[[], str], scratch: Path) -> None:
        self.request = request
        self.input_path: str | None = None
        self._read_stdin = read_stdin
        self._stdin: str | None = None
        self._scratch = scratch

    def read(self) -> tuple[Program, str]:
        """The program as it is now, and its input. Raises `CompileError`."""
        request, solution = self.request, load_solution(self.request.path)
        if not is_known(solution) and request.input and _is_program(request.input):
            command = gridviz_command("run", as_argument(request.input), as_argument(request.path))
            raise UserError(
                say("the program and its input seem to be swapped. Try: {command}", command=command)
            )
        if not (is_known(solution) or request.python):
            name = printable(solution.path.name)
            raise UserError(say("{name}: run takes a program in Python, C, C++ or Java", name=name))
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        program = prepare(solution, Toolchain(request.python), folder)
        if reason := unrecordable(program):
            raise UserError(reason)
        path = self.input_path = input_file(request.input) if request.input else own_input(solution)
        if path is not None and path != "-":
            text = read_text(path)
        else:
            if self._stdin is None and (path or reads_input(solution)):
                self._stdin = self._read_stdin()
            text = self._stdin or ""
        return program, text.replace("\r\n", "\n")

    def record(
        self, program: Program, text: str, progress: Callable[[str], None]
    ) -> ProgramSession:
        session = ProgramSession(program, text, self.request.timeout, self._scratch)
        session.start(self.request.lines, progress)
        return session

    def stated_output(self) -> StatedOutput | None:
        """What the answer file beside the input says, if there is one."""
        stated = expected_output(self.input_path or "-")
        return stated and (*stated, self.request.tolerance)


def _is_program(path: str) -> bool:
    with suppress(UserError):
        return path != "-" and is_known(load_solution(path))
    return False


@contextmanager
def opener(request: RunRequest, read_stdin: Callable[[], str]) -> Iterator[Opener]:
    with scratch_folder() as scratch:
        yield Opener(request, read_stdin, scratch)
