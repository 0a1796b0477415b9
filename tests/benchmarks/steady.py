"""Whether a busy machine changes a result: python -m tests.benchmarks.steady COMMAND_LINE...

Each argument is a whole line for gridviz, such as "debug snake mine.py --seed 1 --cases 40". It is
run with `--json` on the quiet machine, and again while four other processes are spinning.
"""

import json
import shlex
import subprocess
import sys
import time
from contextlib import ExitStack

from tests.support.commands import GRIDVIZ

SPINNERS = 4


def timed(line):
    start = time.perf_counter()
    printed = subprocess.run([*GRIDVIZ, *shlex.split(line), "--json"], capture_output=True).stdout
    return json.loads(printed), time.perf_counter() - start


def main(*lines):
    quiet, same = list(map(timed, lines)), 0
    with ExitStack() as stack:
        for _ in range(SPINNERS):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: pass"]))
            stack.callback(spinner.kill)
        for line, (before, seconds) in zip(lines, quiet, strict=True):
            after, busy = timed(line)
            differing = [key for key in before if before[key] != after[key]]
            same += not differing
            print(line, before["stopped_because"], f"{busy / seconds:.1f}x", *differing, flush=True)
    print(f"the same JSON: {same} of {len(lines)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
