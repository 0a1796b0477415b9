"""Runs a Python solution as `python solution.py` would, in the current folder.

    gridviz_host.py compile|once|serve COPY PATH

COPY holds the source in UTF-8, and PATH is where the user keeps it. `compile` prints the
imports that this interpreter lacks.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from types import CodeType, ModuleType, TracebackType
from typing import IO, Any

_OPENERS = ("pathlib", "codecs", "fileinput")
"""Modules that open a file on their caller's behalf."""
_REPLY = b"%12d"
_STREAMS = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}


def load(copy: str, path: str) -> CodeType:
    with open(copy, encoding="utf-8") as file:
        return compile(file.read(), path, "exec", dont_inherit=True)


def run(code: CodeType) -> int:
    """Run the solution as `__main__`, and return its exit status."""
    path = code.co_filename
    sys.argv, sys.path[0] = [path], os.path.dirname(path)
    sys.modules["_gridviz_main"] = sys.modules["__main__"]
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__dict__.update(__file__=path, __builtins__=builtins)
    written = _redirect_files(path)
    statuses = []

    def fail(error: BaseException | None) -> None:
        if not isinstance(error, SystemExit):
            _report(error, path)
        elif error.code is not None and not isinstance(error.code, int):
            print(error.code, file=sys.stderr)
        statuses.append(not isinstance(error, SystemExit) or bool(error.code))

    threading: Any = sys.modules.get("threading")
    if threading:
        threading.excepthook = lambda arguments: fail(arguments.exc_value)
    try:
        exec(code, module.__dict__)
    except BaseException as error:
        fail(error)
    if threading:
        threading._shutdown()
    atexit._run_exitfuncs()
    for stream in (*written, sys.stdout, sys.__stdout__, sys.stderr):
        if stream and not getattr(stream, "closed", False):
            stream.flush()
    return int(any(statuses))


def _redirect_files(path: str) -> list[IO[Any]]:
    """Whatever the solution opens is `input.txt` or `output.txt` here. Returns what it writes."""
    real_open, here, written = io.open, os.getcwd(), []

    def redirected(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> IO[Any]:
        caller = sys._getframe(1)
        while caller.f_back and caller.f_globals.get("__name__", "").startswith(_OPENERS):
            caller = caller.f_back
        if caller.f_code.co_filename == path and not isinstance(file, int) and file != os.devnull:
            if file in _STREAMS:
                file = os.dup(_STREAMS[file])
            else:
                file = os.path.join(here, "input.txt" if "r" in mode else "output.txt")
        stream = real_open(file, mode, *arguments, **options)
        if "r" not in mode:
            written.append(stream)
        return stream

    builtins.open = io.open = redirected  # type: ignore[assignment]
    return written


def _report(error: BaseException | None, path: str) -> None:
    """The last line of a traceback, led by the innermost line of the solution."""
    sys.settrace(None)
    line = 0
    link: TracebackType | None = error.__traceback__ if error else None
    while link:
        line = link.tb_lineno if link.tb_frame.f_code.co_filename == path else line
        link = link.tb_next
    message = f"{type(error).__name__}: {error}".rstrip(": ")
    print(f"\n{os.path.basename(path)}:{line}: {message}", file=sys.__stderr__)


def imports(code: CodeType) -> Iterator[str]:
    """The modules that the solution names, but for those in its own folder."""
    import dis

    for instruction in dis.get_instructions(code):
        name = instruction.argval
        if isinstance(name, CodeType):
            yield from imports(name)
        elif instruction.opname == "IMPORT_NAME" and name:
            local = os.path.join(os.path.dirname(code.co_filename), name.partition(".")[0])
            if not os.path.exists(local + ".py") and not os.path.exists(f"{local}/__init__.py"):
                yield name


if sys.platform != "win32":

    def serve(code: CodeType) -> None:
        """For each byte read, fork a child. Reply with its process id, then with its status."""
        requests, replies = os.dup(0), os.dup(1)
        os.dup2(2, 1)
        for name in imports(code):
            with suppress(Exception):  # The solution meets it again, on its own line.
                __import__(name)
        getattr(gc, "freeze", gc.collect)()
        while os.read(requests, 1):
            child = os.fork()
            if not child:
                try:
                    os.setpgid(0, 0)
                    os.write(replies, _REPLY % os.getpid())
                    os.close(requests)
                    os.close(replies)
                    _connect()
                    os._exit(run(code))
                finally:
                    os._exit(1)
            status = os.waitpid(child, 0)[1]
            signal = os.WTERMSIG(status) if os.WIFSIGNALED(status) else 0
            os.write(replies, _REPLY % (-signal or os.WEXITSTATUS(status)))

    def _connect() -> None:
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            opened = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_TRUNC if number else os.O_RDONLY)
            os.dup2(opened, number)
            os.close(opened)


def main(mode: str, copy: str, path: str) -> int:
    try:
        code = load(copy, path)
    except (SyntaxError, ValueError) as error:
        line, problem = getattr(error, "lineno", 0), getattr(error, "msg", error)
        name = os.path.basename(path)
        print(f"{name}:{line}: {type(error).__name__}: {problem}", file=sys.stderr)
        return 1
    if mode == "once":
        return run(code)
    if sys.platform != "win32" and mode == "serve":
        serve(code)
    else:
        print(*(name for name in imports(code) if not find_spec(name.partition(".")[0])))
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
