"""Edits judged a second, against building and running each one.

    python -m tests.benchmarks.edits FOLDER...

Each FOLDER has a program `wrong.*`, an accepted `friend.*` and folders of samples. The search takes
the first `EDITS` candidates through the quick test, and pays for its builds and for starting its
hosts. The plain way builds each of `PLAIN` of the same edits as a judge would, and runs it on the
same cases until one fails. Neither pays for thinking of the edits. Times are CPU time, of this
process and its children together, so this needs Linux or macOS.
"""

import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, closing, suppress
from itertools import islice
from pathlib import Path

from gridviz.judge.session import LIMITS
from gridviz.languages import language_of, prepare
from gridviz.languages.editing.edit import edited
from gridviz.languages.java.rewrite import java_names
from gridviz.languages.tools import run_tool
from gridviz.pipeline.report import Stage
from gridviz.processes.program import CompileError
from gridviz.processes.scratch import scratch_folder
from gridviz.repair.attempts import Attempts
from gridviz.repair.candidates import candidates
from gridviz.repair.quick_test import QuickTest
from gridviz.repair.rules import RULES
from gridviz.repair.tuning import BUDGET
from tests.benchmarks.recording import timed
from tests.support.investigating import comparing

EDITS, PLAIN, CASES = 1500, 3, 100


def by_the_search(editor, edits, trials):
    """The ticks that it takes."""
    prices = BUDGET.compiled_prices if editor.is_compiled else BUDGET.interpreted_prices
    hangs = next(trial for trial in trials if trial.failed).verdict in LIMITS
    attempts = Attempts(editor, iter(edits), QuickTest(trials, prices), hangs, threading.Event())
    with closing(attempts):
        return sum(each.ticks for each in iter(attempts.next, None))


def one_by_one(result, edits, trials, scratch):
    cases = [trial.case for trial in sorted(trials, key=lambda t: (not t.failed, t.case.weight))]
    for each in edits:
        with suppress(CompileError):
            folder = Path(tempfile.mkdtemp(dir=scratch))
            command = plainly_built(edited(result.solution, each.edits), folder)
            any(is_failed(command, case, folder, result.job.timeout) for case in cases)


def plainly_built(solution, folder):
    """The command that runs it, once it is compiled with a judge's usual options."""
    name = java_names(solution.source) if solution.suffix == ".java" else None
    (path := folder / (name.file if name else f"a{solution.suffix}")).write_text(solution.source)
    if solution.suffix == ".py":
        return [sys.executable, path]
    compiler = ["javac", "-encoding", "UTF-8", "-d", "."] if name else ["g++", "-O2", "-o", "a"]
    run_tool([*compiler, path.name], folder)
    return ["java", name.main_class] if name else [folder / "a"]


def is_failed(command, case, folder, timeout):
    with suppress(subprocess.TimeoutExpired):
        streams = {"input": case.text, "capture_output": True, "text": True}
        ran = subprocess.run(command, cwd=folder, timeout=timeout, check=False, **streams)
        return ran.returncode or ran.stdout.split() != case.expected.answer.split()
    return True


def measure(folder):
    [program], [friend] = folder.glob("wrong.*"), folder.glob("friend.*")
    samples, ticks = sorted(folder.glob("*/*.in")), []
    with comparing(program, friend, samples, cases=CASES, last_stage=Stage.JUDGED) as judged:
        result = judged.report.result
    if not result.finding.failure:
        return
    trials = [result.finding.failure, *result.finding.trials]
    with ExitStack() as stack:
        scratch = stack.enter_context(scratch_folder())
        built = prepare(result.solution, result.job.tools, scratch)
        editor = language_of(built).editor()(built, scratch, lambda: False)
        rules = [*RULES, *editor.rules]
        edits = list(islice(candidates(editor.source, rules, (), lambda: None), EDITS))
        some = edits[:: len(edits) // PLAIN][:PLAIN]
        plain = PLAIN / timed(lambda: one_by_one(result, some, trials, scratch))
        # A warm compiler's time is counted once it has ended.
        seconds = timed(lambda: (ticks.append(by_the_search(editor, edits, trials)), stack.close()))
    quick = len(edits) / seconds
    print(
        f"| {folder.name} | {program.suffix} | {len(edits)} | {editor.compiles} | {ticks[0]:,} "
        f"| {quick:.0f} | {plain:.2f} | {quick / plain:.0f}x |",
        flush=True,
    )


def main(*folders):
    print("| Program | Language | Edits | Compiles | Ticks | A second | One by one | Ratio |")
    print("| --- " * 8 + "|")
    for folder in folders:
        measure(Path(folder).absolute())


if __name__ == "__main__":
    main(*sys.argv[1:])
