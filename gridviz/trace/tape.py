"""A recording's moments as they were written, and the state that they lead to at any of them.

What is held decoded does not grow with the recording: a few short blocks, and a few states.
"""

import json
import threading
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from gridviz.languages.facts import Literals
from gridviz.trace.state import Complex, HeapReference, Opaque, ProgramState

_MOST_DIGITS = 4000
_BLOCK_MOMENTS, _BLOCK_BYTES = 128, 1 << 15
_MOST_DECODED_BYTES = 1 << 20
"""As they are written. Decoded, they take about ten times that."""
_RUNGS, _FEWER_RUNGS = (1, 8, 64, 512), (4, 64)
"""A state is kept at the last multiple of each of these counts of blocks, from the chunk's start.

So a step back is nearly always a short replay, although the states are few.
"""
_LARGE_STATE_BYTES = 1 << 20
"""As it is written. From this size, memory is saved at some cost in time."""


def _value(found: dict[str, Any]) -> Any:
    if "@" in found:
        return HeapReference(found["@"])
    if "j" in found:
        return Complex(*found["j"])
    return Opaque(found["?"]) if "?" in found else found


@lru_cache(maxsize=8192)
def _number(digits: str) -> int | Opaque:
    return int(digits) if len(digits) <= _MOST_DIGITS else Opaque("int")


def decoded(text: bytes, shares_numbers: bool = False) -> Any:
    """Sharing equal numbers is slower, but halves the memory that a grid of distances takes."""
    if not shares_numbers:
        # The program's interpreter could spell a longer number than ours can read.
        with suppress(ValueError):
            return json.loads(text, object_hook=_value)
    return json.loads(text, object_hook=_value, parse_int=_number)


class _Block(NamedTuple):
    """Moments that are decoded together."""

    text: bytes
    opening: int
    """The number of the first block of its chunk."""


class Tape:
    def __init__(self, literals: Literals) -> None:
        self._literals = literals
        self.size = 0
        """In bytes."""
        self._blocks: list[_Block] = []
        self._starts = [0]
        """The first moment of each block, and of the one to come."""
        self._waiting: list[bytes] = []
        self._waiting_bytes = self._opening = 0
        self._seeking = threading.Lock()
        self._decoded: dict[int, list[Any]] = {}
        self._decoded_bytes = 0
        self._state, self._moment = ProgramState(literals), -1
        self._checkpoints: dict[int, ProgramState] = {}
        """By block, the state after its first moment."""

    def add(self, changes: bytes, opens_chunk: bool) -> None:
        """The moment can be read once its block is closed."""
        is_long = self._waiting_bytes + len(changes) > _BLOCK_BYTES
        if opens_chunk or is_long or len(self._waiting) == _BLOCK_MOMENTS:
            self.close_block()
        if opens_chunk:
            self._opening = len(self._blocks)
        self._waiting.append(changes)
        self._waiting_bytes += len(changes)
        self.size += len(changes)

    def close_block(self) -> None:
        if self._waiting:
            self._blocks.append(_Block(b"[%b]" % b",".join(self._waiting), self._opening))
            self._starts.append(self._starts[-1] + len(self._waiting))
            self._waiting, self._waiting_bytes = [], 0

    def state(self, moment: int) -> ProgramState:
        with self._seeking:  # The player reads while the search for an edit does.
            last = bisect_right(self._starts, moment) - 1
            opening = self._blocks[last].opening
            rungs = _FEWER_RUNGS if self._has_large_state(last) else _RUNGS
            wanted = {last - (last - opening) % rung for rung in rungs}
            self._go_near(moment, opening)
            self._checkpoints = {n: s for n, s in self._checkpoints.items() if n in wanted}
            while self._moment < moment:
                number = bisect_right(self._starts, self._moment + 1) - 1
                start = self._starts[number]
                for changes in self._block(number)[self._moment + 1 - start : moment + 1 - start]:
                    self._state.apply(changes)
                    self._moment += 1
                    if self._moment == start and number in wanted:
                        self._checkpoints[number] = self._state.copy()
            return self._state.copy()

    def changes(self, moments: range) -> Iterator[dict[str, list[Any]]]:
        """Those of each moment in turn. They are shared, and must be left as they are."""
        moment = moments.start
        while moment < moments.stop:
            number = bisect_right(self._starts, moment) - 1
            start = self._starts[number]
            with self._seeking:
                block = self._block(number)
            yield from block[moment - start : moments.stop - start]
            moment = start + len(block)

    def states(self) -> Iterator[ProgramState]:
        """Each moment's in turn. Each is valid only until the next is asked for."""
        for number, block in enumerate(self._blocks):
            if number == block.opening:
                state = ProgramState(self._literals)
            for changes in self._decode(number):
                state.apply(changes)
                yield state

    def _go_near(self, moment: int, opening: int) -> None:
        """To the latest state at hand in its chunk that is not past it, or else to the start."""
        start = self._starts[opening]
        at_hand = (n for n in self._checkpoints if start <= self._starts[n] <= moment)
        nearest = max(at_hand, default=None)
        since = start if nearest is None else self._starts[nearest]
        if since <= self._moment <= moment:
            return
        if nearest is None:
            self._state, self._moment = ProgramState(self._literals), start - 1
        else:
            self._state, self._moment = self._checkpoints[nearest].copy(), since

    def _block(self, number: int) -> list[Any]:
        """Decoded. Those that were decoded last are kept, as far as they fit."""
        if number in self._decoded:
            return self._decoded[number]
        block = self._decoded[number] = self._decode(number)
        self._decoded_bytes += len(self._blocks[number].text)
        while self._decoded_bytes > _MOST_DECODED_BYTES:
            oldest = next(iter(self._decoded))
            del self._decoded[oldest]
            self._decoded_bytes -= len(self._blocks[oldest].text)
        return block

    def _decode(self, number: int) -> list[Any]:
        return list(decoded(self._blocks[number].text, self._has_large_state(number)))

    def _has_large_state(self, number: int) -> bool:
        return len(self._blocks[self._blocks[number].opening].text) > _LARGE_STATE_BYTES
