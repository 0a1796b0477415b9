"""`compare`'s verdicts on real submissions: python -m tests.benchmarks.real_pairs FOLDER...

Each FOLDER has a folder for each pair. That holds `samples`, an accepted program `friend.*`, and
another author's accepted `fixed.*`, perhaps with the `wrong.*` submission before it.
"""

import sys
from collections import Counter
from pathlib import Path

from gridviz.core.errors import UserError
from tests.benchmarks.compare_search import searched

ENDS = "told apart", "no difference", "no verdict"


def end_of(program):
    """One of `ENDS`. The input that tells the two apart is logged."""
    [friend] = program.parent.glob("friend.*")
    try:
        result = searched(program, friend, sorted(program.parent.glob("samples/*.in")), None)
    except UserError:
        return "no verdict"
    if failure := result.finding.failure:
        print(program, repr(failure.case.text), file=sys.stderr)
    return "told apart" if failure else "no difference"


def main(*folders):
    for folder in map(Path, folders):
        for role in "fixed", "wrong":
            if ends := Counter(map(end_of, sorted(folder.glob(f"*/{role}.*")))):
                print(folder.name, role, {end: ends[end] for end in ENDS}, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
