"""Immutable collections whose next version shares almost everything with the last.

A replay keeps every frame, so a step must cost what it changes, not what the board holds.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain
from types import MappingProxyType
from typing import Any, Generic, Self, TypeVar, overload

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

_CHUNK = 8


class _TupleLike(Sequence[T]):
    """Indexes, compares and prints as the tuple of its items."""

    __slots__ = ()

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        return tuple(self)[index]

    def __reversed__(self) -> Iterator[T]:
        return reversed(tuple(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | _TupleLike) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Trail(_TupleLike[T]):
    """The latest items of a history, newest first."""

    _links: tuple[Any, ...] = ()  # (newest item, the links before it)
    _length: int = 0

    def push(self, item: T, length: int) -> "Trail[T]":
        """With a new first item, keeping `length` items in all."""
        return Trail((item, self._links), length)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        links = self._links
        for _ in range(self._length):
            item, links = links
            yield item


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Vector(_TupleLike[T]):
    """A fixed number of items, a few of which change at a time."""

    _chunks: tuple[tuple[T, ...], ...]

    @classmethod
    def of(cls, items: Sequence[T]) -> Self:
        return cls(tuple(tuple(items[i : i + _CHUNK]) for i in range(0, len(items), _CHUNK)))

    def replace(self, changes: Mapping[int, T]) -> "Vector[T]":
        chunks = list(self._chunks)
        for index, item in changes.items():
            at, offset = divmod(index, _CHUNK)
            chunks[at] = (*chunks[at][:offset], item, *chunks[at][offset + 1 :])
        return Vector(tuple(chunks))

    def __len__(self) -> int:
        return sum(map(len, self._chunks))

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self._chunks)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Remaining(Set[H], Generic[H]):
    """A set that only ever loses members."""

    _bit_of: Mapping[H, int]
    _bits: int

    @classmethod
    def of(cls, members: Iterable[H]) -> Self:
        bit_of = {member: bit for bit, member in enumerate(dict.fromkeys(members))}
        return cls(MappingProxyType(bit_of), (1 << len(bit_of)) - 1)

    @classmethod
    def _from_iterable(cls, members: Iterable[Any]) -> frozenset[Any]:
        return frozenset(members)

    def without(self, member: H) -> "Remaining[H]":
        return Remaining(self._bit_of, self._bits & ~(1 << self._bit_of[member]))

    def __contains__(self, member: Any) -> bool:
        return member in self._bit_of and bool(self._bits >> self._bit_of[member] & 1)

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __iter__(self) -> Iterator[H]:
        flags = f"{self._bits:b}"[::-1]
        return (member for member, flag in zip(self._bit_of, flags, strict=False) if flag == "1")

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __repr__(self) -> str:
        return repr(frozenset(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return frozenset, (tuple(self),)
