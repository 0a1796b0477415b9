"""What a program did: a series of moments, each with what changed since the one before.

A recorder for any language writes these lines, in JSON:

    {"facts": ...}                  once, first, unless they are known beforehand; see `Facts`
    SITE={...}                      a moment that opens a chunk, with its changes
    SITE+{...}                      any other moment
    ~[told, edits, objects]         the `Events` that lead to the next moment, if it is probed
    {"wraps": [[moment, indexing, axis, index], ...]}
    {"bad_indices": [[moment, subscript, index, length], ...]}
    {"ending": ..., "counts": [...]}

An empty line says only that the program is still getting on.
A chunk's first moment has the whole state, so any moment is a short replay away, as in a video.
A value is a scalar, a list (a tuple), {"@": number} (an object) or {"?": type}. The changes are:

    names     variable, value, ...
    objects   [number, kind, keys or null, items], for each that is new or changed throughout
    puts      site, object, key, value, ...
    removals  site, object, key, ...
    splices   [site, object, count dropped in front, behind, items added in front, behind]
    edited    object, site, ...
"""

import json
import re
import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from gridviz.record.facts import GLOBAL, Facts
from gridviz.record.state import Opaque, ProgramState, Reference

_MOMENT = re.compile(rb"(\d+)([=+])")
_MOST_DIGITS = 4000
_CHECKPOINT_MOMENTS = 128


class Ending(NamedTuple):
    how: Literal["exit", "crash", "time", "size", "killed"]
    """`time` and `size` are the recorder's limits. A `killed` program could write no ending."""
    line: int | None = None
    error: str = ""
    is_whole: bool = False
    """Whether the moments go all the way to it. If so, the last one is the ending's."""


class Wrap(NamedTuple):
    """A negative index, the first time that it is used in its place."""

    moment: int
    indexing: int
    axis: int
    value: int


class BadIndex(NamedTuple):
    """An index out of bounds that did not stop the program, the first in its place."""

    moment: int
    """The next one after it."""
    subscript: int
    value: int
    length: int


class Events(NamedTuple):
    """What happened since the moment before."""

    told: list[Any]
    """A probe and its value, over and over."""
    edits: list[tuple[int, Any, Any]]
    """A site, the object that it changed, and the key, or None if it was not just one item."""
    objects: int
    """The objects with higher numbers were made later."""


def _value(found: dict[str, Any]) -> Any:
    if "@" in found:
        return Reference(found["@"])
    return Opaque(found["?"]) if "?" in found else found


def _number(digits: str) -> int | Opaque:
    return int(digits) if len(digits) <= _MOST_DIGITS else Opaque("int")


def _decoded(chunk: bytes) -> Any:
    try:
        return json.loads(chunk, object_hook=_value)
    except ValueError:  # The program's interpreter could spell a longer number than ours can read.
        return json.loads(chunk, object_hook=_value, parse_int=_number)


class Recording:
    """Chunks stay as bytes, and only the one being looked at is decoded."""

    def __init__(self, lines: Iterable[bytes], facts: Facts | None = None) -> None:
        """Raises `StopIteration` if there are none. A last line that is cut short is left out."""
        whole = (line for line in lines if line.endswith(b"\n"))
        self.facts = facts or Facts.from_json(json.loads(next(whole))["facts"])
        self.sites: list[int] = []
        """Of each moment."""
        self.wraps: list[Wrap] = []
        self.bad_indices: list[BadIndex] = []
        self.ending = Ending("killed")
        self.counts = [0] * len(self.facts.sites)
        """How often each site was passed, in a fine recording. This may go on past its moments."""
        self._events: dict[int, bytes] = {}
        self._starts: list[int] = []
        self._chunks: list[bytes] = []
        chunk: list[bytes] = []
        for line in whole:
            if moment := _MOMENT.match(line):
                if moment[2] == b"=":
                    self._close(chunk)
                self.sites.append(int(moment[1]))
                chunk.append(line[moment.end() :])
            elif line.startswith(b"~"):
                self._events[len(self.sites)] = line[1:]
            elif line != b"\n":
                found = json.loads(line)
                self.wraps += (Wrap(*wrap) for wrap in found.get("wraps", ()))
                self.bad_indices += (BadIndex(*bad) for bad in found.get("bad_indices", ()))
                if "ending" in found:
                    self.ending, self.counts = Ending(**found["ending"]), found["counts"]
        self._close(chunk)
        if not self.sites:  # It died before its first moment, which leaves an empty state.
            self.sites.append(GLOBAL)
            self._close([b"{}"])
        if self.ending.how == "killed":
            for site in self.sites:
                self.counts[site] += 1
        self._seeking = threading.Lock()
        self._open: tuple[int, list[Any]] = (-1, [])
        self._state, self._moment = ProgramState(self.facts.literals), -1
        self._checkpoints: dict[int, ProgramState] = {}
        """By moment, in the open chunk, so that going back need not start from its beginning."""

    def __len__(self) -> int:
        return len(self.sites)

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(map(len, self._chunks))

    def state(self, moment: int) -> ProgramState:
        with self._seeking:  # The player reads while the search for an edit does.
            return self._seek(moment).copy()

    def states(self) -> Iterator[ProgramState]:
        """Each moment's in turn, quickly. Each is valid only until the next is asked for."""
        return map(self._seek, range(len(self)))

    def events(self, moments: Iterable[int]) -> list[Events]:
        lines = (self._events.get(moment, b"[[],[],0]") for moment in moments)
        return [Events(*each) for each in _decoded(b"[%b]" % b",".join(lines))]

    def _close(self, chunk: list[bytes]) -> None:
        if chunk:
            self._starts.append(len(self.sites) - len(chunk))
            self._chunks.append(b"[%b]" % b",".join(chunk))
            chunk.clear()

    def _seek(self, moment: int) -> ProgramState:
        index = bisect_right(self._starts, moment) - 1
        start = self._starts[index]
        if index != self._open[0]:
            self._open, self._checkpoints = (index, _decoded(self._chunks[index])), {}
        nearest = moment - moment % _CHECKPOINT_MOMENTS
        if nearest in self._checkpoints and not nearest <= self._moment <= moment:
            self._state, self._moment = self._checkpoints[nearest].copy(), nearest
        elif not start <= self._moment <= moment:
            self._state, self._moment = ProgramState(self.facts.literals), start - 1
        for at in range(self._moment + 1, moment + 1):
            self._state.apply(self._open[1][at - start])
            if not at % _CHECKPOINT_MOMENTS:
                self._checkpoints[at] = self._state.copy()
        self._moment = moment
        return self._state
