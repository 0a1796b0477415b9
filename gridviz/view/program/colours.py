"""How a grid's values look: by kind where there are few, and by size where there are many."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from gridviz.core.language import printable
from gridviz.core.scene import HEAT, KINDS
from gridviz.trace.state import Plain

WIDEST = 7
_MOST_NUMBERS_BY_KIND = 6
_EMPTY: tuple[Plain, ...] = (None, 0, "", "0", ".", " ", "\n", (), [], {})


def label(value: Plain) -> str:
    """A cell's value in a few narrow characters."""
    text = _spelled(value)
    if len(text) <= WIDEST:
        return text
    if isinstance(value, float) and abs(value) < 1e5 and "e" not in text:
        return text[: WIDEST - 1].rstrip(".") + "~"
    if isinstance(value, int | float):
        return (
            f"{value:.1e}".replace("e+0", "e").replace("e+", "e") if abs(value) < 1e300 else "huge"
        )
    return f"x{len(value)}" if isinstance(value, list) else text[: WIDEST - 1] + "~"


def _spelled(value: Plain) -> str:
    if value is None or value is False or value is True:
        return "T" if value else "."
    if isinstance(value, float):
        return repr(value)
    if isinstance(value, int):
        return str(value) if value.bit_length() < 1000 else "9" * 9
    if isinstance(value, str):
        return printable(value.rstrip("\r\n"))
    if isinstance(value, dict):
        value = list(value.values())
    joiner = " " if any(isinstance(part, list | dict) for part in value) else ","
    return joiner.join(map(_spelled, value)) or "."


class Palette:
    """Learned from a sample of values. Any other value still gets a colour."""

    def __init__(self, values: Iterable[Plain]) -> None:
        counts = Counter(map(_key, values))
        numbers = sorted(key for key in counts if isinstance(key, int | float) and key == key)
        # A huge number or -1 that fills much of a grid stands for "not reached".
        ends = [n for n in numbers[:1] + numbers[-1:] if n == -1 or abs(n) >= 1e6]
        self._blank = {n for n in ends if counts[n] > counts.total() / 10 and len(numbers) > 3}
        numbers = [n for n in numbers if n and n not in self._blank]
        self._sizes = [n for n in numbers if n > 0] if len(numbers) > _MOST_NUMBERS_BY_KIND else []
        kinds = [key for key in counts if key not in _EMPTY and key not in self._blank]
        kinds = [key for key in kinds if not self._is_sized(key)]
        self._kinds = {key: KINDS[i % len(KINDS)] for i, key in enumerate(sorted(kinds, key=str))}

    def ground(self, value: Plain) -> str:
        key = _key(value)
        if key in _EMPTY or key in self._blank:
            return "floor"
        if self._is_sized(key):
            # By rank, so that one outlier does not wash out the rest.
            return HEAT[
                min(len(HEAT) - 1, bisect_left(self._sizes, key) * len(HEAT) // len(self._sizes))
            ]
        return self._kinds.setdefault(key, KINDS[len(self._kinds) % len(KINDS)])

    def _is_sized(self, key: Plain) -> bool:
        return bool(self._sizes) and isinstance(key, int | float) and key > 0


def _key(value: Plain) -> Plain:
    """A pile or a record goes by how much is in it."""
    if isinstance(value, list | dict):
        return sum(part not in _EMPTY for part in value) or (len(value) == 1)
    return value
