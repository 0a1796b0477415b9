"""A checked program, ready for the search for an edit. Its file is named after its game."""

import shutil
import sys
import threading
from contextlib import closing
from dataclasses import replace
from itertools import islice
from threading import Event

import pytest

from gridviz import games
from gridviz.blame.blame import Blame, ChainLink
from gridviz.judge.check import check
from gridviz.judge.job import Job, Result, open_session
from gridviz.judge.search import Plan
from gridviz.languages import Toolchain, load_solution
from gridviz.pipeline.report import Report, Stage
from gridviz.repair import searcher
from gridviz.repair.fix import Boards
from gridviz.repair.search import repairs

TOOLS = {".c": "gcc", ".cpp": "g++", ".java": "javac"}


def need_compiler(suffix):
    if suffix in TOOLS and not shutil.which(TOOLS[suffix]):
        pytest.skip(f"needs {TOOLS[suffix]}")


def line_of(path, text):
    lines = path.read_text(encoding="utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if text in line)


def checked(path, *suspects, timeout=20):
    """The lines with the `suspects` in them are suspected, from a departure on line 1."""
    need_compiler(path.suffix)
    tools = Toolchain(sys.executable if path.suffix == ".py" else None)
    job = Job(games.find(path.stem.partition("_")[0]).problem, str(path), tools, timeout)
    plan, solution = Plan((), 1, 10), load_solution(job.path)
    with open_session(job, solution, lambda *_: None) as session:
        finding = check(session, replace(plan, shrinks=False))
    result = Result(replace(job, timeout=20), plan, solution, finding)
    shown, lines = ChainLink(1, 0, ""), [line_of(path, text) for text in suspects]
    blame = Blame([shown], lines, chain_to=lambda line: [shown, ChainLink(line, 0, "")])
    program = replace(session.runner.program, cases=10)
    report = Report(Stage.BLAMED, result, finding.failure, blame=blame if lines else None)
    return report, program


def searches(report, program, stop=None, effort=1):
    suspects, shown = report.blame.suspects if report.blame else (), report.result.finding.trials[0]
    shown, stop = report.trial or shown, stop or Event()
    return repairs(program, report.result, shown, suspects, lambda _: Boards.SILENT, effort, stop)


def confirm(report, program, stop=None):
    """The report after the search for a fix."""
    with closing(searches(report, program, stop)) as found:
        return next(map(report.with_repair, found), report)


def confirmed(path, *suspects, timeout=20):
    return confirm(*checked(path, *suspects, timeout=timeout))


def only_near(monkeypatch, line, count, containing=""):
    """Keeps a search to its first few edits by a line. The others would only take time."""
    every = searcher.candidates

    def is_kept(candidate):
        return abs(candidate.edits[0].line - line) < 2 and containing in candidate.edits[0].text

    monkeypatch.setattr(
        searcher, "candidates", lambda *a: islice(filter(is_kept, every(*a)), count)
    )


def stop_at_process(monkeypatch, module):
    """An event that is set once the module has started a process, and a list of its processes."""
    stop, trees, start = threading.Event(), [], module.ProcessTree

    def started(*arguments, **options):
        trees.append(start(*arguments, **options))
        stop.set()
        return trees[-1]

    monkeypatch.setattr(module, "ProcessTree", started)
    return stop, trees
