"""How a row of values looks. A step leaves most rows as they were, so this is remembered."""

import pickle
from collections.abc import Callable, Sequence
from functools import lru_cache

from gridviz.record.state import Plain

Look = Callable[[Plain], str]


def looks(look: Look, values: Sequence[Plain]) -> tuple[str, ...]:
    # As a key, a pickle can hold lists, and tells 1 from True and from 1.0.
    return _looks(look, pickle.dumps(values))


@lru_cache(maxsize=2048)
def _looks(look: Look, pickled: bytes) -> tuple[str, ...]:
    return tuple(map(look, pickle.loads(pickled)))
