"""Java."""

from dataclasses import replace
from pathlib import Path

from gridviz.languages.build_folder import BuildFolder
from gridviz.languages.java.build import Java, prepare_java
from gridviz.languages.language import Language, RecordingCopy, RunCase, Toolchain
from gridviz.processes.program import Solution


class JavaLanguage(Language[Java]):
    suffixes = (".java",)
    grammar = "java"
    program_type = Java

    def build(self, solution: Solution, tools: Toolchain, folder: Path) -> Java:
        return prepare_java(solution, folder)

    def can_record(self, program: Java) -> bool:
        return True

    def recording_copy(self, program: Java, folder: BuildFolder) -> RecordingCopy:
        from gridviz.languages.java.recorder.build import recording_copy  # It is slow to import.

        return recording_copy(program, folder)

    def line_past_memory(self, program: Java, megabytes: int, run: RunCase) -> int | None:
        command = *program.java, f"-Xmx{megabytes}m", *program.command[len(program.java) :]
        return run(replace(program, command=command)).line_out_of_memory
