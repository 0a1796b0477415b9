"""Connects `debug` to the terminal, and shows what it or `compare` has found."""

from dataclasses import replace
from threading import Event

from gridviz.cli.judging import judge, warn
from gridviz.cli.playing import can_play, watch_replay
from gridviz.cli.presenting import Presentation
from gridviz.diagnose.diagnosis import D, Diagnosis, diagnose, diagnose_again
from gridviz.diagnose.hindsight import settle
from gridviz.judge.build import Build
from gridviz.judge.check import Plan
from gridviz.judge.job import Job, Result
from gridviz.judge.problems import Problem
from gridviz.judge.session import Session
from gridviz.player.debug.pair import PairReplay
from gridviz.player.debug.replay import DebugReplay
from gridviz.player.debug.report import to_text
from gridviz.player.debug.rerun import Method, watch_and_rerun
from gridviz.player.state import State


def diagnosed(job: Job, given: Problem | None, seed: int, build: Build | None = None) -> Diagnosis:
    plan, found = Plan((), seed, None), list[Diagnosis]()

    def work(session: Session) -> Result:
        found.append(diagnose(job, plan, session, given))
        return found[0].result

    result = judge(job, plan, work, build)
    warn(result)
    return found[0] if found else Diagnosis(result)  # If it does not compile, no work is done.


BY_THE_RULES = Method(DebugReplay, settle, lambda before: diagnose_again(before, diagnosed))


def present(shown: Presentation, diagnosis: D, method: Method[D]) -> D:
    """Plays or exports its case, if it has one, and prints that unless JSON is wanted.

    Returns the last diagnosis, which is a new one if the reader had the file run again.
    """

    def play(replay: PairReplay[D], at: int | None, notice: str) -> State:
        return watch_replay(replay, replace(shown.viewing, at=at), notice)

    if diagnosis.trial and not (shown.json or shown.plain or shown.export) and can_play():
        last = watch_and_rerun(diagnosis, method, shown.viewing.at, play)
    else:
        last = method.settle(diagnosis, Event())
    if last.trial and shown.export:
        shown.export.write(lambda: method.replay(last))
    if last.trial and not shown.json:
        print(to_text(method.replay(last)))
    return last
