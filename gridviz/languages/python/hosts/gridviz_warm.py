"""Runs a Python solution again and again in one interpreter, which is quicker than a fork.

    gridviz_warm.py COPY PATH

For each line of arguments that it reads, it runs the solution on the files stdin, stdout and
stderr, and replies with the exit status. Where an interpreter of the solution's own might have done
otherwise, or the next run would not start afresh, it ends without a reply.
"""

from __future__ import annotations

import gc
import marshal
import os
import sys
import threading
from types import CodeType

TYPE_CHECKING = False  # `typing` takes longer to import than a small case to run.
if TYPE_CHECKING:
    from typing import Any

    from gridviz.languages.python.hosts import gridviz_host as host
else:
    import gridviz_host as host

_STATELESS = frozenset(
    "__future__ abc array bisect cmath codecs collections contextlib copy copyreg dataclasses "
    "datetime encodings enum fractions functools heapq io itertools json keyword math numbers "
    "operator pathlib pprint queue random re statistics string struct textwrap time traceback "
    "types typing".split()
)
"""Modules that keep nothing from run to run but what `CleanState` puts back."""
_ALWAYS_CHANGED = frozenset(("builtins", "sys", "io", "threading"))
"""By the host itself."""
_BY_ANY_NAME = frozenset(
    "__import__ importlib modules exec eval getattr setattr vars __dict__ __globals__".split()
)
"""With these a solution can get at a module that it does not name."""
_SETTINGS = [
    (getattr(module, getter), getattr(module, setter))
    for module, getter, setter in (
        (sys, "getrecursionlimit", "setrecursionlimit"),
        (sys, "get_int_max_str_digits", "set_int_max_str_digits"),
        (sys, "getswitchinterval", "setswitchinterval"),
        (threading, "stack_size", "stack_size"),
    )
    if hasattr(module, getter)
]


class CleanState:
    """The interpreter as it is now: these modules, what they offer, and its settings."""

    def __init__(self, modules: list[Any]) -> None:
        owners = {id(module): module for module in modules}
        for module in list(owners.values()):
            public = (v for name, v in getattr(module, "__dict__", {}).items() if name[:1] != "_")
            owners.update((id(value), value) for value in public)
        self._owners = [owner for owner in owners.values() if _contents(owner) is not None]
        self._live = [_contents(owner) for owner in self._owners]
        self._saved = [contents.copy() for contents in self._live]
        self._settings = [(put, get()) for get, put in _SETTINGS]
        self._random = owners.get(id(sys.modules.get("random", self)))

    def restore(self) -> None:
        # Even `len` may be the solution's by now, so the built-in names are put back first.
        _BUILTINS.update(_REAL_BUILTINS)
        for put, value in self._settings:
            put(value)
        for owner, live, saved in zip(self._owners, self._live, self._saved):
            if live != saved:
                _put_back(owner, live, saved)
        gc.enable()
        if self._random:
            self._random.seed()


_BUILTINS = vars(sys.modules["builtins"])
_REAL_BUILTINS = _BUILTINS.copy()


def _contents(owner: object) -> Any:
    """What a solution can change of it, if anything."""
    if isinstance(owner, type):
        is_built_in = not owner.__flags__ & 1 << 9
        return None if is_built_in else vars(owner)
    return owner if isinstance(owner, (list, dict, set)) else getattr(owner, "__dict__", None)


def _put_back(owner: object, live: Any, saved: Any) -> None:
    if isinstance(owner, type):
        for name in live.keys() - saved.keys():
            delattr(owner, name)
        for name, value in saved.items():
            if name not in live or live[name] is not value:
                setattr(owner, name, value)
    elif isinstance(live, list):
        live[:] = saved
    elif isinstance(live, set):
        live ^= live ^ saved
    else:
        live.update(saved)  # It is never empty meanwhile, since we may be using it.
        for name in live.keys() - saved.keys():
            del live[name]


def _within_reach(code: CodeType, home: str) -> list[Any]:
    """The modules that a run can change. Looking through all takes longer than a small case."""
    words = {word.lstrip("_") for name in host.names_in(code) for word in name.split(".")}
    if not _BY_ANY_NAME.isdisjoint(host.names_in(code)) or any(_is_own(w, home) for w in words):
        return list(sys.modules.values())
    words |= _ALWAYS_CHANGED
    return [each for name, each in sys.modules.items() if name.partition(".")[0] in words]


def _surroundings() -> tuple[object, ...]:
    """What cannot be put back, and so must not change."""
    free = os.open(os.devnull, os.O_RDONLY)
    os.close(free)
    hooks = sys.gettrace(), sys.getprofile(), hasattr(gc, "get_threshold") and gc.get_threshold()
    variables = dict(getattr(os.environ, "_data", os.environ))  # Decoding them is slow.
    return os.getpid(), os.getcwd(), variables, threading.active_count(), free, hooks


def _is_stateless(name: str, home: str) -> bool:
    """The solution's own modules are: they are loaded anew for each run."""
    top = name.partition(".")[0]
    return top in _STATELESS or top[:1] == "_" or _is_own(top, home)


def _is_own(module: str, home: str) -> bool:
    path = os.path.join(home, module)
    return bool(module) and (os.path.isdir(path) or os.path.isfile(f"{path}.py"))


def _join_threads() -> None:
    """As the interpreter does on exit, which it can do only once."""
    while others := [t for t in threading.enumerate() if not t.daemon][1:]:
        others[0].join()


def _open_streams(like: list[Any]) -> None:
    host.connect()
    for number, (name, old) in enumerate(zip(("stdin", "stdout", "stderr"), like)):
        stream = open(  # noqa: SIM115
            number,
            "w" if number else "r",
            buffering=1 if old.line_buffering else -1,
            encoding=old.encoding,
            errors=old.errors,
            newline=None if os.name == "nt" else "\n",
            closefd=False,
        )
        vars(sys).update({name: stream, f"__{name}__": stream})


def serve(code: CodeType) -> None:
    requests, replies, nothing = os.dup(0), os.dup(1), os.dup(2)
    for name in host.imports(code):
        if name.partition(".")[0] in _STATELESS:
            __import__(name)
    home, streams = os.path.dirname(code.co_filename), [sys.stdin, sys.stdout, sys.stderr]
    snapshot = CleanState(_within_reach(code, home))
    surroundings, modules = _surroundings(), set(sys.modules)
    getattr(gc, "freeze", gc.collect)()
    while request := os.read(requests, host.REQUEST_BYTES):
        _open_streams(streams)
        host.run_arguments[:] = request.decode().split()
        # A copy, or PyPy would have compiled it by now, and could recurse deeper.
        status = host.run(marshal.loads(marshal.dumps(code)), join_threads=_join_threads)
        printed, loaded = os.stat("stdout").st_size, sys.modules.keys() - modules
        snapshot.restore()
        gc.collect()
        for number in range(3):  # Windows cannot delete a file that is open.
            os.dup2(nothing, number)
        if (
            os.stat("stdout").st_size != printed  # An exit lets go of objects in another order.
            or _surroundings() != surroundings
            or not all(_is_stateless(name, home) for name in loaded)
        ):
            return
        os.write(replies, host.REPLY % status)


if __name__ == "__main__":
    try:
        serve(host.load(*sys.argv[1:]))
    finally:
        os._exit(1)
