"""C and C++."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gridviz.languages.build_folder import BuildFolder
from gridviz.languages.c.build import Native, prepare_native
from gridviz.languages.c.compilers import CPP, C
from gridviz.languages.c.memory import large_allocation, largest_array
from gridviz.languages.c.reports import read_report, unchecked, uninitialised
from gridviz.languages.language import (
    CheckedBuild,
    Language,
    RecordingCopy,
    RunCase,
    Toolchain,
    Uninitialised,
)
from gridviz.processes.program import Solution


class CLanguage(Language[Native]):
    suffixes = (".c", ".cpp", ".cc", ".cxx", ".c++")
    grammar = "cpp"
    program_type = Native
    has_checked_builds = True

    def build(self, solution: Solution, tools: Toolchain, folder: Path) -> Native:
        # To compilers, an upper-case .C is C++.
        return prepare_native(C if solution.suffix == ".c" else CPP, solution, folder)

    def can_record(self, program: Native) -> bool:
        return not program.compiler.is_cl

    def recording_copy(self, program: Native, folder: BuildFolder) -> RecordingCopy:
        from gridviz.languages.c.recorder.build import recording_copy  # It is slow to import.

        return recording_copy(program, folder)

    def uninitialised(self, program: Native) -> list[Uninitialised]:
        return uninitialised(program)

    def checked_builds(self, program: Native) -> Iterator[CheckedBuild]:
        while checked := program.instrumented():
            read = partial(read_report, checked)
            yield CheckedBuild(checked, read, uninitialised(checked), unchecked(checked))
            program = checked

    def line_past_memory(self, program: Native, megabytes: int, run: RunCase) -> int | None:
        if program.image_bytes >> 20 > megabytes // 2:
            return largest_array(program)
        return large_allocation(program, megabytes // 2, run)
