"""From the user's file to a program: choose the language, and compile a copy once."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.core.source import decode, read_bytes
from gridviz.judge import rewrite
from gridviz.judge.program import HEAP_MIB, HOSTS, CompileError, Program, Solution, environment

_COMPILE_SECONDS = 120
_WHICH_PYTHON = "import sys; assert sys.version_info >= (3, 8); print(sys.executable)"
_WINDOWS = sys.platform == "win32"

QUICK, _SLOW, _SLOWEST = 1000, 100, 20
"""Generated cases, by what it costs to start a run."""


@dataclass(frozen=True)
class Toolchain:
    """What the user has said about running the solution."""

    python: str | None = None
    command: str | None = None


def load_solution(path: str) -> Solution:
    text = decode(read_bytes(path)) or ""
    return Solution(Path(path).absolute(), text.replace("\r\n", "\n").replace("\r", "\n"))


def prepare(solution: Solution, tools: Toolchain, folder: Path) -> Program:
    """Builds in `folder`. Raises `CompileError`."""
    if tools.command is not None:
        return _custom(solution, tools.command)
    suffix = solution.path.suffix.lower()
    if suffix in (".py", ".pyw") or tools.python:
        return _python(solution, folder, tools.python)
    if suffix not in _LANGUAGES:
        raise UserError(
            say(
                "{name}: expected a solution ending in .py, .c, .cpp, .java or .js; "
                'for anything else, say how to run it, as in --command "ruby {{}}"',
                name=printable(solution.path.name),
            )
        )
    return _LANGUAGES[suffix](solution, folder)


def _python(solution: Solution, folder: Path, wanted: str | None) -> Program:
    files = (_copy(solution, solution.source, folder / "solution.py"), str(solution.path))
    host = str(HOSTS / "gridviz_host.py")
    python = None
    for interpreter in _interpreters(wanted):
        missing_modules = _compile([interpreter, host, "compile", *files]).strip()
        if not missing_modules:
            python = interpreter
            break
        python = python or interpreter
    if python is None:
        name = printable(wanted or "")
        raise UserError(say("--python {name}: not found, or not Python 3.8 or later", name=name))
    once = Program(solution, (python, host, "once", *files), _SLOW, python=(python, *files))
    return once if _WINDOWS else replace(once, server=(python, host, "serve", *files), cases=QUICK)


def _interpreters(wanted: str | None) -> Iterator[str]:
    """The one asked for. Or else those on PATH, the one that ours was made from, and ours."""
    usual = ["python", "py"] if _WINDOWS else ["python3", "python"]
    ours = [getattr(sys, "_base_executable", ""), sys.executable]
    for name in [wanted] if wanted else usual + ours:
        try:
            # Asking for sys.executable gets past launchers and shims, which start slowly.
            yield _compile([shutil.which(name) or name, "-c", _WHICH_PYTHON]).strip()
        except CompileError:
            continue


def _c(solution: Solution, folder: Path) -> Program:
    return _native(solution, folder / "solution.c", _tool("C", "gcc", "clang", "cc"), "gnu11")


def _cpp(solution: Solution, folder: Path) -> Program:
    compiler = _tool("C++", "g++", "clang++", "c++")
    return _native(solution, folder / "solution.cpp", compiler, "gnu++17", "gnu++20", "gnu++14")


def _native(solution: Solution, copy: Path, compiler: str, *standards: str) -> Program:
    """The first standard that accepts the source is used. If none does, the first one says why."""
    source = rewrite.redirect_c(solution.source)
    _copy(solution, source, copy)

    def build(name: str, *flags: str) -> Program:
        binary = str(copy.with_name(name + ".exe"))
        stack = ["-Wl,--stack,268435456"] if _WINDOWS else []
        common = ["-w", "-DONLINE_JUDGE", "-DBOJ", "-iquote", str(solution.path.parent), *stack]
        _compile([compiler, *flags, *common, copy.name, "-o", binary, "-lm"], copy.parent)
        return Program(
            solution,
            (binary,),
            _SLOW * 2 if _WINDOWS else QUICK,
            file_name=copy.name,
            may_read_file=source != solution.source,
        )

    def instrumented(flag: str) -> Program | None:
        with suppress(CompileError):
            checked = build("checked", flag, "-g", "-fsanitize=address,undefined")
            return replace(checked, limits_itself=True)
        return None

    errors = []
    for flag in (f"-std={standard}" for standard in standards):
        try:
            program = build("solution", flag, "-O2")
        except CompileError as error:
            errors.append(str(error))
        else:
            return replace(program, instrumented=partial(instrumented, flag))
    raise CompileError(errors[0].replace(copy.name, solution.path.name))


def _java(solution: Solution, folder: Path) -> Program:
    javac = _tool("Java", "javac")
    java = shutil.which("java", path=Path(javac).resolve().parent) or _tool("Java", "java")
    source = rewrite.redirect_java(solution.source)
    names = rewrite.java_names(source)
    _copy(solution, source, folder / names.file)
    quick = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")
    try:
        options = [f"-J{flag}" for flag in (*quick, "-Dfile.encoding=UTF-8")]
        _compile([javac, *options, "-encoding", "UTF-8", "-nowarn", "-d", ".", names.file], folder)
    except CompileError as error:
        raise CompileError(str(error).replace(names.file, solution.path.name)) from None
    memory = ("-Xms16m", f"-Xmx{HEAP_MIB}m", "-Xss8m")
    classes = ("-cp", f"{folder}{os.pathsep}.")
    command = (java, *quick, *memory, "-DONLINE_JUDGE=1", *classes, names.main_class)
    reads = source != solution.source
    return Program(solution, command, _SLOWEST, file_name=names.file, may_read_file=reads)


def _javascript(solution: Solution, folder: Path) -> Program:
    node = _tool("JavaScript", "node", "nodejs")
    copy = _copy(solution, solution.source, folder / f"solution{solution.path.suffix.lower()}")
    try:
        _compile([node, "--check", copy])
    except CompileError as error:
        message = str(error).replace(copy, solution.path.name).partition("\n    at ")[0]
        raise CompileError(message) from None
    host = ("--require", str(HOSTS / "gridviz_host.cjs"))
    # Many choose between /dev/stdin and a file by platform, and the judge's is Linux.
    reads = not (_WINDOWS and "process.platform" in solution.source)
    command = (node, f"--max-old-space-size={HEAP_MIB}", *host, copy)
    return Program(solution, command, _SLOW, file_name=Path(copy).name, may_read_file=reads)


def _custom(solution: Solution, command: str) -> Program:
    """No shell reads it. It runs elsewhere, so the files that it names are made absolute."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if _WINDOWS else command)
    except ValueError as error:
        raise UserError(say("--command cannot be read: {reason}", reason=error)) from None
    path = str(solution.path)
    words = [word.replace("{}", path) for word in words]
    executable = shutil.which(words[0]) if words else None
    if executable is None:
        name = printable("".join(words[:1]))
        raise UserError(say('--command: there is no program called "{name}"', name=name))
    words = [_located(word) for word in (executable, *words[1:])]
    named = any(path in word for word in words)
    return Program(solution, tuple(words if named else [*words, path]), _SLOW)


def _located(word: str) -> str:
    with suppress(OSError, ValueError):
        if word and Path(word).exists():
            return str(Path(word).absolute())
    return word


def _copy(solution: Solution, source: str, path: Path) -> str:
    if not solution.source:
        name = printable(solution.path.name)
        raise UserError(say("{name}: empty, or not text in UTF-8, UTF-16 or cp949", name=name))
    path.write_text(source, encoding="utf-8", newline="\n")
    return str(path)


def _tool(language: str, *names: str) -> str:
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


def _compile(command: Sequence[str], folder: Path | None = None) -> str:
    """What a tool prints. If it fails, what it says is raised."""
    try:
        result = subprocess.run(
            command,
            cwd=folder,
            env=environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_COMPILE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CompileError(str(error)) from None
    if result.returncode:
        raise CompileError((decode(result.stderr + result.stdout) or "").strip())
    return decode(result.stdout) or ""


_LANGUAGES: dict[str, Callable[[Solution, Path], Program]] = {
    ".c": _c,
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".c++"), _cpp),
    ".java": _java,
    **dict.fromkeys((".js", ".cjs", ".mjs"), _javascript),
}
