"""A recorded program does what a plain one does, and its recording holds what it prints.

`see('a', a)` in a program prints the value, and is a step at which the recording must agree.
"""

import json
import random
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest

from gridviz.languages.plan import RecordingPlan
from gridviz.processes.program import environment
from gridviz.trace.recorder import record

_PARTS = re.split(r"^#: (.*)\n", Path(__file__).with_name("programs.txt").read_text(), flags=re.M)
PROGRAMS = dict(zip(_PARTS[1::2], _PARTS[2::2], strict=True))
LIMITS = {"seconds": 60, "stall": 20, "moments": 10**6, "items": 10**8}
SEEN = re.compile(r"\bsee\('(\w+)', \w+(?:, ([^;\n]*))?\)(?=;|$)", re.M)
EDITS = """
a.append(N)|a.insert(0, N)|a.insert(N, N)|a.pop()|a.pop(0)|a.pop(N)|a.remove(N)|a[N] = N|a[-1] = N
del a[N]|a += [N, N]|a.reverse()|a.sort()|a[N:N] = [N]|a[N], a[N] = a[N], a[N]|a[N] += N|a = a[:]
q.append(N)|q.appendleft(N)|q.pop()|q.popleft()|q.rotate(N)|q[N] = N|q.extend(a[:2])|ring.append(N)
heappush(h, N)|heappop(h)|s.add((N, N))|s.discard((N, N))|s ^= {(N, N)}|d[N] = N|d.pop(N)|del d[N]
d.setdefault(N, N)|d[N] += N|m[N].append(N)|m[N]|del m[N]|m[N] += [N]|g[N][N] = N|g[N] = a|a = g[N]
g[N] += [N]|g[N] = g[N][::-1]|g.append(g.pop(0))|g[N].append(N)|g[N] = [N, N]|q.append(q.popleft())
s.add((N, N))|s.pop()|s.add(s.pop())|[n for n in s.pop()]|[n for n in g.pop()]|[s.pop() for _ in q]
"""


@cache
def abilities(python):
    script = (
        "import sys, importlib.util as u; print(sys.implementation.name,"
        "'3.10' * (sys.version_info >= (3, 10)), 'numpy' * bool(u.find_spec('numpy')))"
    )
    return subprocess.check_output([python, "-c", script], text=True).split()


def spelled_out(source):
    """Each `see` becomes an assignment, which is a site, and adds no frame to the program."""

    def statement(found):
        printed = f"print('SEEN', {found[1]!r}, dumps({found[2] or found[1]}, default=list))"
        return f"seen = {printed}"

    head, future, rest = source.rpartition("from __future__ import annotations\n")
    return head + future + "from json import dumps\n" + SEEN.sub(statement, rest)


def recorded_values(recording, sites, names):
    """At each `see`, the values of the variables of that name."""
    variables, names = recording.facts.variables, iter(names)
    for site, state in zip(recording.sites, recording.states(), strict=True):
        if site in sites:
            name, scopes = next(names), recording.facts.active_scopes(site)
            named = {v.scope: n for n, v in enumerate(variables) if v.name == name}
            number = next((named[s] for s in scopes if s in named), None)
            value = state.variables[max(named.values()) if number is None else number]
            box = state.box(value)
            plain = json.loads(json.dumps(state.plain(value)))
            yield sorted(plain) if box and box.kind == "set" else plain


def compare(source, program, python, folder):
    (folder / "sibling.py").write_text("def grow(a):\n    a.append(0)\n")
    ready = program(spelled_out(source))
    command = [python, str(ready.solution.path)]
    real = subprocess.run(command, capture_output=True, text=True, env=environment(), check=False)
    seen = [line.split(" ", 2)[1:] for line in real.stdout.splitlines() if line.startswith("SEEN")]
    fine = record(ready, "", RecordingPlan(**LIMITS, is_fine=True), folder)
    assert fine[0], fine[1].error
    facts = fine[0].facts
    marks = {n for n, variable in enumerate(facts.variables) if variable.name == "seen"}
    steps = [n for n, s in enumerate(facts.sites) if s.kind == "write" and marks & {*s.writes}]
    for recording, exit in (fine, record(ready, "", RecordingPlan(**LIMITS, steps=steps), folder)):
        assert exit.output == real.stdout
        ending = recording.ending
        assert ending.is_whole
        assert ending.how == ("crash" if real.returncode else "exit"), real.stderr
        if "RecursionError" in real.stderr:  # Its wording tells which kind of call was the last.
            assert ending.error.startswith("RecursionError")
        elif real.returncode:
            assert ending.error == real.stderr.splitlines()[-1]
            assert ending.line == int(re.findall(r'program.py", line (\d+)', real.stderr)[-1])
        values = list(recorded_values(recording, steps, [name for name, _ in seen]))
        assert values == [json.loads(text) for _, text in seen]
    return real


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(name, program, python, tmp_path):
    if lacking := {"cpython", "3.10", "numpy"}.intersection(name.split()) - {*abilities(python)}:
        pytest.skip(f"needs {lacking.pop()}")
    real = compare(PROGRAMS[name], program, python, tmp_path)
    assert bool(real.returncode) == (name.split()[0] in ("crash", "runaway", "depth")), real.stderr


def test_loops_nested_as_deeply_as_python_allows(program, python, tmp_path):
    loops = "".join(" " * depth + f"for i{depth} in [0]:\n" for depth in range(1, 20))
    source = f"a = [0]\ndef f(n):\n{loops}{' ' * 20}a[0] += n; see('a', a); n and f(n - 1)\nf(2)\n"
    assert compare(source, program, python, tmp_path).stdout.count("SEEN") == 3


@pytest.mark.parametrize(
    ("seed", "opening"), [(0, ""), (1, ""), (2, "push = [].append"), (3, "globals()")]
)
def test_random_edits(seed, opening, program, python, tmp_path):
    chance, edits = random.Random(seed), re.split(r"[|\n]", EDITS.strip())
    lines = [
        "from collections import defaultdict, deque",
        "from heapq import heappop, heappush",
        "a, h, s, d, m, g = [1, 2], [], set(), {}, defaultdict(list), [[0] * 4 for _ in 'abcd']",
        opening,
        "q, ring = deque(), deque(maxlen=2)",
    ]
    for _ in range(20):
        for edit in chance.choices(edits, k=chance.randint(1, 16)):
            edit = re.sub("N", lambda _: str(chance.randrange(4)), edit)
            lines.append(f"try: {edit}\nexcept (LookupError, ValueError): pass")
        lines += [f"see('{name}', {name})" for name in ("a", "h", "d", "m", "g", "q", "ring")]
        lines.append("see('s', s, sorted(s))")
    assert not compare("\n".join(lines) + "\n", program, python, tmp_path).returncode
