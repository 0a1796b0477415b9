"""Connects `debug` to the terminal: its progress, its warnings, and the player."""

from dataclasses import replace

from gridviz.cli.judging import judge, warn
from gridviz.cli.playing import Viewing, watch_replay
from gridviz.diagnose.diagnosis import Diagnosis, diagnose
from gridviz.judge.check import Plan
from gridviz.judge.job import Job, Result
from gridviz.judge.problems import Problem
from gridviz.judge.session import Session
from gridviz.player.debug.replay import DebugReplay
from gridviz.player.debug.rerun import watch_and_rerun
from gridviz.player.state import State


def diagnosed(job: Job, given: Problem | None, seed: int) -> Diagnosis:
    plan, found = Plan((), seed, None), list[Diagnosis]()

    def work(session: Session) -> Result:
        found.append(diagnose(job, plan, session, given))
        return found[0].result

    result = judge(job, plan, work)
    warn(result)
    return found[0] if found else Diagnosis(result)  # If it does not compile, no work is done.


def watch(diagnosis: Diagnosis, viewing: Viewing) -> Diagnosis:
    """Runs the player, and the file again whenever it is asked to. Returns the last diagnosis."""

    def play(replay: DebugReplay, at: int | None, notice: str) -> State:
        return watch_replay(replay, replace(viewing, at=at), notice)

    return watch_and_rerun(diagnosis, viewing.at, play, diagnosed)
