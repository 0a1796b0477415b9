"""Compiles the copies of a program that the search tries: a schema, or one edit by itself."""

import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from gridviz.blame.blame import Edit
from gridviz.languages.build_folder import BuildFolder
from gridviz.languages.c import flags
from gridviz.languages.c.build import Native, write_includes
from gridviz.languages.c.headers import EVERYTHING, cut_down
from gridviz.languages.compiled.sources import SourceFile, write_sources
from gridviz.languages.errors import blamed_lines
from gridviz.languages.java.build import HOSTS, MAIN_METHOD, Java
from gridviz.languages.java.rewrite import java_package
from gridviz.processes.executables import image_bytes
from gridviz.processes.program import CompileError, Program
from gridviz.repair.edited import mended

_HOSTS = Path(__file__).parent / "hosts"
_BINARY = "solution.exe"
_UNKNOWN_NAME = "declared|not a member|no member|does not name|incomplete|no template|undefined"
_JVM_OPTIONS = (
    *("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UnlockDiagnosticVMOptions"),
    # The classes are loaded anew for each run. The standard output is for replies.
    *("-XX:-BytecodeVerificationRemote", "-XX:+DisplayVMOutputToStderr"),
)


class Builder:
    """Each build has a folder of its own. Raises `CompileError` or `Cancelled`."""

    def __init__(self, program: Native | Java, scratch: Path) -> None:
        self._program, self._scratch = program, scratch
        self.text = next(one.text for one in program.sources if one.name == program.file_name)
        """The solution as it was compiled. Its lines are the user's, but for a few."""
        self._cuts_header = isinstance(program, Native) and EVERYTHING in self.text

    def schema(self, text: str, is_over: Callable[[], bool]) -> tuple[str, ...]:
        """Returns the command that starts its host."""
        program, folder = self._program, self._folder(text, is_over)
        if isinstance(program, Java):
            return _java_schema(program, text, folder)
        compiler = program.compiler
        host = f"gridviz_sieve{compiler.dialect.suffix}"
        shutil.copyfile(_HOSTS / "gridviz_sieve.c", folder.path / host)
        options = ["-ferror-limit=0"] * compiler.is_clang
        # GCC takes longer to quote a line than to find the error in it.
        options += ["-fno-diagnostics-show-caret"] * compiler.is_gcc
        return (self._native(program, folder, [*options, host]),)

    def alone(self, edits: Sequence[Edit], is_over: Callable[[], bool]) -> Program:
        """With those edits and nothing else, to be judged."""
        program, solution = self._program, mended(self._program.solution, *edits)
        text = mended(replace(solution, source=self.text), *edits).source
        folder = self._folder(text, is_over)
        program = replace(program, solution=solution, sources=self._sources(text))
        if isinstance(program, Java):
            hosts = [Path(shutil.copy(host, folder.path)).name for host in HOSTS.glob("*.java")]
            program.compile_copy(folder, [*(source.name for source in program.sources), *hosts])
            return _moved(program, folder.path)
        try:
            binary = self._native(program, folder, ["-O2"])
        except CompileError as error:
            if not (self.lines_with_unknown_names(error) and self.include_all()):
                raise
            return self.alone(edits, is_over)
        size = image_bytes(binary)
        return replace(program, command=(binary,), instrumented=lambda: None, image_bytes=size)

    def include_all(self) -> bool:
        """From now on `bits/stdc++.h` is the whole of it. False if it was that already."""
        was_cut, self._cuts_header = self._cuts_header, False
        return was_cut

    def lines_with_unknown_names(self, error: CompileError) -> set[int]:
        return blamed_lines(error, self._program.file_name, _UNKNOWN_NAME)

    def _sources(self, text: str) -> tuple[SourceFile, ...]:
        name = self._program.file_name
        return tuple(replace(s, text=text) if s.name == name else s for s in self._program.sources)

    def _folder(self, text: str, is_over: Callable[[], bool]) -> BuildFolder:
        path = Path(tempfile.mkdtemp(dir=self._scratch))
        write_sources([*self._sources(text)], path)
        return BuildFolder(path, is_over)

    def _native(self, program: Native, folder: BuildFolder, extra: Sequence[str]) -> str:
        """Returns the executable."""
        write_includes(folder.path)
        if self._cuts_header:
            extra = [cut_down(self.text, folder.path), *extra]
        files = [source.name for source in program.sources if not source.included]
        linking = flags.linking(program.compiler, _BINARY)
        program.compile_copy(folder, [*program.options, *files, *extra, *linking])
        return str(folder.path / _BINARY)


def _java_schema(program: Java, text: str, folder: BuildFolder) -> tuple[str, ...]:
    """The host joins the program's package, so that the schema can name it."""
    package = ".".join(java_package(text))
    head = f"package {package};" if package else ""
    host = (_HOSTS / "GridvizSieve.java").read_text(encoding="utf-8")
    (folder.path / "GridvizSieve.java").write_text(head + host, encoding="utf-8")
    names = [source.name for source in program.sources]
    names.append(Path(shutil.copy(MAIN_METHOD, folder.path)).name)
    program.compile_copy(folder, ["-J-Xss16m", "-g:none", *names, "GridvizSieve.java"])
    classes, start = str(folder.path), f"{package}.GridvizSieve".lstrip(".")
    return *program.java, *_JVM_OPTIONS, "-cp", classes, start, classes, program.main_class


def _moved(program: Java, folder: Path) -> Java:
    """With its classes in another folder."""
    old = program.command[-2].removesuffix(f"{os.pathsep}.")
    command, warm = (
        tuple(word.replace(old, str(folder)) for word in words)
        for words in (program.command, program.warm)
    )
    return replace(program, command=command, warm=warm)
