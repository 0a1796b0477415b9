"""The user's files whose types a solution names."""

import os
from dataclasses import replace
from pathlib import Path

from gridviz.languages.compiled.sources import SourceFile, read_sibling
from gridviz.languages.gridviz_stand_in import respelled
from gridviz.languages.java.rewrite import java_package, java_references
from gridviz.processes.program import Solution


def java_sources(solution: Solution, name: str) -> list[SourceFile]:
    """The solution, and the files of the types that it names, in its package or in others."""
    sources = {solution.path: SourceFile(name, solution.source, solution.path)}
    unread = [*sources.values()]
    while unread:
        for path in _java_candidates(unread.pop()):
            text = None if path in sources else read_sibling(path)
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
