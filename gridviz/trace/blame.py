"""Which line is at fault.

A step is taken as the set of its jumps from line to line. A jump is suspect as far as wrong steps
take it and right ones do not (Ochiai's measure).
"""

import ast
import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise
from math import sqrt

from gridviz.trace.clocks import loop_entries
from gridviz.trace.recording import Recording

Jump = tuple[int, int]

_LOOP, _TEST = re.compile(r"(while|for)\b"), re.compile(r"(if|elif)\b")
_BRANCH = re.compile(f"{_LOOP.pattern}|{_TEST.pattern}")
_COMPARISON = re.compile(r"[<>]|[=!]=(?! *(True|False))| in ")
_EXIT = re.compile(r"(break|return|raise|print|exit|quit|sys\.)|\w+ *= *-?\w+ *(#|$)|$")
_TAIL = 1000
_CLEARLY = 1.4


def jumps(recording: Recording, start: int, stop: int) -> list[Jump]:
    """The end of the run is line 0."""
    return list(pairwise([*recording.lines[start : stop + 1], 0][: stop - start + 1]))


class Spectrum:
    def __init__(self, source: str) -> None:
        self.source = source
        self.right: Counter[Jump] = Counter()
        self.wrong: Counter[Jump] = Counter()
        self.right_lines: Counter[int] = Counter()
        self.wrong_lines: Counter[int] = Counter()

    def add(self, step: Sequence[Jump], is_right: bool) -> None:
        (self.right if is_right else self.wrong).update(set(step))
        (self.right_lines if is_right else self.wrong_lines).update({abs(a) for a, _ in step})

    def of_line(self, line: int) -> float:
        return _suspicion(self.wrong_lines[line], self.right_lines[line])

    def of_jump(self, jump: Jump) -> float:
        return _suspicion(self.wrong[jump], self.right[jump])

    def wrong_write(self, step: Sequence[Jump], writes: Sequence[int]) -> int:
        """The most suspect of the writes, unless a line that fed it is clearly more so."""
        write = max(reversed(writes), key=self.of_line)
        lines = [abs(line) for line, _ in step]
        before = lines[: len(lines) - lines[::-1].index(write)] if write in lines else []
        read = _names(self.source, write, ast.Load)
        feeding = [line for line in before if _changed_names(self.source, line) & read]
        feeder = max(reversed(feeding), key=self.of_line, default=write)
        # Reworking the value in a branch of its own, as `group.sort()` does, is suspect as it is.
        reworks = _changed_names(self.source, feeder) & _names(self.source, feeder, ast.Load) & read
        margin = 1 if reworks else _CLEARLY
        return feeder if self.of_line(feeder) > margin * self.of_line(write) else write

    def omission(self, step: Sequence[Jump], usual_writers: Sequence[int]) -> int | None:
        """Where a write was missed: the most suspect branch, or else the usual writer."""
        branches = [jump for jump in step if _BRANCH.match(_text(self.source, abs(jump[0])))]
        best = max(branches or step, key=self.of_jump, default=None)
        if best and self.of_jump(best) > _CLEARLY * min(map(self.of_jump, step)):
            return abs(best[0])
        return usual_writers[0] if usual_writers else best and abs(best[0])


def exit_test(last_step: Sequence[Jump], beaten: Container[Jump], source: str) -> int | None:
    """The line that decided to end the game: where a run turns off the beaten track."""

    def is_exit(jump: Jump) -> bool:
        origin, target = (_text(source, abs(line)) for line in jump)
        return bool(_LOOP.match(origin) or (_TEST.match(origin) and _EXIT.match(target)))

    novel = [index for index, jump in enumerate(last_step) if jump not in beaten and jump[1] >= 0]
    for index in ([index for index in novel if is_exit(last_step[index])] or novel)[:1]:
        origin = last_step[index][0]
        # What decides `if move(piece):` is the comparison that `move` returns.
        returned = abs(last_step[index - 1][0]) if origin < 0 and index else 0
        compares = _COMPARISON.search(_text(source, abs(origin)))
        return returned if _returns_a_test(source, returned) and not compares else abs(origin)
    return None


def endless_loop(recording: Recording, source: str) -> int | None:
    """The outermost `while` that is still going round."""
    tail = recording.lines[-_TAIL:]
    loops = loop_entries(source, (ast.While,))
    going = (line for entry, line in loops.items() if tail.count(entry) > 1)
    return next(going, abs(tail[-1]) if tail else None)


def first_line(source: str, pattern: str | None) -> int | None:
    lines = enumerate(source.split("\n"), 1) if pattern else ()
    return next((n for n, text in lines if re.search(str(pattern), text.partition("#")[0])), None)


def _suspicion(wrong: int, right: int) -> float:
    return wrong / sqrt(wrong + right) if wrong else 0


def _text(source: str, line: int) -> str:
    return "".join(source.split("\n")[line - 1 : line]).strip()


def _nodes(source: str, line: int) -> Iterable[ast.AST]:
    """Those of a line that is a whole statement."""
    try:
        return list(ast.walk(ast.parse(_text(source, line))))
    except (SyntaxError, ValueError):
        return ()


def _names(source: str, line: int, context: type) -> set[str]:
    nodes = _nodes(source, line)
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def _changed_names(source: str, line: int) -> set[str]:
    """Those that are assigned, or that have a method called on them."""
    calls = [n.func for n in _nodes(source, line) if isinstance(n, ast.Call)]
    owners = [call.value for call in calls if isinstance(call, ast.Attribute)]
    return _names(source, line, ast.Store) | {o.id for o in owners if isinstance(o, ast.Name)}


def _returns_a_test(source: str, line: int) -> bool:
    kinds = {type(node) for node in _nodes(source, line)}
    return ast.Return in kinds and ast.Compare in kinds
