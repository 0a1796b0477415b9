"""Finds the divergence and its suspects: at first, and again with the help of a mended copy.

What a program never gets right cannot be told from its own runs: a board without its apples, a
counter that stands still. In the mended copy it can, and the variables are the same.
"""

from dataclasses import replace
from typing import NamedTuple

from gridviz.align.comparison import Comparison
from gridviz.align.declared import Alignment, align
from gridviz.align.follow import compared, examples, follow
from gridviz.align.locating import Locator
from gridviz.align.pairing import Pairing
from gridviz.blame.blame import Blame
from gridviz.blame.suspects import find_blame
from gridviz.core.language import say
from gridviz.games.base.simulation import Game
from gridviz.judge.job import Result
from gridviz.judge.session import Session
from gridviz.problems.cases import Trial
from gridviz.problems.reference import ReferenceProgram
from gridviz.trace import recorded_program
from gridviz.trace.decoders import Decoder
from gridviz.trace.mended import Renumbering
from gridviz.trace.recorded import NotRecorded, game_of, recorded
from gridviz.trace.recorded_program import RecordedProgram
from gridviz.trace.recorder import can_record


class Located(NamedTuple):
    comparison: Comparison | None = None
    pairing: Pairing = Pairing()
    blame: Blame | None = None
    obstacle: str = ""
    locator: Locator | None = None


def locate(session: Session, result: Result, trial: Trial | None) -> Located:
    """Where the program leaves the reference on this case, and the lines that may be why."""
    reference = session.problem.reference
    if isinstance(reference, ReferenceProgram):
        return _beside_program(session, reference, trial) if trial and trial.failed else Located()
    comparison = follow(session, trial or session.trials[0], result.finding.mistaken)
    if comparison and result.passed and not (trial and trial.failed):
        # A program that fails no case keeps its state in its own way, which is no divergence.
        comparison = replace(comparison, divergence=None)
    program = session.runner.program
    # For a language that is never recorded, the lines to print are all the advice there is.
    if not (trial and can_record(program)):
        return Located(comparison)
    try:
        return Located(comparison, blame=find_blame(session, trial, comparison))
    except NotRecorded as error:
        return Located(comparison, obstacle=str(error))


def locate_again(first: Located, session: Session, copy: Session, trial: Trial) -> Located | None:
    """Aligns the mended `copy` with the reference, and reads the program's own runs that way."""
    if locator := first.locator:
        trials = list(copy.attempt(each.case for each in locator.yours.trials))
        found = locator.locate_by(_recorded(copy, trials))
        if not (found and found[0].divergence):
            return None
        return first._replace(pairing=found[0], blame=found[1])
    game: Game = game_of(session)
    if not game.fields:
        return None
    trials = [*examples(session, trial), trial]
    right = recorded(copy, list(copy.attempt(each.case for each in trials)))
    alignment = align(game.fields, right) if right else None
    runs = recorded(session, trials) if alignment else []
    if not (alignment and runs):
        return None
    numbers = Renumbering(right[-1].recording.facts, runs[-1].recording.facts)
    carried = _carried_over(alignment, numbers)
    comparison = compared(session, runs, carried) if carried else None
    if not (comparison and comparison.divergence):
        return None
    return first._replace(comparison=comparison, blame=find_blame(session, trial, comparison))


def _beside_program(session: Session, reference: ReferenceProgram, trial: Trial) -> Located:
    session.progress(say("Tracing"), 0, None)
    trials = [*recorded_program.examples(session.trials, trial), trial]
    answered = list(map(_right, trials))
    theirs = RecordedProgram(reference.program, reference.scratch, answered, session.timeout)
    locator = Locator(_recorded(session, trials), theirs)
    pairing, blame = locator.locate()
    return Located(None, pairing, blame, locator.yours.obstacle() or theirs.obstacle(), locator)


def _recorded(session: Session, trials: list[Trial]) -> RecordedProgram:
    return RecordedProgram(session.runner.program, session.runner.scratch, trials, session.timeout)


def _right(trial: Trial) -> Trial:
    """The same case, as the reference answered it."""
    outcome = replace(trial.outcome, fault=None, answer=trial.case.expected.answer)
    return Trial(trial.case, outcome)


def _carried_over(alignment: Alignment, own: Renumbering) -> Alignment | None:
    def renumbered(decoder: Decoder) -> Decoder:
        return replace(decoder, paths=own.paths(decoder.paths))

    clock = alignment.clock
    matches = [
        replace(match, decoder=renumbered(match.decoder), lost=set())
        for match in alignment.matches
        if not match.lost
    ]
    if not (matches and own.is_possible):
        return None
    pacer = clock.pacer and renumbered(clock.pacer)
    clock = clock._replace(sites=own.loops(clock.sites), pacer=pacer)
    return replace(alignment, clock=clock, matches=matches)
