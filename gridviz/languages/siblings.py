"""The files beside a solution that it needs, read in whatever encoding each was saved."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from gridviz.languages.c.rewrite import has_main, rename_includes
from gridviz.languages.hosts.gridviz_stand_in import respelled
from gridviz.languages.java.rewrite import java_package, java_references
from gridviz.languages.tools import decode_source
from gridviz.processes.program import Solution


@dataclass(frozen=True)
class SourceFile:
    """A file as the compiler gets it."""

    name: str
    text: str
    original: Path
    included: bool = False
    """Whether it is compiled only as a part of another."""


def c_sources(solution: Solution, name: str) -> list[SourceFile]:
    """The solution, the headers that it includes, and the files that implement those.

    Each gets a plain name in one folder, as MinGW cannot open every path that Windows can.
    """
    names = {solution.path: name}
    sources: list[SourceFile] = []

    def add(path: Path, text: str, included: bool) -> str:
        copy = names.setdefault(path, f"sibling{len(names)}{'.h' if included else suffix}")
        text = rename_includes(text, lambda header: include(path.parent, header))
        sources.append(SourceFile(copy, respelled(text, str(solution.path)), path, included))
        return copy

    def include(folder: Path, header: str) -> str:
        path = Path(os.path.normpath(folder / header.replace("\\", "/")))
        if path in names:
            return names[path]
        # A copy of GCC's own header would not suit another compiler.
        text = None if header == "bits/stdc++.h" else _read(path)
        return header if text is None else add(path, text, included=True)

    suffix = Path(name).suffix
    add(solution.path, solution.source, included=False)
    for header in sources:  # It grows as we go.
        path = header.original.with_suffix(solution.suffix)
        if path not in names and (text := _read(path)) and not has_main(text):
            add(path, text, included=False)
    return sources


def java_sources(solution: Solution, name: str) -> list[SourceFile]:
    """The solution, and the files of the types that it names, in its package or in others."""
    sources = {solution.path: SourceFile(name, solution.source, solution.path)}
    unread = [*sources.values()]
    while unread:
        for path in _java_candidates(unread.pop()):
            text = None if path in sources else _read(path)
            # Where file names ignore case, a variable `snake` would find `Snake.java`.
            if text and path.name in {entry.name for entry in path.parent.iterdir()}:
                sources[path] = SourceFile(f"sibling{len(sources)}/{path.name}", text, path)
                unread.append(sources[path])
    return [replace(one, text=respelled(one.text, str(solution.path))) for one in sources.values()]


def _java_candidates(source: SourceFile) -> list[Path]:
    folder = source.original.parent
    root = Path(os.path.normpath(folder.joinpath(*[".."] * len(java_package(source.text)))))
    names = [name.split(".") for name in sorted(java_references(source.text))]
    packages = [folder, *(root.joinpath(*parts[:-1]) for parts in names if parts[-1] == "*")]
    paths = [package / parts[0] for package in packages for parts in names]
    paths += [root.joinpath(*parts[:end]) for parts in names for end in range(2, len(parts) + 1)]
    return [path.with_name(f"{path.name}.java") for path in paths]


def sibling_names(solution: Solution, sources: list[SourceFile]) -> tuple[str, ...]:
    return tuple(sorted({one.original.name for one in sources if one.original != solution.path}))


def write_sources(sources: list[SourceFile], folder: Path) -> None:
    for source in sources:
        (folder / source.name).parent.mkdir(parents=True, exist_ok=True)
        (folder / source.name).write_text(source.text, encoding="utf-8", newline="\n")


def with_real_names(message: str, sources: list[SourceFile]) -> str:
    """A compiler's message, about the user's files and not our copies."""
    real = {source.name: source.original.name for source in sources}
    real |= {name.replace("/", "\\"): original for name, original in real.items()}
    pattern = "|".join(map(re.escape, real))
    return re.sub(rf"(?:\.[/\\])?({pattern})", lambda found: real[found[1]], message)


def _read(path: Path) -> str | None:
    with suppress(OSError, ValueError):
        if path.is_file():
            return decode_source(path.read_bytes())
    return None
