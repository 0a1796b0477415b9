"""How many varied inputs are valid, for problems known only by their samples and a right program.

    python -m tests.benchmarks.varying SAMPLES PROGRAMS [SAMPLES PROGRAMS]...

SAMPLES is a folder of `sample-*.in` or `input.txt`, named after a game or the number of a problem
in `LIMITS`. The first Python file in PROGRAMS is the reference. Inputs that crash it count too.
"""

import sys
import tempfile
import time
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from gridviz.games import find
from gridviz.languages import Toolchain, load_solution, prepare
from gridviz.problems.vary import Variations
from gridviz.processes.runner import Runner
from tests.support.limits import LIMITS, is_valid

COUNT, SECONDS = 500, 1


def measure(samples, program, valid):
    with tempfile.TemporaryDirectory() as scratch:
        reference = prepare(load_solution(str(program)), Toolchain(), Path(scratch))
        started = time.perf_counter()
        with Runner(reference, Path(scratch)) as runner:
            variations = Variations(dict.fromkeys(samples, ""), runner, SECONDS, reference.solution)
    learned = time.perf_counter()
    texts = [variations.vary(Random(seed)) for seed in range(COUNT)]
    each = (time.perf_counter() - learned) / COUNT
    good = list(filter(valid, texts))
    cuts = [cut for text in good[:20] for cut in islice(variations.simpler(text), 50)]
    return (
        f"valid {len(good) / COUNT:4.0%}  distinct {len(set(texts)) / COUNT:4.0%}  "
        f"simpler valid {sum(map(valid, cuts)) / max(1, len(cuts)):4.0%}  "
        f"learning {learned - started:.2f} s  {each * 1000:.2f} ms each"
    )


def main(*folders):
    for cases, programs in zip(map(Path, folders[::2]), map(Path, folders[1::2]), strict=True):
        name = cases.name
        files = sorted(cases.glob("sample-*.in")) or [cases / "input.txt"]
        samples = [file.read_text(encoding="utf-8") for file in files]
        valid = partial(is_valid, name) if name in LIMITS else find(name).problem.is_valid
        assert all(map(valid, samples)), f"a sample of {name} is itself invalid"
        for count in sorted({1, len(samples)}):
            figures = measure(samples[:count], min(programs.rglob("*.py")), valid)
            print(f"{name:<11} from {count}  {figures}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
