"""Runs a Python solution, and records its lines and every change to its variables in `trace`.

    gridviz_tracer.py COPY PATH REQUEST

REQUEST is JSON: stop after `events` lines, `seconds`, or `ticks` visits to the `clock` lines. If
there is a `watch` list then, once the start is over, follow only those variables, and only on the
clock's lines or inside the `window` of time.
"""

from __future__ import annotations

import dis
import enum
import io
import json
import os
import pickle
import sys
import threading
import time
from collections import deque
from types import CodeType, FrameType, SimpleNamespace
from typing import Any, Iterator

import gridviz_host  # type: ignore[import-not-found]

_LEAVES = frozenset({int, bool, str, float, type(None)})
_SEQUENCES = (list, tuple, deque, bytearray)
_DEEPEST, _LONGEST, _MOST_BYTES, _MOST_ITEMS = 7, 20_000, 400_000, 3_000_000
_SHORT_ROW, _START_EVENTS = 20, 1500
_TOO_LARGE = b"too large"
_MUTATING = ("CALL", "STORE_SUBSCR", "STORE_ATTR", "STORE_SLICE", "DELETE", "INPLACE", "BINARY_OP")


def _is_record(value: Any) -> bool:
    """An instance of one of the solution's own classes, or such a class."""
    kind = value if isinstance(value, type) else type(value)
    own = kind.__module__ == "__main__" or kind is SimpleNamespace
    return own and not issubclass(kind, (*_SEQUENCES, dict, set, enum.Enum))


def _fields(record: Any) -> dict[str, Any]:
    names = getattr(record, "__dict__", None) or getattr(record, "__slots__", ())
    pairs = ((name, getattr(record, name, None)) for name in names if not name.startswith("__"))
    return {name: value for name, value in pairs if not callable(value)}


class _Pickler(pickle.Pickler):
    dispatch_table = {deque: lambda items: (list, (), None, iter(items))}  # noqa: RUF012


def _print(value: Any) -> bytes | None:
    """Bytes that change when the value does, if there is a quick way to get some."""
    buffer = io.BytesIO()
    try:
        _Pickler(buffer, 4).dump(value)
    except Exception:
        return None
    return buffer.getvalue() if buffer.tell() < _MOST_BYTES else _TOO_LARGE


class Freezer:
    """Turns a value into a leaf, or into `(index,)` of a row in a table that has no repeats."""

    def __init__(self) -> None:
        self.table: dict[tuple[Any, ...], tuple[int]] = {}
        self.items = 0
        self.met_record = False
        self._serials: dict[int, tuple[int, Any]] = {}
        self._rows: dict[int, tuple[Any, Any]] = {}
        self._counts: dict[type, int] = {}

    def freeze(self, value: Any, depth: int = 0) -> Any:
        kind = type(value)
        if kind in _LEAVES:
            return value
        if depth > _DEEPEST:
            return None
        if kind is list and len(value) > _SHORT_ROW:
            return self._long_row(value, depth)
        if isinstance(value, _SEQUENCES):
            return self._row(kind.__name__, value, depth)
        if isinstance(value, dict):
            return self._row("dict", value.values(), depth, self._all(value, depth))
        if isinstance(value, (set, frozenset)):
            return self._row("set", value, depth)
        if isinstance(value, enum.Enum):
            return value.name
        if kind is complex:
            return self._row("tuple", (int(value.real), int(value.imag)), depth)
        if _is_record(value):
            return self._record(value, depth)
        if kind.__module__ in ("numpy", "array"):
            return self.freeze(value.tolist(), depth)
        return self.freeze(value.queue, depth) if kind.__module__ == "queue" else None

    def chain(self, record: Any, link: str, depth: int = 0) -> Any:
        """A linked list as a sequence, from this record on."""
        nodes: dict[int, Any] = {}
        kind = type(record)
        while type(record) is kind and id(record) not in nodes:
            nodes[id(record)] = self._record(record, depth + 1, linked=False)
            record = getattr(record, link, None)
        return self._intern("chain", tuple(nodes.values()), None, None)

    def serial(self, record: Any) -> int:
        """Numbers each class's instances as they are first seen. They are kept, so ids last."""
        if id(record) not in self._serials:
            self._counts[type(record)] = count = self._counts.get(type(record), 0) + 1
            self._serials[id(record)] = count - 1, record
        return self._serials[id(record)][0]

    def _record(self, record: Any, depth: int, linked: bool = True) -> Any:
        self.met_record = True
        serial, fields, items = self.serial(record), _fields(record), []
        for name, value in fields.items():
            if value is None or type(value) is type(record):
                items.append(self.chain(record, name, depth) if linked else None)
            else:
                items.append(self.freeze(value, depth + 1))
        return self._intern(type(record).__name__, tuple(items), tuple(fields), serial)

    def _long_row(self, values: list[Any], depth: int) -> Any:
        """Most rows of a large board are as they were, and comparing is quicker than freezing."""
        copy, frozen = self._rows.get(id(values), (None, None))
        if not copy or type(values[0]) not in _LEAVES or copy != values:
            frozen = self._row("list", values, depth)
            if _LEAVES.issuperset(map(type, values)):
                self._rows[id(values)] = values[:], frozen
        return frozen

    def _row(self, kind: str, values: Any, depth: int, keys: Any = None) -> Any:
        if len(values) > _LONGEST:
            return None
        return self._intern(kind, self._all(values, depth), keys, None)

    def _all(self, values: Any, depth: int) -> tuple[Any, ...]:
        items = tuple(values)
        if _LEAVES.issuperset(map(type, items)):
            return items
        return tuple([self.freeze(item, depth + 1) for item in items])

    def _intern(self, *row: Any) -> tuple[int]:
        if row not in self.table:
            self.table[row] = (len(self.table),)
            self.items += len(row[1])
        return self.table[row]


class Tracer:
    def __init__(self, code: CodeType, request: dict[str, Any]) -> None:
        self.path = code.co_filename
        self.request = request
        self.file = os.path.abspath("trace")
        self.deadline = time.monotonic() + request["seconds"]
        self.budget, self.ticks = request["events"], request["ticks"]
        self.clock = set(request["clock"])
        self.watch: set[str] | None = None
        self.window = range(*request["window"])
        self.mutating = set(_mutating_lines(code))
        self.freezer = Freezer()
        self.lines: list[int] = []
        """A line as it starts; or, negated, as it goes on after a call."""
        self.printed = -1
        self.roots: dict[str, Any] = {}
        """The latest value of each `function:name`, even after the function has returned."""
        self.seen: dict[str, Any] = {}
        self.just_seen: dict[int, Any] = {}
        self.histories: dict[str, list[Any]] = {}
        """For each variable, by turns, when a new value was first seen, and the value."""

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        name = frame.f_code.co_name
        ours = frame.f_code.co_filename == self.path and (name[0] != "<" or name == "<module>")
        return self.on_line if ours else None

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self.budget -= 1
            self.ticks -= frame.f_lineno in self.clock
            if not self.lines or self.lines[-1] != frame.f_lineno:
                if self.is_alert() or frame.f_lineno in self.clock:
                    self.look(frame)
                self.lines.append(frame.f_lineno)
            spent = min(self.budget, self.ticks) < 0 or self.freezer.items > _MOST_ITEMS
            if spent or time.monotonic() > self.deadline:
                self.save(complete=False)
                os._exit(0)
        elif event == "return":
            if self.is_alert():
                self.look(frame)
            caller = frame.f_back
            if caller and caller.f_code.co_filename == self.path:
                self.lines.append(-caller.f_lineno)
        return self.on_line

    def is_alert(self) -> bool:
        return self.watch is None or len(self.lines) in self.window

    def look(self, frame: FrameType) -> None:
        """Note what has changed. Our own calls must not bring a deep recursion to its limit."""
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + 100)
        self._look(frame)
        sys.setrecursionlimit(limit)

    def _look(self, frame: FrameType) -> None:
        if self.watch is None and self.request["watch"] and len(self.lines) > _START_EVENTS:
            self.watch = {name.partition(".")[0] for name in self.request["watch"]}
            self.roots = {name: value for name, value in self.roots.items() if name in self.watch}
        self._find_roots(frame)
        self.just_seen.clear()
        stirred = self.watch is not None or not self.lines or abs(self.lines[-1]) in self.mutating
        for name, value in self.roots.items():
            self._look_at(name, value, stirred, 0)

    def _find_roots(self, frame: FrameType) -> None:
        scope = frame.f_code.co_name
        if self.watch is not None:
            for key in self.watch:
                owner, _, name = key.partition(":")
                space = frame.f_locals if owner == scope else {} if owner else frame.f_globals
                if name in space:
                    self.roots[key] = space[name]
            return
        spaces = {"": frame.f_globals, scope: {} if scope == "<module>" else frame.f_locals}
        for owner, space in spaces.items():
            for name, value in space.items():
                is_data = not callable(value) or (isinstance(value, type) and _is_record(value))
                if is_data and not name.startswith("__") and type(value) is not type(sys):
                    self.roots[f"{owner}:{name}"] = value

    def _look_at(self, name: str, value: Any, stirred: bool, depth: int) -> None:
        if type(value) in _LEAVES:
            self._note(name, value)
        elif _is_record(value):
            self.freezer.serial(value)
            for field, inner in _fields(value).items() if depth < 3 else ():
                if inner is None or type(inner) is type(value):
                    self._note(f"{name}.{field}", self.freezer.chain(value, field))
                else:
                    self._look_at(f"{name}.{field}", inner, stirred, depth + 1)
        else:
            self._look_into(name, value, stirred)

    def _look_into(self, name: str, value: Any, stirred: bool) -> None:
        """Pickling is much quicker than freezing, but cannot tell two equal records apart."""
        before, old_print = self.seen.get(name, (None, None))
        if before is value and (not stirred or old_print == _TOO_LARGE):
            return
        if id(value) in self.just_seen:  # Under another name.
            new_print, frozen = self.just_seen[id(value)]
        else:
            new_print = None if self.watch or (before is value and not old_print) else _print(value)
            if new_print and new_print in (old_print, _TOO_LARGE):
                frozen = self.histories[name][-1] if new_print == old_print else None
            else:
                self.freezer.met_record = False
                frozen = self.freezer.freeze(value)
                new_print = None if self.freezer.met_record else new_print
            self.just_seen[id(value)] = new_print, frozen
        self._note(name, frozen)
        self.seen[name] = value, new_print

    def _note(self, name: str, frozen: Any) -> None:
        history = self.histories.setdefault(name, [])
        if not history or history[-1] != frozen:
            history += (len(self.lines), frozen)

    def save(self, complete: bool) -> None:
        sys.settrace(None)
        record = {
            "complete": complete,
            "printed": self.printed,
            "lines": self.lines,
            "table": list(self.freezer.table),
            "variables": self.histories,
        }
        with open(self.file, "w", encoding="utf-8") as file:
            file.write(json.dumps(record))


class Output:
    """Stands in for standard output, to learn which line prints last."""

    def __init__(self, tracer: Tracer) -> None:
        self._tracer, self._stream = tracer, sys.stdout

    def write(self, text: str) -> int:
        if text.strip():
            self._tracer.printed = len(self._tracer.lines)
            if not self._tracer.is_alert():
                self._tracer.look(sys._getframe(1))
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _mutating_lines(code: CodeType) -> Iterator[int]:
    """The lines that could change a value in place."""
    starts, line = dict(dis.findlinestarts(code)), 0
    for instruction in dis.get_instructions(code):
        line = starts.get(instruction.offset) or line
        plain_arithmetic = instruction.opname == "BINARY_OP" and "=" not in instruction.argrepr
        if instruction.opname.startswith(_MUTATING) and not plain_arithmetic:
            yield line
        elif isinstance(instruction.argval, CodeType):
            yield from _mutating_lines(instruction.argval)


def main(copy: str, path: str, request: str) -> int:
    sys.dont_write_bytecode = True
    code = gridviz_host.load(copy, path)
    tracer = Tracer(code, json.loads(request))
    sys.stdout = Output(tracer)
    threading.settrace(tracer.on_call)
    sys.settrace(tracer.on_call)
    status: int = gridviz_host.run(code)
    tracer.save(complete=True)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
