"""Everything that another package needs to add a game. See `gridviz manual games`."""

from gridviz.core.events import Event, When
from gridviz.core.fields import Cells, Field, Grid, Number, Occupants, Path, Piles, Position, Series
from gridviz.core.format import Input, Line, Lines, Matrix, Repeats
from gridviz.core.grid import ANTICLOCKWISE, CLOCKWISE, OPPOSITE, Cell, CellNamer, Heading, ahead
from gridviz.core.items import Choice, Int, Place, Record, Word
from gridviz.core.language import add_korean, heading_word, say
from gridviz.core.picture import Picture
from gridviz.core.scene import (
    HEAT,
    KINDS,
    Crash,
    Drawing,
    Fruit,
    Gauge,
    Head,
    Label,
    Panel,
    Pile,
    Scene,
    Span,
    Sprite,
    Surface,
    Vacated,
)
from gridviz.games.base.exam import Chance, exam
from gridviz.games.base.mistakes import mistake
from gridviz.games.base.simulation import Simulation
from gridviz.plugin.conformance import faults
from gridviz.processes.allowances import Limits

__all__ = [
    "ANTICLOCKWISE",
    "CLOCKWISE",
    "HEAT",
    "KINDS",
    "OPPOSITE",
    "Cell",
    "CellNamer",
    "Cells",
    "Chance",
    "Choice",
    "Crash",
    "Drawing",
    "Event",
    "Field",
    "Fruit",
    "Gauge",
    "Grid",
    "Head",
    "Heading",
    "Input",
    "Int",
    "Label",
    "Limits",
    "Line",
    "Lines",
    "Matrix",
    "Number",
    "Occupants",
    "Panel",
    "Path",
    "Picture",
    "Pile",
    "Piles",
    "Place",
    "Position",
    "Record",
    "Repeats",
    "Scene",
    "Series",
    "Simulation",
    "Span",
    "Sprite",
    "Surface",
    "Vacated",
    "When",
    "Word",
    "add_korean",
    "ahead",
    "exam",
    "faults",
    "heading_word",
    "mistake",
    "say",
]
