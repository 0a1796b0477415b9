"""`check` on other people's programs: python -m tests.benchmarks.public TABLE FOLDER

TABLE has the tab-separated columns game, git_blob, verdict and cause. FOLDER/GAME holds each
program under a name that begins with the first eight digits of its blob.
"""

import csv
import json
import statistics
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from tests.support.commands import spawn

RIGHT = ("ok", "debug_output")


def main(table, folder):
    counts, seconds = Counter(), defaultdict(list)
    with Path(table).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        [path] = Path(folder, row["game"]).glob(row["git_blob"][:8] + "*")
        start = time.perf_counter()
        found = json.loads(spawn("check", row["game"], path, "--json", "--seed", 1).stdout)
        took = time.perf_counter() - start
        seconds[path.suffix].append(took)
        counts[row["verdict"], found["verdict"] == "passed"] += 1
        agrees = (found["verdict"] == "passed") == (row["verdict"] in RIGHT)
        print(
            f"{'' if agrees else 'DISAGREES '}{row['game']}/{path.name} {took:.1f}s",
            f"{row['verdict']}: {found['verdict']} {found['mistakes']} {found['error'] or ''}"[
                :150
            ],
            f"| {row['cause']}",
            flush=True,
        )
    for (verdict, passed), count in sorted(counts.items()):
        print(f"{verdict}: {count} {'passed' if passed else 'failed'}")
    for suffix, times in seconds.items():
        print(f"{suffix}: median {statistics.median(times):.1f} s, longest {max(times):.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
