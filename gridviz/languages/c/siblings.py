"""The user's headers that a solution includes, and the files that implement them."""

import os
from pathlib import Path

from gridviz.languages.c.rewrite import has_main, rename_includes
from gridviz.languages.compiled.sources import SourceFile, read_sibling
from gridviz.languages.gridviz_stand_in import respelled
from gridviz.processes.program import Solution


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
        text = None if header == "bits/stdc++.h" else read_sibling(path)
        return header if text is None else add(path, text, included=True)

    suffix = Path(name).suffix
    add(solution.path, solution.source, included=False)
    for header in sources:  # It grows as we go.
        path = header.original.with_suffix(solution.suffix)
        if path not in names and (text := read_sibling(path)) and not has_main(text):
            add(path, text, included=False)
    return sources
