"""How a row of values looks. A step leaves most rows as they were, so this is remembered."""

import pickle
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

from gridviz.trace.state import Plain

Look = Callable[[Plain], str]
T = TypeVar("T")


class LazyRows(Sequence[T], Generic[T]):
    """Made on demand, since only a window of a large grid is ever drawn."""

    def __init__(self, count: int, make: Callable[[int], T]) -> None:
        self._count, self._make = count, cache(make)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return self._make(range(self._count)[index])


def looks(look: Look, values: Sequence[Plain]) -> tuple[str, ...]:
    # As a key, a pickle can hold lists, and tells 1 from True and from 1.0.
    return _looks(look, pickle.dumps(values))


@lru_cache(maxsize=2048)
def _looks(look: Look, pickled: bytes) -> tuple[str, ...]:
    values = pickle.loads(pickled)
    try:
        return tuple(map(_remembering(look), values))
    except TypeError:  # It holds lists.
        return tuple(map(look, values))


@lru_cache(maxsize=16)
def _remembering(look: Look) -> Look:
    """The same look, cached: on a vast grid a step may change every row, but few values."""
    return lru_cache(maxsize=8192, typed=True)(look)
