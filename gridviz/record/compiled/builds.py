"""Compiles the copy of a program that records itself."""

import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gridviz.judge.languages import flags
from gridviz.judge.languages.compilers import CPP
from gridviz.judge.languages.headers import EVERYTHING, cut_down
from gridviz.judge.languages.java import Java
from gridviz.judge.languages.native import Native, write_includes
from gridviz.judge.languages.siblings import SourceFile, write_sources
from gridviz.judge.languages.tools import run_tool
from gridviz.judge.program import CompileError, Program
from gridviz.record.compiled.c_hooks import CHooks, CppHooks
from gridviz.record.compiled.c_reader import read_c
from gridviz.record.compiled.instrument import Filter, Instrumenter, inserted
from gridviz.record.compiled.java_hooks import RECORDER, JavaHooks
from gridviz.record.compiled.java_reader import read_java
from gridviz.record.compiled.outline import Outline
from gridviz.record.compiled.plans import Planner
from gridviz.record.compiled.preprocessing import Preprocessed, followable

_RUNTIME = Path(__file__).parent / "runtime"
_BINARY = "recorded.exe"
_MOST_ATTEMPTS = 4
_WHOLE_LINES = "-ftrack-macro-expansion=0"
"""Or GCC breaks a line wherever it expands a macro of the library's."""


class InstrumentedCopy(NamedTuple):
    program: Program
    planner: Planner
    has_oversized_arrays: bool = False


def build(program: Native | Java, folder: Path) -> InstrumentedCopy:
    """Raises `CompileError`."""
    return _native(program, folder) if isinstance(program, Native) else _java(program, folder)


def _until_it_compiles(
    attempt: Callable[[Filter], InstrumentedCopy], source: bytes, name: str, attempts: int
) -> InstrumentedCopy:
    """Without the types, some hook may not compile. That costs what is on its line, and no more."""
    quiet = set[int]()

    def is_quiet(start: int, end: int) -> bool:
        first = source.count(b"\n", 0, start) + 1 if quiet else 0
        return not quiet.isdisjoint(range(first, first + source.count(b"\n", start, end) + 1))

    for _ in range(attempts - 1):
        try:
            return attempt(is_quiet)
        except CompileError as error:
            blamed = rf"{re.escape(name)}:(\d+):.*(?:error|required from|in instantiation of)"
            lines = set(map(int, re.findall(blamed, str(error))))
            if lines <= quiet:
                raise
            quiet |= lines
    return attempt(is_quiet)


def _java(program: Java, folder: Path) -> InstrumentedCopy:
    own, *others = program.sources
    source = own.text.encode()
    outline = Outline(read_java(source))
    runtime = [
        SourceFile(f"gridviz/{path.name}", path.read_text(encoding="utf-8"), path)
        for path in _RUNTIME.glob("*.java")
    ]

    def attempt(is_quiet: Filter) -> InstrumentedCopy:
        hooks = JavaHooks()
        instrumenter = Instrumenter(outline, hooks, is_quiet)
        text = inserted(source, [*hooks.first_values(outline), *instrumenter.insertions])
        sources = [replace(own, text=text), *others, *runtime]
        write_sources(sources, folder)
        run_tool([*program.javac, *(each.name for each in sources)], folder)
        start = "-cp", f"{folder}{os.pathsep}.", RECORDER, program.main_class, own.name
        recorded = replace(program, command=(*program.java, *start))
        return InstrumentedCopy(recorded, Planner(outline, instrumenter))

    return _until_it_compiles(attempt, source, own.name, _MOST_ATTEMPTS)


def _native(program: Native, folder: Path) -> InstrumentedCopy:
    write_sources(list(program.sources), folder)
    write_includes(folder)
    for path in _RUNTIME.glob("*.[ch]*"):
        (folder / path.name).write_bytes(path.read_bytes())
    text = "".join(source.text for source in program.sources)
    with ThreadPoolExecutor() as pool:
        runtime = pool.submit(
            program.compiler.run, ["-w", "-c", "-x", "c", "-O1", "recorder.c"], folder
        )
        built = None
        if EVERYTHING in text:
            with suppress(CompileError):
                built = _object(program, folder, [cut_down(text, folder)], 1)
        built = built or _object(program, folder, [], _MOST_ATTEMPTS)
        runtime.result()
    compiler = program.compiler
    others = [s.name for s in program.sources if not s.included and s.name != program.file_name]
    options = [*flags.compiling(compiler), *program.options, "-w", *others]
    compiler.run([*options, "recorded.o", "recorder.o", *flags.linking(compiler, _BINARY)], folder)
    return built


def _object(
    program: Native, folder: Path, headers: Sequence[str], attempts: int
) -> InstrumentedCopy:
    """Compiles the instrumented source, which is yet to be linked."""
    compiler, name = program.compiler, program.file_name
    is_cpp, copy = compiler.dialect is CPP, f"recorded{compiler.dialect.suffix}"
    common = [*flags.compiling(compiler), "-w"]
    expanding = [*headers, *program.options, *[_WHOLE_LINES] * compiler.is_gcc, "-E"]
    compiler.run([*common, *expanding, name, "-o", "expanded"], folder)
    expanded = Preprocessed((folder / "expanded").read_text("utf-8", errors="replace"), name)
    source = expanded.source.encode()
    outline = Outline(read_c(source))
    standard = [option for option in program.options if option.startswith("-std")]

    def attempt(is_quiet: Filter) -> InstrumentedCopy:
        hooks = (CppHooks if is_cpp else CHooks)(outline, is_quiet)
        instrumenter = Instrumenter(outline, hooks, is_quiet)
        own = inserted(source, [*instrumenter.insertions, *hooks.in_records()])
        top = '#include "gridviz.h"\n' + '#include "gridviz.hpp"\n' * is_cpp + hooks.prologue()
        text = top + expanded.with_headers(followable(own)) + hooks.epilogue(name)
        (folder / copy).write_text(text, encoding="utf-8", newline="\n")
        compiler.run([*common, *standard, "-O0", "-c", copy], folder)
        recorded = replace(program, command=(str(folder / _BINARY),))
        return InstrumentedCopy(
            recorded, Planner(outline, instrumenter), outline.has_oversized_arrays
        )

    return _until_it_compiles(attempt, source, name, attempts)
