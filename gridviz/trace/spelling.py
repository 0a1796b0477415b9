"""A recorded value as text."""

from collections.abc import Mapping
from itertools import islice

from gridviz.core.language import printable
from gridviz.trace.state import Complex, Opaque, ProgramState, RawValue

_MOST_ITEMS = 12
_BRACKETS = {"list": ("[", "]"), "deque": ("[", "]"), "set": ("{", "}"), "dict": ("{", "}")}


def spelled(state: ProgramState, value: RawValue, depth: int = 2) -> str:
    """Much as the program would print it, but never long."""
    box, items = state.box(value), state.items(value)
    if type(value) is Opaque:
        return f"<{value.kind}>"
    if items is None or isinstance(value, str | Complex):
        if isinstance(value, int) and value.bit_length() > 1000:
            return "<int>"
        return printable(state.literals.repr(value[:80] if isinstance(value, str) else value))
    left, right = _BRACKETS.get(box.kind if box else "", ("(", ")"))
    if not depth:
        return f"{left}{'...' if items else ''}{right}"
    if not isinstance(items, Mapping):
        parts = [spelled(state, item, depth - 1) for item in items[:_MOST_ITEMS]]
    elif box and box.kind == "set":
        parts = [printable(repr(key)) for key in islice(items, _MOST_ITEMS)]
    else:
        form = "{!r}: {}" if box and box.kind == "dict" else "{}={}"
        pairs = islice(items.items(), _MOST_ITEMS)
        parts = [
            printable(form.format(key, spelled(state, item, depth - 1))) for key, item in pairs
        ]
    if parts and all(part[1:-1] == "..." and part[0] in "([{" for part in parts):
        return f"{left}...{right}"
    return left + ", ".join(parts + ["..."] * (len(items) > _MOST_ITEMS)) + right
