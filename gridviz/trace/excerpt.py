"""A variable in the program's own terms, cut down to what matters."""

from collections.abc import Iterator

from gridviz.core.values import Value, is_box, show

_ROOM = (60, 12)
"""The characters in which a whole variable, and then one of its entries, is shown unopened."""
_MOST_ENTRIES = 4


def excerpt(name: str, before: Value, after: Value) -> str:
    """The whole value if it is short, or else the entries that have just changed."""
    entries = list(_changes(name, before, after, 0))
    if not 0 < len(entries) <= _MOST_ENTRIES:
        entries = [(name, after)]
    return "; ".join(f"{path} = {show(value)}" for path, value in entries)


def _changes(path: str, before: Value, after: Value, depth: int) -> Iterator[tuple[str, Value]]:
    is_table = is_box(after) and after.kind in ("list", "dict") and depth < len(_ROOM)
    if is_table and is_box(before) and is_box(after) and len(str(after)) > _ROOM[depth]:
        old = {show(key): value for key, value in before.indexed()}
        for key, value in after.indexed():
            if old.get(show(key)) != value:
                yield from _changes(f"{path}[{show(key)}]", old.get(show(key)), value, depth + 1)
    else:
        yield path, after
