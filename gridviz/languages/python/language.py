"""Python, on the user's own interpreter."""

import json
import sys
from dataclasses import asdict, replace
from pathlib import Path

from gridviz.core.language import say
from gridviz.languages.build_folder import BuildFolder
from gridviz.languages.language import Language, Packages, RecordingCopy, RunCase, Toolchain
from gridviz.languages.python.build import HOSTS, PythonProgram, prepare_python
from gridviz.processes.allowances import PYTHON
from gridviz.processes.program import Solution

_RECORDER = Path(__file__).parent / "recorder" / "start.py"


class PythonLanguage(Language[PythonProgram]):
    suffixes = (".py", ".pyw")
    grammar = "python"
    program_type = PythonProgram

    def build(self, solution: Solution, tools: Toolchain, folder: Path) -> PythonProgram:
        return prepare_python(solution, folder, tools.python)

    def tools_of(self, program: PythonProgram) -> Toolchain:
        return Toolchain(python=program.interpreter)

    def remark(self, program: PythonProgram) -> str:
        return program.remark

    def speed_advice(self, program: PythonProgram) -> str:
        advice = say("If you will submit it as PyPy, check it with --python pypy3.")
        return advice if program.allowance == PYTHON else ""

    def packages(self, program: PythonProgram) -> Packages | None:
        command = program.interpreter, "-S", *program.command[1:]
        bare = replace(program, command=command, server=(), warm=(), variables={"PYTHONPATH": ""})
        return Packages(program.packages, bare) if program.packages else None

    def can_record(self, program: PythonProgram) -> bool:
        return True

    def recording_copy(self, program: PythonProgram, folder: BuildFolder) -> RecordingCopy:
        """Nothing is built: the recorder rewrites the program as it starts."""
        start = program.interpreter, str(_RECORDER), str(HOSTS)
        files = program.copy, str(program.solution.path)
        server = (*start, "serve", *files) if program.server else ()
        recorded = replace(program, command=(*start, "once", *files), server=server)
        return RecordingCopy(recorded, lambda plan: json.dumps(asdict(plan)))

    def line_past_memory(self, program: PythonProgram, megabytes: int, run: RunCase) -> int | None:
        if sys.platform == "linux":  # Only there does the shell's limit on memory hold.
            return run(program.under_ulimit(f"-v {megabytes << 10}")).line_out_of_memory
        return None
