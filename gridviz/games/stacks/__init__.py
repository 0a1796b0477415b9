"""New Game 2 (problem 17837): `parse` a case, then iterate its `frames` or get its `answer`."""

from gridviz.core.game import Game as _Game
from gridviz.games.stacks import case as _case
from gridviz.games.stacks import replay as _replay
from gridviz.games.stacks import view as _view
from gridviz.games.stacks import words as _words
from gridviz.games.stacks.case import Case, parse
from gridviz.games.stacks.events import (
    Blocked,
    Bounced,
    Carried,
    Joined,
    Moved,
    OutOfTurns,
    ReachedFour,
    Repeated,
    Reversed,
)
from gridviz.games.stacks.replay import Frame, frames
from gridviz.games.stacks.rules import answer

__all__ = [
    "Blocked",
    "Bounced",
    "Carried",
    "Case",
    "Frame",
    "Joined",
    "Moved",
    "OutOfTurns",
    "ReachedFour",
    "Repeated",
    "Reversed",
    "answer",
    "frames",
    "parse",
]

GAME = _Game(
    name="stacks",
    parse=parse,
    broken_limits=_case.broken_limits,
    answer=answer,
    frames=frames,
    scene=_view.scene,
    narrate=_words.narrate,
    summarize=_words.summarize,
    state_json=_replay.state_json,
    tags=_replay.tags,
    tag_names=_replay.tag_names,
    stride=lambda case: len(case.pieces),
)
