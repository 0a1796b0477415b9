"""Compiles copies of a program as the judge compiled it, in a way that can be broken off."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gridviz.diagnose.cause import Edit
from gridviz.diagnose.mended import mended
from gridviz.judge import rewrite
from gridviz.judge.executables import image_bytes
from gridviz.judge.languages import flags
from gridviz.judge.languages.headers import EVERYTHING, cut_down
from gridviz.judge.languages.java import Java
from gridviz.judge.languages.native import Native, write_includes
from gridviz.judge.languages.siblings import SourceFile, write_sources
from gridviz.judge.launch import Tree
from gridviz.judge.program import HOSTS, CompileError, Program, environment
from gridviz.record.stopping import Stopped

_HOSTS = Path(__file__).parent / "hosts"
_BINARY = "solution.exe"
_UNKNOWN = "declared|not a member|no member|does not name|incomplete|no template|undefined"
_JVM_OPTIONS = (
    *("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UnlockDiagnosticVMOptions"),
    # The classes are loaded anew for each run. The standard output is for replies.
    *("-XX:-BytecodeVerificationRemote", "-XX:+DisplayVMOutputToStderr"),
)
_POLL_SECONDS = 0.01
_BLAMING = r"error|required from|requested here|in expansion of|expanded from"


class Builder:
    """Each build has a folder of its own. Raises `CompileError` or `Stopped`."""

    def __init__(self, program: Native | Java, scratch: Path) -> None:
        self._program, self._scratch = program, scratch
        self.text = next(one.text for one in program.sources if one.name == program.file_name)
        """The solution as it was compiled. Its lines are the user's, but for a few."""
        self._cuts_header = isinstance(program, Native) and EVERYTHING in self.text

    def schema(self, text: str, is_over: Callable[[], bool]) -> tuple[str, ...]:
        """The command that starts its host."""
        program, folder = self._program, self._folder(text)
        if isinstance(program, Java):
            package = ".".join(rewrite.java_package(text))
            host = (_HOSTS / "GridvizSieve.java").read_text(encoding="utf-8")
            head = f"package {package};" * bool(package)
            (folder / "GridvizSieve.java").write_text(head + host, encoding="utf-8")
            options = ["-J-Duser.language=en", "-J-Xss16m", "-g:none", "-Xmaxerrs", "9999"]
            names = [one.name for one in program.sources]
            _run([*program.javac, *options, *names, "GridvizSieve.java"], folder, {}, is_over)
            start = f"{package}.GridvizSieve".lstrip(".")
            return (
                *program.java,
                *_JVM_OPTIONS,
                "-cp",
                str(folder),
                start,
                str(folder),
                program.main_class,
            )
        compiler = program.compiler
        host = f"gridviz_sieve{compiler.dialect.suffix}"
        (folder / host).write_bytes((_HOSTS / "gridviz_sieve.c").read_bytes())
        options = ["-w", *["-ferror-limit=0"] * compiler.is_clang, host]
        # GCC takes longer to quote a line than to find the error in it.
        options += ["-fno-diagnostics-show-caret"] * compiler.is_gcc
        return (self._native(program, folder, options, is_over),)

    def alone(self, edits: Sequence[Edit], is_over: Callable[[], bool]) -> Program:
        """With those edits and nothing else, to be judged."""
        program, solution = self._program, mended(self._program.solution, *edits)
        text = mended(replace(solution, source=self.text), *edits).source
        folder = self._folder(text)
        program = replace(program, solution=solution, sources=self._sources(text))
        if isinstance(program, Java):
            hosts = [Path(shutil.copy(host, folder)).name for host in HOSTS.glob("*.java")]
            names = [source.name for source in program.sources]
            _run([*program.javac, *names, *hosts], folder, {}, is_over)
            return _moved(program, folder)
        try:
            binary = self._native(program, folder, ["-O2"], is_over)
        except CompileError as error:
            if not (self.error_lines(error, about_names=True) and self.include_all()):
                raise
            return self.alone(edits, is_over)
        size = image_bytes(binary)
        return replace(program, command=(binary,), instrumented=lambda: None, image_bytes=size)

    def include_all(self) -> bool:
        """From now on `bits/stdc++.h` is the whole of it. False if that changes nothing."""
        was_cut, self._cuts_header = self._cuts_header, False
        return was_cut

    def error_lines(self, error: CompileError, *, about_names: bool = False) -> set[int]:
        name, words = re.escape(self._program.file_name), _UNKNOWN if about_names else _BLAMING
        return set(map(int, re.findall(rf"\b{name}[:(](\d+)[:),].*(?:{words})", str(error))))

    def _sources(self, text: str) -> tuple[SourceFile, ...]:
        name = self._program.file_name
        return tuple(replace(s, text=text) if s.name == name else s for s in self._program.sources)

    def _folder(self, text: str) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        write_sources([*self._sources(text)], folder)
        return folder

    def _native(
        self, program: Native, folder: Path, extra: Sequence[str], is_over: Callable[[], bool]
    ) -> str:
        write_includes(folder)
        if self._cuts_header:
            extra = [cut_down(self.text, folder), *extra]
        compiler = program.compiler
        files = [source.name for source in program.sources if not source.included]
        options = [*flags.compiling(compiler), *program.options, *files, *extra]
        command = [*compiler.command, *options, *flags.linking(compiler, _BINARY)]
        # MinGW fails on a temporary folder whose name is not ASCII, and a killed compiler litters.
        here = dict.fromkeys(("TMP", "TEMP", "TMPDIR"), ".")
        _run(command, folder, {**compiler.variables, **here}, is_over)
        return str(folder / _BINARY)


def _moved(program: Java, folder: Path) -> Java:
    """With its classes in another folder."""
    old = program.command[-2].removesuffix(f"{os.pathsep}.")
    command, warm = (
        tuple(word.replace(old, str(folder)) for word in words)
        for words in (program.command, program.warm)
    )
    return replace(program, command=command, warm=warm)


def _run(
    command: Sequence[str], folder: Path, variables: Mapping[str, str], is_over: Callable[[], bool]
) -> None:
    log = folder / "messages"
    with log.open("wb") as messages:
        streams = {"stdin": subprocess.DEVNULL, "stdout": messages, "stderr": messages}
        tree = Tree(command, False, cwd=folder, env={**environment(), **variables}, **streams)
    try:
        while tree.process.poll() is None:
            if is_over():
                raise Stopped
            time.sleep(_POLL_SECONDS)
    finally:
        if tree.process.poll() is None:
            tree.kill()
            tree.process.wait()
    if tree.process.returncode:
        raise CompileError(log.read_text(encoding="utf-8", errors="replace"))
