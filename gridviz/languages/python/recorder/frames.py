"""Reads a program's variables from its frames."""

from __future__ import annotations

from types import CodeType, FrameType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Frames:
    def __init__(
        self, sites: list[dict[str, Any]], variables: dict[tuple[int, str], int], path: str
    ) -> None:
        self._sites, self._path = sites, path
        self._scopes: dict[tuple[str, int], int | None] = {}
        self._variables: dict[int | None, list[tuple[str, int]]] = {}
        for (scope, name), number in variables.items():
            self._variables.setdefault(scope, []).append((name, number))

    def is_own(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename == self._path

    def own(self, frame: FrameType | None) -> list[FrameType]:
        """The program's frames at and under this one, innermost first."""
        frames = []
        while frame:
            if self.is_own(frame):
                frames.append(frame)
            frame = frame.f_back
        return frames

    def scope(self, frames: list[FrameType]) -> int:
        """That of the innermost function."""
        return next(filter(None, (self._scope_of(frame.f_code) for frame in frames)), 0)

    def read(self, scope: int, values: dict[str, Any]) -> dict[int, Any]:
        own = self._variables.get(scope, ())
        return {number: values[name] for name, number in own if name in values}

    def read_all(self, frames: list[FrameType]) -> dict[int, Any]:
        """The globals, and the variables of each function's innermost call."""
        found = self.read(0, frames[0].f_globals) if frames else {}
        innermost = {self._scope_of(frame.f_code): frame for frame in reversed(frames)}
        for scope, frame in innermost.items():
            if scope:
                values = frame.f_locals
                found.update(self.read(scope, values))
                if type(values) is dict and "locals" not in frame.f_code.co_names:
                    values.clear()  # Before 3.13 it is a copy, which would keep them alive.
        return found

    def _scope_of(self, code: CodeType) -> int | None:
        """None for the module, a class, a comprehension or a lambda."""
        key = name, line = code.co_name, code.co_firstlineno
        if key not in self._scopes:
            sites = enumerate(self._sites)
            named = (n for n, site in sites if site.get("name") == name and site["line"] >= line)
            self._scopes[key] = next(named, None)
        return self._scopes[key]
