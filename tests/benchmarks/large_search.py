"""How `run` grows with a search, from 100x100 to 1000x1000, as ratios to the smallest.

    python -m tests.benchmarks.large_search [PROGRAM]

PROGRAM reads a maze as `examples/maze.py` does, which is the default. Each run exports step 100 as
a PNG, under a cap on address space. Time is the CPU time of gridviz and its children, and memory is
the most that they were seen to hold together. The cap needs Linux.
"""

import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.commands import GRIDVIZ
from tests.support.large import open_maze
from tests.support.paths import EXAMPLES

SIDES = (100, 200, 400, 1000)
CAP_KIB = 1 << 20


def held(process):
    total = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                total += each.memory_info().rss
    return total


def spent():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(program, side, folder):
    """Seconds, megabytes, and whether the recording was full."""
    (folder / "maze.in").write_text(open_maze(side))
    capped = ["bash", "-c", f'ulimit -v {CAP_KIB}; exec "$@"', "-", *GRIDVIZ]
    options = ["--export", "a.png", "--at", "100", "--timeout", "30", "--lang", "en"]
    command, before, peak = [*capped, "run", program, "maze.in", *options], spent(), 0
    with psutil.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            peak = max(peak, held(process))
            time.sleep(0.02)
        said = process.stderr.read()
    if process.returncode:
        sys.exit(said)
    return spent() - before, peak / 1e6, "reached its limit" in said


def main(program=EXAMPLES / "maze.py"):
    print("| Maze | Cells written | CPU time | Peak memory | Recording |")
    print("| --- " * 5 + "|")
    least = None
    with tempfile.TemporaryDirectory() as scratch:
        for side in SIDES:
            seconds, megabytes, is_full = measure(Path(program).absolute(), side, Path(scratch))
            least = least or (side * side, seconds, megabytes)
            print(
                f"| {side}x{side} | {side * side:,} ({side * side // least[0]}x) "
                f"| {seconds:.1f} s ({seconds / least[1]:.1f}x) "
                f"| {megabytes:.0f} MB ({megabytes / least[2]:.1f}x) "
                f"| {'Full' if is_full else 'Whole'} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
