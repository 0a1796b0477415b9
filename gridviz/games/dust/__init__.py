"""Goodbye Dust (problem 17144): `parse` a case, then iterate its `frames` or get its `answer`."""

from gridviz.games.dust.quick import QuickDust as _Game
from gridviz.games.dust.rules import Blew, Case, Spread

__all__ = ["Blew", "Case", "Frame", "Spread", "answer", "frames", "parse"]

Frame, parse, frames, answer = _Game.Frame, Case.parse, _Game.frames, _Game.solve
GAME = _Game.game()
