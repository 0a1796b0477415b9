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
A value is a scalar, a list (a tuple), {"@": number} (an object), {"j": [imaginary, real]} or
{"?": type}. The changes are:

    names     variable, value, ...
    objects   [number, kind, keys or null, items], for each that is new or changed throughout
    puts      site, object, key, value, ...
    removals  site, object, key, ...
    splices   [site, object, count dropped in front, behind, items added in front, behind]
    edited    object, site, ...
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from gridviz.languages.facts import GLOBAL, Facts
from gridviz.trace.state import ProgramState
from gridviz.trace.tape import Tape, decoded

_MOMENT = re.compile(rb"(\d+)([=+])")
_MOST_OBJECTS = 300_000
"""That one moment may name. Each takes some hundreds of bytes, in every state that is held."""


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


class Recording:
    """It ends, as one that is full, before a moment with more objects than can be held."""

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
        self.is_fine = False
        """Whether it has a moment for every write. Whoever planned it says so."""
        self._events: dict[int, bytes] = {}
        self._tape, is_full = Tape(self.facts.literals), False
        for line in whole:
            if moment := _MOMENT.match(line):
                is_full |= len(line) > _MOST_OBJECTS and line.count(b'{"@"') > _MOST_OBJECTS
                if not is_full:
                    self.sites.append(int(moment[1]))
                    self._tape.add(line[moment.end() :], opens_chunk=moment[2] == b"=")
            elif line.startswith(b"~"):
                self._events[len(self.sites)] = line[1:]
            elif line != b"\n":
                found = json.loads(line)
                self.wraps += (Wrap(*wrap) for wrap in found.get("wraps", ()))
                self.bad_indices += (BadIndex(*bad) for bad in found.get("bad_indices", ()))
                if "ending" in found:
                    self.ending, self.counts = Ending(**found["ending"]), found["counts"]
        if is_full:
            self.ending = Ending("size")
            self.wraps = [each for each in self.wraps if each.moment < len(self)]
            self.bad_indices = [each for each in self.bad_indices if each.moment < len(self)]
        if not self.sites:  # It died before its first moment, which leaves an empty state.
            self.sites.append(GLOBAL)
            self._tape.add(b"{}", opens_chunk=True)
        self._tape.close_block()
        if self.ending.how == "killed":
            for site in self.sites:
                self.counts[site] += 1

    def __len__(self) -> int:
        return len(self.sites)

    @property
    def size(self) -> int:
        """In bytes."""
        return self._tape.size

    def state(self, moment: int) -> ProgramState:
        return self._tape.state(moment)

    def states(self) -> Iterator[ProgramState]:
        """Each moment's in turn, quickly. Each is valid only until the next is asked for."""
        return self._tape.states()

    def changes(self, moments: range) -> Iterator[dict[str, list[Any]]]:
        """What each of the moments changed, in the form that is described above."""
        return self._tape.changes(moments)

    def events(self, moments: Iterable[int]) -> list[Events]:
        lines = (self._events.get(moment, b"[[],[],0]") for moment in moments)
        return [Events(*each) for each in decoded(b"[%b]" % b",".join(lines))]
