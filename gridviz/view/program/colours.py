"""How a grid's values look: by kind where there are few, and by size where there are many."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set

from gridviz.core.language import printable, say
from gridviz.core.scene import HEAT, KINDS, Key, Label, Swatch
from gridviz.trace.grids import HeldGrid, is_unset
from gridviz.trace.state import Plain

WIDEST = 7
_MOST_NUMBERS_BY_KIND = 6
_FEWEST_DISTANCES = 4
_SAMPLED_SIDE = 60
_MEMBERS = "o+x%=v^s"
_EMPTY: tuple[Plain, ...] = (None, 0, "", "0", ".", " ", "\n", "\0", (), [], {})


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


def sampled(grid: HeldGrid) -> list[Plain]:
    """Values from all over it."""
    rows = grid.rows[:: 1 + len(grid.rows) // _SAMPLED_SIDE]
    return [value for row in rows for value in row[:: 1 + len(row) // _SAMPLED_SIDE]]


class Palette:
    """Learned from a sample of each of a grid's states. Any other value still gets a colour.

    A cell that holds nothing is left empty. That is 0, unless the grid is cleared to -1 or to a
    huge number.
    """

    is_set = False

    def __init__(self, samples: Iterable[Sequence[Plain]] = (), is_fixed: bool = False) -> None:
        self.is_fixed = is_fixed
        """Whether the grid never changes."""
        samples = list(samples)
        counts = [Counter(map(_key, sample)) for sample in samples if sample]
        self.values = {key for each in counts for key in each}
        numbers = sorted(key for key in self.values if isinstance(key, int | float) and key == key)
        fillers = [key for each in counts for key in each if 2 * each[key] > each.total()]
        ends = (n for n in numbers[:1] + numbers[-1:] if n and is_unset(n) and n in fillers)
        self._unreached = (
            None if is_fixed and len(numbers) < _FEWEST_DISTANCES else next(ends, None)
        )
        negatives = [n for n in numbers if n < 0 and not self._is_blank(n)]
        self._marker = negatives[0] if len(negatives) == 1 else None
        """The only number below 0, which stands for a thing and is no amount."""
        sizes = [n for n in numbers if n != self._marker and not self._is_blank(n)]
        spreads = not is_fixed and any(map(self._is_blank, fillers))
        is_many = len(sizes) >= (_FEWEST_DISTANCES if spreads else _MOST_NUMBERS_BY_KIND + 1)
        self._sizes = sizes if is_many else []
        kinds = [key for key in self.values if not (self._is_blank(key) or self._is_sized(key))]
        self._kinds = {key: KINDS[i % len(KINDS)] for i, key in enumerate(sorted(kinds, key=str))}
        unlike = {v if type(v) in (int, str) else repr(v): v for each in samples for v in each}
        self.width = max([1, *(len(self.label(value)) for value in unlike.values())])
        """Of the widest label."""
        self._has_zeros = any(v == 0 and type(v) is int for v in unlike.values())

    def label(self, value: Plain) -> str:
        return "" if self._is_blank(_key(value)) else label(value)

    def ground(self, value: Plain) -> str:
        key = _key(value)
        if self._is_blank(key):
            return "floor"
        if self._is_sized(key):
            # By rank, so that one outlier does not wash out the rest.
            return HEAT[
                min(len(HEAT) - 1, bisect_left(self._sizes, key) * len(HEAT) // len(self._sizes))
            ]
        return self._kinds.setdefault(key, KINDS[len(self._kinds) % len(KINDS)])

    def keys(self, name: str, walls: Set[Plain] = frozenset()) -> Iterator[Key]:
        """For what the labels do not say themselves. The values in `walls` are drawn as bricks."""
        if self._sizes:
            yield Key(say("small to large"), tuple(map(Swatch, HEAT)))
            if self._marker is not None and self._marker not in walls:
                text = label(self._marker)
                yield Key(f"{name} = {text}", (Swatch(self.ground(self._marker), Label(text)),))
        blank = self._unreached or 0
        if (self._unreached or self._has_zeros) and blank not in walls:
            yield Key(f"{name} = {label(blank)}", (Swatch("floor"),))

    def _is_blank(self, key: Plain) -> bool:
        if self._unreached and type(key) in (int, float):
            return bool(key == self._unreached)
        return key in _EMPTY

    def _is_sized(self, key: Plain) -> bool:
        return bool(self._sizes) and isinstance(key, int | float) and key == key != self._marker


class Members(Palette):
    """For a set of cells. Each of the sets on a board has a look of its own, by its `number`."""

    is_set = True

    def __init__(self, number: int, is_fixed: bool) -> None:
        super().__init__((), is_fixed)
        self._ground, self._text = KINDS[number % len(KINDS)], _MEMBERS[number % len(_MEMBERS)]

    def label(self, value: Plain) -> str:
        return self._text if value else ""

    def ground(self, value: Plain) -> str:
        return self._ground if value else "floor"

    def keys(self, name: str, walls: Set[Plain] = frozenset()) -> Iterator[Key]:
        yield Key(name, (Swatch(self._ground, Label(self._text)),))


class _Unmarked(Palette):
    """For a board that is only the room in which records stand."""

    def label(self, value: Plain) -> str:
        return ""


UNMARKED = _Unmarked()


def _key(value: Plain) -> Plain:
    """A pile or a record goes by how much is in it."""
    if isinstance(value, list | dict):
        parts = value.values() if isinstance(value, dict) else value
        return sum(part not in _EMPTY for part in parts) or (len(value) == 1)
    return value
