"""Compiles the copy of a program that records itself."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gridviz.languages.c import flags
from gridviz.languages.c.build import Native, write_includes
from gridviz.languages.c.compilers import CPP, Compiler
from gridviz.languages.c.headers import EVERYTHING, cut_down
from gridviz.languages.compiled.recorder.c_hooks import CHooks, CppHooks
from gridviz.languages.compiled.recorder.c_reader import read_c
from gridviz.languages.compiled.recorder.compiling import BuildFolder
from gridviz.languages.compiled.recorder.instrument import Instrumenter, SpanTest, inserted
from gridviz.languages.compiled.recorder.java_hooks import RECORDER, JavaHooks
from gridviz.languages.compiled.recorder.java_reader import in_a_class, read_java
from gridviz.languages.compiled.recorder.outline import Outline
from gridviz.languages.compiled.recorder.plans import Planner
from gridviz.languages.compiled.recorder.preprocessing import Preprocessed, followable
from gridviz.languages.errors import blamed_lines
from gridviz.languages.java.build import MAIN_METHOD, Java
from gridviz.languages.siblings import SourceFile, write_sources
from gridviz.processes.program import CompileError, Program

_RUNTIME = Path(__file__).parent / "runtime"
_BINARY = "recorded.exe"
_MOST_ATTEMPTS = 4
_WHOLE_LINES = "-ftrack-macro-expansion=0"
"""Or GCC breaks a line wherever it expands a macro of the library's."""

_recorders: dict[tuple[str, ...], dict[str, bytes]] = {}
"""By compiler, the files that it made of the recorder. They are the same for every program."""


class InstrumentedCopy(NamedTuple):
    program: Program
    planner: Planner
    has_oversized_arrays: bool = False


def build(program: Native | Java, folder: BuildFolder) -> InstrumentedCopy:
    """Raises `CompileError` or `Cancelled`."""
    return _native(program, folder) if isinstance(program, Native) else _java(program, folder)


def _until_it_compiles(
    attempt: Callable[[SpanTest], InstrumentedCopy], source: bytes, name: str, attempts: int
) -> InstrumentedCopy:
    """Hooks are written without knowing the types, so some may not compile.

    The lines with errors are then skipped, which costs their own values and no more.
    """
    skipped = set[int]()

    def is_skipped(start: int, end: int) -> bool:
        if not skipped:
            return False
        first, last = (source.count(b"\n", 0, place) + 1 for place in (start, end))
        return not skipped.isdisjoint(range(first, last + 1))

    for _ in range(attempts - 1):
        try:
            return attempt(is_skipped)
        except CompileError as error:
            lines = blamed_lines(error, name)
            if lines <= skipped:
                raise
            skipped |= lines
    return attempt(is_skipped)


def _reuse_recorder(compiler: tuple[str, ...], folder: Path) -> bool:
    """Writes it into the folder, if this compiler has made it before."""
    for name, content in _recorders.get(compiler, {}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    return compiler in _recorders


def _keep_recorder(compiler: tuple[str, ...], folder: Path, pattern: str) -> None:
    files = folder.glob(pattern)
    _recorders[compiler] = {str(file.relative_to(folder)): file.read_bytes() for file in files}


def _java(program: Java, folder: BuildFolder) -> InstrumentedCopy:
    own, *others = program.sources
    source = in_a_class(own.text.encode(), program.main_class)
    outline = Outline(read_java(source))
    if not _reuse_recorder(program.javac, folder.path):
        others += (
            SourceFile(f"gridviz/{path.name}", path.read_text(encoding="utf-8"), path)
            for path in (*_RUNTIME.glob("*.java"), MAIN_METHOD)
        )

    def attempt(is_skipped: SpanTest) -> InstrumentedCopy:
        hooks = JavaHooks()
        instrumenter = Instrumenter(outline, hooks, is_skipped)
        text = inserted(source, [*hooks.first_values(outline), *instrumenter.insertions])
        sources = [replace(own, text=text), *others]
        write_sources(sources, folder.path)
        folder.javac(program, (each.name for each in sources))
        _keep_recorder(program.javac, folder.path, "gridviz/*.class")
        start = "-cp", f"{folder.path}{os.pathsep}.", RECORDER, program.main_class, own.name
        recorded = replace(program, command=(*program.java, *start))
        return InstrumentedCopy(recorded, Planner(outline, instrumenter))

    return _until_it_compiles(attempt, source, own.name, _MOST_ATTEMPTS)


def _native(program: Native, folder: BuildFolder) -> InstrumentedCopy:
    write_sources(list(program.sources), folder.path)
    write_includes(folder.path)
    for path in _RUNTIME.glob("*.[ch]*"):
        (folder.path / path.name).write_bytes(path.read_bytes())
    compiler, text = program.compiler, "".join(source.text for source in program.sources)
    with ThreadPoolExecutor() as pool:
        recorder = pool.submit(_recorder_object, compiler, folder)
        built = None
        if EVERYTHING in text:
            with suppress(CompileError):
                built = _program_object(program, folder, [cut_down(text, folder.path)], 1)
        built = built or _program_object(program, folder, [], _MOST_ATTEMPTS)
        recorder.result()
    others = [s.name for s in program.sources if not s.included and s.name != program.file_name]
    files = *others, "recorded.o", "recorder.o"
    folder.cc(compiler, [*program.options, *files, *flags.linking(compiler, _BINARY)])
    return built


def _recorder_object(compiler: Compiler, folder: BuildFolder) -> None:
    if not _reuse_recorder(compiler.command, folder.path):
        folder.cc(compiler, ["-c", "-x", "c", "-O1", "recorder.c"])
        _keep_recorder(compiler.command, folder.path, "recorder.o")


def _program_object(
    program: Native, folder: BuildFolder, headers: Sequence[str], attempts: int
) -> InstrumentedCopy:
    """Compiles the instrumented source, which is yet to be linked."""
    compiler, name = program.compiler, program.file_name
    is_cpp, copy = compiler.dialect is CPP, f"recorded{compiler.dialect.suffix}"
    expanding = [*headers, *program.options, *[_WHOLE_LINES] * compiler.is_gcc, "-E"]
    folder.cc(compiler, [*expanding, name, "-o", "expanded"])
    expanded = Preprocessed((folder.path / "expanded").read_text("utf-8", errors="replace"), name)
    source = expanded.source.encode()
    outline = Outline(read_c(source))
    standard = [option for option in program.options if option.startswith("-std")]

    def attempt(is_skipped: SpanTest) -> InstrumentedCopy:
        hooks = (CppHooks if is_cpp else CHooks)(outline, is_skipped)
        instrumenter = Instrumenter(outline, hooks, is_skipped)
        own = inserted(source, [*instrumenter.insertions, *hooks.in_structs()])
        top = '#include "gridviz.h"\n' + '#include "gridviz.hpp"\n' * is_cpp + hooks.prologue()
        text = top + expanded.with_headers(followable(own)) + hooks.epilogue(name)
        (folder.path / copy).write_text(text, encoding="utf-8", newline="\n")
        folder.cc(compiler, [*standard, "-O0", "-c", copy])
        recorded = replace(program, command=(str(folder.path / _BINARY),))
        planner = Planner(outline, instrumenter)
        return InstrumentedCopy(recorded, planner, outline.has_oversized_arrays)

    return _until_it_compiles(attempt, source, name, attempts)
