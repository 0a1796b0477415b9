"""Connects `debug` to the terminal, and shows what it or `compare` has found."""

from dataclasses import dataclass, replace
from threading import Event
from typing import TYPE_CHECKING, Self

from gridviz.cli.judging import judge, warn
from gridviz.cli.playing import Viewing, can_play, export_of, watch_replay
from gridviz.core.errors import UserError
from gridviz.core.language import say
from gridviz.diagnose.diagnosis import Diagnosis, diagnose, diagnose_again
from gridviz.diagnose.hindsight import settle
from gridviz.judge.check import Plan
from gridviz.judge.job import Job, Result
from gridviz.judge.problems import Problem
from gridviz.judge.session import Session
from gridviz.player.debug.pair import D, PairReplay
from gridviz.player.debug.replay import DebugReplay
from gridviz.player.debug.report import to_text
from gridviz.player.debug.rerun import Method, watch_and_rerun
from gridviz.player.state import State

if TYPE_CHECKING:
    from gridviz.cli.exporting import Export


def diagnosed(job: Job, given: Problem | None, seed: int) -> Diagnosis:
    plan, found = Plan((), seed, None), list[Diagnosis]()

    def work(session: Session) -> Result:
        found.append(diagnose(job, plan, session, given))
        return found[0].result

    result = judge(job, plan, work)
    warn(result)
    return found[0] if found else Diagnosis(result)  # If it does not compile, no work is done.


BY_THE_RULES = Method(DebugReplay, settle, lambda before: diagnose_again(before, diagnosed))


@dataclass(frozen=True)
class Outlet:
    """Where the user wants a diagnosis to go."""

    viewing: Viewing
    plain: bool
    json: bool
    export: "Export | None"

    @classmethod
    def chosen(
        cls,
        speed: float,
        at: int | None,
        plain: bool,
        json: bool,
        export: str | None,
        steps: str | None,
    ) -> Self:
        if plain + json + (export is not None) > 1:
            raise UserError(say("choose one of --plain, --json and --export"))
        viewing = Viewing(speed, at)
        return cls(viewing, plain, json, export_of(export, steps, viewing))

    def present(self, diagnosis: D, method: Method[D]) -> D:
        """Plays or exports its case, if it has one, and prints that unless JSON is wanted.

        Returns the last diagnosis, which is a new one if the reader had the file run again.
        """
        if diagnosis.trial and not (self.json or self.plain or self.export) and can_play():
            last = watch_and_rerun(diagnosis, method, self.viewing.at, self._play)
        else:
            last = method.settle(diagnosis, Event())
        if last.trial and self.export:
            self.export.write(lambda: method.replay(last))
        if last.trial and not self.json:
            print(to_text(method.replay(last)))
        return last

    def _play(self, replay: PairReplay[D], at: int | None, notice: str) -> State:
        return watch_replay(replay, replace(self.viewing, at=at), notice)
