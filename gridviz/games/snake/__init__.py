"""Snake (problem 3190): `parse` a case, then iterate its `frames` or get its `answer`."""

from gridviz.core.game import Game as _Game
from gridviz.games.snake import case as _case
from gridviz.games.snake import replay as _replay
from gridviz.games.snake import view as _view
from gridviz.games.snake import words as _words
from gridviz.games.snake.case import Case, parse
from gridviz.games.snake.events import Ate, HitBody, HitWall, Moved, Turned
from gridviz.games.snake.replay import Frame, frames
from gridviz.games.snake.rules import answer

__all__ = [
    "Ate",
    "Case",
    "Frame",
    "HitBody",
    "HitWall",
    "Moved",
    "Turned",
    "answer",
    "frames",
    "parse",
]

GAME = _Game(
    name="snake",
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
)
