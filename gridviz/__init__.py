"""Replay grid simulations step by step. Scripts start from `gridviz.games`."""

from gridviz.core.errors import CaseError
from gridviz.core.grid import Cell, Heading

__version__ = "0.1.0"
__all__ = ["CaseError", "Cell", "Heading", "__version__"]
