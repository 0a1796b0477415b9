"""The shapes that a channel can have. Each says how it is compared, marked and described."""

from gridviz.trace.shapes.base import Contrast, Noun, Shape
from gridviz.trace.shapes.boards import Cells, Grid, Occupants, Visited
from gridviz.trace.shapes.pieces import Headings, Piles, Places
from gridviz.trace.shapes.singles import Head, Heading, Number, Path, Position

NUMBER, HEADING, POSITION, HEAD, PATH = Number(), Heading(), Position(), Head(), Path()
CELLS, VISITED, GRID, OCCUPANTS = Cells(), Visited(), Grid(), Occupants()
PILES, PLACES, HEADINGS = Piles(), Places(), Headings()

__all__ = ["Contrast", "Noun", "Shape"]
