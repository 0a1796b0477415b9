"""A scratch folder that a solution takes for the one that the user keeps it in.

A run's current folder is scratch too, but a program also finds paths from its own file's, or spells
them out. Those lead here, where it has copies of the files that it needs and can harm nothing.

Python's host imports this on the user's interpreter, so it needs only what Python 3.8 has. Most
runs do without `re`, which takes as long to import as Python does to start.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.machinery import FileFinder, SourceFileLoader, all_suffixes
from io import FileIO

_FOLDERS_ABOVE = 3
"""So many have stand-ins too, for a library in `../common`. All would be too long for Windows."""
_LONGEST_SOURCE = 1 << 20
_ENTRY_POINTS = ("index", "init", "mod", "package")
"""The files that naming their folder loads, in one language or another."""


def respelled(source: str, solution: str, new: str = ".") -> str:
    """The source, with `new` wherever a string starts with the full path of the solution's folder.

    By default that is the current folder, which does for a program that loads no code as it runs.
    """
    folder = os.path.dirname(solution)
    spellings = [
        each.split(os.sep)
        for each in (os.path.abspath(folder), os.path.realpath(folder))
        if os.path.basename(each) and os.path.basename(each).lower() in source.lower()
    ]
    if not spellings:
        return source
    import re

    either = "|".join(r"[\\/]+".join(map(re.escape, parts)) for parts in spellings)
    pattern = rf"""(?<=["'`])(?:{either})(?=["'`\\/])"""
    flags = re.IGNORECASE if sys.platform in ("win32", "darwin") else 0
    return re.sub(pattern, lambda _: new.replace(os.sep, "/"), source, flags=flags)


class StandIn:
    """The scratch folder, which several processes may fill at once. Copies go through `recode`."""

    def __init__(
        self, scratch: str, solution: str, recode: Callable[[bytes], bytes] = bytes
    ) -> None:
        self._solution, self._recode = solution, recode
        folder, name = os.path.split(solution)
        self._folder = self._top = os.path.realpath(folder)
        for _ in range(_FOLDERS_ABOVE):
            self._top = os.path.dirname(self._top)
        self._root = os.path.join(os.path.realpath(scratch), "stand-in")
        self._own = os.path.join(self._folder, name)
        self.path = self._place(self._own)
        """Where the solution is taken to be."""
        os.makedirs(os.path.dirname(self.path), exist_ok=True)

    def respelled(self, source: str) -> str:
        return respelled(source, self._solution, os.path.dirname(self.path))

    def original(self, path: str) -> str | None:
        """The user's file or folder that a path stands in for, if it is one of ours."""
        return _moved(os.path.abspath(path), self._root, self._top)

    def fetch(self, path: str) -> None:
        """Copies the user's file to a path of ours, if there is such a file."""
        if original := self.original(path):
            self._copy(original)

    def copy_named(self, source: str, suffixes: tuple[str, ...] = ("",)) -> None:
        """Copies the files with these endings that a source names, and those that they name."""
        unread, seen = [(self.respelled(source), self._folder)], {self._own}
        while unread:
            for original in self._named(*unread.pop()):
                if original not in seen and original.endswith(suffixes):
                    seen.add(original)
                    with suppress(OSError), FileIO(self._copy(original)) as file:
                        text = _text(file.read(_LONGEST_SOURCE + 1))
                        unread.append((text, os.path.dirname(original)))

    def link_packages(self) -> None:
        """Lets Node find the nearest `node_modules`, which is too large to copy."""
        folder = self._folder
        while not os.path.isdir(packages := os.path.join(folder, "node_modules")):
            if folder == (folder := os.path.dirname(folder)):
                return
        with suppress(OSError):  # Windows allows it to few users.
            os.symlink(packages, os.path.join(os.path.dirname(self._root), "node_modules"), True)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """On `sys.meta_path`, copies a module that is about to be imported. Others then find it."""
        for entry in sys.path if path is None else path:
            folder = self.original(entry) if isinstance(entry, str) else None
            spec = folder and FileFinder(folder, (SourceFileLoader, all_suffixes())).find_spec(name)
            if spec:
                for package in spec.submodule_search_locations or ():
                    os.makedirs(self._place(package), exist_ok=True)
                if spec.origin:
                    self._copy(spec.origin)
                sys.path_importer_cache.pop(entry, None)

    def _copy(self, original: str) -> str:
        """The path of a file's copy, which is made unless it is there or the file is not."""
        path = self._place(original)
        if os.path.isfile(original) and not os.path.exists(path):
            os.makedirs(os.path.dirname(path), exist_ok=True)
            draft = f"{path}.{os.getpid()}"
            with FileIO(original) as file, FileIO(draft, "w") as copy:
                data = self._recode(file.readall())
                text = _text(data)
                copy.write(self.respelled(text).encode(errors="surrogateescape") if text else data)
            os.chmod(draft, os.stat(original).st_mode | 0o600)
            with suppress(PermissionError):  # On Windows, another process has made and opened it.
                os.replace(draft, path)
        return path

    def _place(self, original: str) -> str:
        path = _moved(original, self._top, self._root)
        assert path is not None
        return path

    def _named(self, source: str, folder: str) -> Iterator[str]:
        """The files that its words and strings may stand for, with or without their endings."""
        import re

        words = {*re.findall(r"[\w./-]+", source), *re.findall(r"""["']([^"'\n]+)["']""", source)}
        wanted: dict[str, set[str]] = {}
        # What comes before a slash may stand for the folder, as in `$here/a.sh`.
        for word in words | {word.partition("/")[2] for word in words}:
            path = self.original(word) or os.path.normpath(os.path.join(folder, word.lstrip("/")))
            if _moved(path, self._top, self._root) and path != self._top:
                wanted.setdefault(os.path.dirname(path), set()).add(os.path.basename(path))
                wanted.setdefault(path, set()).update(_ENTRY_POINTS)
        for parent, names in wanted.items():
            with suppress(OSError, ValueError):
                entries = list(os.scandir(parent))
                os.makedirs(self._place(parent), exist_ok=True)  # It may mean to write there.
                for entry in entries:
                    if names & {entry.name, os.path.splitext(entry.name)[0]} and entry.is_file():
                        yield entry.path


def for_python(scratch: str, solution: str, source: str) -> StandIn:
    """A stand-in that this interpreter imports the user's modules from."""
    stand_in = StandIn(scratch, solution)
    if not os.path.exists(stand_in.path):
        import re

        stand_in.copy_named(" ".join(re.findall(r"[\w./-]+\.py\b", source)), (".py",))
        stand_in.fetch(stand_in.path)
    sys.meta_path.insert(0, stand_in)
    return stand_in


def _moved(path: str, old: str, new: str) -> str | None:
    """A path in the folder `old`, as it would be in `new`. None if it is elsewhere."""
    inside = os.path.join(old, "")
    if not os.path.join(path, "").startswith(inside):
        return None
    return os.path.normpath(os.path.join(new, path[len(inside) :]))


def _text(data: bytes) -> str:
    """The text of a source. Empty for any other file."""
    is_source = len(data) <= _LONGEST_SOURCE and b"\0" not in data
    return data.decode(errors="surrogateescape") if is_source else ""
