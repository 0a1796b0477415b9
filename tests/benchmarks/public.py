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

DUE = {"ok": "passed", "debug_output": "rejected"}
"""For any other label, the verdict must be one of a failure."""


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
        counts[row["verdict"], found["verdict"]] += 1
        is_right = found["verdict"] in DUE.values()
        agrees = DUE.get(row["verdict"]) == (found["verdict"] if is_right else None)
        details = f"{found['mistakes']} {found['warnings']} {found['line']} {found['error']}"
        print(
            f"{'' if agrees else 'DISAGREES '}{row['game']}/{path.name} {took:.1f}s",
            f"{row['verdict']}: {found['verdict']} {details}"[:150],
            f"| {row['cause']}",
            flush=True,
        )
    for (label, verdict), count in sorted(counts.items()):
        print(f"{label}: {count} {verdict}")
    for suffix, times in seconds.items():
        print(f"{suffix}: median {statistics.median(times):.1f} s, longest {max(times):.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
