"""The compiler of a JDK: in a process of its own, or kept warm for a program's changed copies."""

import os
import subprocess
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from gridviz.languages.build_folder import POLL_SECONDS, BuildFolder
from gridviz.languages.tools import run_tool, text_of
from gridviz.processes.launch import ProcessTree
from gridviz.processes.program import CompileError, environment
from gridviz.processes.scratch import removal_of
from gridviz.processes.stopping import Cancelled

JVM_OPTIONS = (
    *("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8"),
    # With reserved pages, which Java 8 lacks, a deep stack takes gigabytes to overflow.
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:StackReservedPages=0"),
)
_JVM = (*JVM_OPTIONS, "-XX:TieredStopAtLevel=1")
_JVM_FOR_COPIES = (*_JVM, "-Duser.language=en", "-Xss16m")
"""Their errors are read, and a schema of edits nests deeply."""
_OPTIONS = ("-encoding", "UTF-8", "-nowarn", "-proc:none")
_OPTIONS_FOR_COPIES = ("-Xmaxerrs", "9999", "-XDstringConcat=inline")
"""The usual `+` of strings is linked anew in each run, which takes longer than a small case."""
_COMPILED, _REFUSED = b"0", b"1"
"""Any other exit status is javac's own trouble."""


class Javac:
    """`classes` is the folder of the solution's own build, which has `WarmJavac` in it."""

    def __init__(self, path: str, java: str, classes: Path) -> None:
        self.path, self._classes = path, classes
        self._start = java, *_JVM_FOR_COPIES, "-cp", str(classes), "gridviz.WarmJavac"
        self._warm: ProcessTree | None = None
        self._turn = threading.Lock()

    def compile(self, files: Iterable[str]) -> None:
        """Compiles as a judge does, in `classes`. Raises `CompileError`."""
        run_tool([*self._cold(_JVM), *files], self._classes)

    def compile_copy(self, folder: BuildFolder, files: Sequence[str], *options: str) -> None:
        """Raises `CompileError` with every error, in English, or else `Cancelled`."""
        options = *_OPTIONS_FOR_COPIES, *options
        with self._turn:
            status, messages = self._ask(folder, files, options)
        if status == _REFUSED:
            raise CompileError(messages)
        if status != _COMPILED:
            folder.run([*self._cold(_JVM_FOR_COPIES), *options, *files], {})

    def _cold(self, jvm: Sequence[str]) -> list[str]:
        return [self.path, *(f"-J{option}" for option in jvm), *_OPTIONS, "-cp", ".", "-d", "."]

    def _ask(
        self, folder: BuildFolder, files: Sequence[str], options: Sequence[str]
    ) -> tuple[bytes, str]:
        """The warm compiler's exit status and messages. The status is empty if it gave none."""
        here, messages = str(folder.path), folder.path / "messages"
        paths = (str(folder.path / file) for file in files)
        words = str(messages), *_OPTIONS, *options, "-cp", here, "-d", here, *paths
        with suppress(OSError, UnicodeError):
            if process := self._process():
                assert process.stdin
                process.stdin.write("\0".join(words).encode() + b"\n")
                if status := self._reply(process, folder):
                    return status, text_of(messages.read_bytes()).replace(here + os.sep, "")
        self._close()
        return b"", ""

    def _process(self) -> "subprocess.Popen[bytes] | None":
        """None outside a scratch folder, where nothing would end it."""
        if not self._warm and (removal := removal_of(self._classes)):
            pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
            streams = {"stdin": pipe, "stdout": pipe, "stderr": nothing, "bufsize": 0}
            place = {"cwd": self._classes, "env": environment()}
            self._warm = ProcessTree(self._start, False, **place, **streams)
            removal.callback(self._close)
        return self._warm.process if self._warm else None

    def _reply(self, process: "subprocess.Popen[bytes]", folder: BuildFolder) -> bytes:
        assert process.stdout
        with ThreadPoolExecutor(1) as pool:
            reply = pool.submit(process.stdout.readline)
            try:
                while not wait([reply], POLL_SECONDS).done:
                    if folder.is_stopped and folder.is_stopped():
                        raise Cancelled
            finally:
                if not reply.done():
                    self._close()
        return reply.result().strip()

    def _close(self) -> None:
        tree, self._warm = self._warm, None
        if tree:
            with suppress(OSError), tree.process:
                tree.kill()
