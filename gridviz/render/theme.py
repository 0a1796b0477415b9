"""Colours and glyphs for whatever a terminal can show."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from rich.color import Color
from rich.style import Style

from gridviz.core.grid import Heading
from gridviz.core.scene import HEAT, KINDS, TURN, Tone

Depth = Literal["truecolor", "256", "16", "none"]


class Glyphs(NamedTuple):
    arrows: str
    """Right, down, left, up."""
    fruit: str
    full: str
    empty: str
    played: str
    unplayed: str
    mark: str
    cursor: str
    separator: str
    routes: str
    """By the sides that are joined, which add up: 1 right, 2 down, 4 left and 8 up."""
    dot: str
    turn: str
    """Stands for `TURN` in a chip."""
    half_blocks: bool = False


ASCII = Glyphs(">v<^", "*", "#", "-", "=", "-", "+", "O", "|", " oo+o=++o+|+++++", "~", "L")
NARROW = Glyphs("▸▾◂▴", "◉", "▪", "▫", "╍", "╌", "▪", "◉", "∙", " ∙∙∙∙╍∙∙∙∙╏∙∙∙∙∙", "∙", "↺")
"""Only glyphs that are one cell wide on every terminal, Korean ones included."""
FINE = Glyphs("▸▾◂▴", "◉", "■", "□", "━", "─", "•", "●", "·", " ●●┏●━┓┳●┗┃┣┛┻┫╋", "·", "↺", True)
"""For a terminal that is known to draw ambiguous-width glyphs one cell wide."""


class Ink(NamedTuple):
    truecolor: str
    of_256: int
    of_16: int


# The board paints its own background, and the text around it keeps the terminal's, so both suit
# light and dark terminals. Things that must be told apart differ in lightness as well as hue.
INKS = {
    "floor": Ink("#1a2030", 234, 0),
    "floor-2": Ink("#212a3d", 235, 0),
    "white": Ink("#f1eee6", 255, 15),
    "white-2": Ink("#dfdbd0", 253, 7),
    "red": Ink("#ee7066", 203, 9),
    "red-2": Ink("#e6645b", 167, 9),
    "blue": Ink("#2b52b0", 26, 4),
    "blue-2": Ink("#26499f", 25, 4),
    "on-floor": Ink("#56617d", 240, 8),
    "on-white": Ink("#a8a395", 247, 8),
    "on-red": Ink("#9c2b25", 88, 0),
    "on-blue": Ink("#8aa8ee", 111, 15),
    "frame": Ink("#3d465e", 238, 8),
    "on-frame": Ink("#aab4cc", 250, 7),
    "wall": Ink("#828ba1", 246, 7),
    "wall-2": Ink("#828ba1", 246, 7),
    "on-wall": Ink("#5d6679", 241, 8),
    "mortar": Ink("#6c758b", 243, 7),
    "dirt": Ink("#7d5632", 94, 3),
    "dirt-2": Ink("#74502e", 94, 3),
    "on-dirt": Ink("#4f351e", 58, 0),
    "clean": Ink("#17343d", 235, 0),
    "clean-2": Ink("#1b3b45", 236, 0),
    "water": Ink("#0f2f4f", 17, 0),
    "water-2": Ink("#123759", 18, 0),
    "reef": Ink("#4a1a26", 52, 0),
    "reef-2": Ink("#531d2a", 52, 0),
    "sky": Ink("#a9d7f2", 153, 6),
    "sky-2": Ink("#a9d7f2", 153, 6),
    "food": Ink("#6fe08a", 84, 10),
    "pale": Ink("#8fa9c4", 110, 7),
    "danger": Ink("#f26a62", 203, 9),
    "wood": Ink("#8a5426", 94, 3),
    "skin": Ink("#f5b98a", 216, 11),
    "steel": Ink("#dfe6f0", 254, 15),
    "border": Ink("#4a5470", 240, 8),
    "faint": Ink("#7c8bb0", 103, 8),
    "head": Ink("#c6f56f", 155, 10),
    "body": Ink("#4fc878", 77, 2),
    "tail": Ink("#2f9a78", 36, 6),
    "on-body": Ink("#0f3d22", 22, 0),
    "fruit": Ink("#f0484f", 203, 9),
    "leaf": Ink("#7fd36b", 113, 2),
    "crash": Ink("#ffd53d", 220, 11),
    "on-crash": Ink("#b00016", 124, 1),
    "piece": Ink("#262c3b", 235, 0),
    "piece-2": Ink("#4b556e", 240, 8),
    "mover": Ink("#ffcb2e", 220, 11),
    "rider": Ink("#6fe0d2", 80, 14),
    "ghost": Ink("#fbe9a9", 229, 3),
    "marked": Ink("#c22fc9", 164, 5),
    "light": Ink("#ffffff", 231, 15),
    "dark": Ink("#15181f", 16, 0),
    "accent": Ink("#2a9bd6", 32, 6),
    "good": Ink("#1f8a4c", 29, 2),
    "bad": Ink("#dd4b4b", 167, 1),
    "second": Ink("#ff8fb8", 211, 13),
    "picked": Ink("#c22fc9", 164, 5),
    "listed": Ink("#6fe0d2", 80, 14),
    "also-listed": Ink("#ffa45c", 215, 3),
    "changed": Ink("#ffffff", 231, 15),
}
_VALUE_GROUNDS = {
    "heat1": Ink("#272c5e", 17, 4),
    "heat2": Ink("#3b3480", 54, 4),
    "heat3": Ink("#5b3790", 55, 4),
    "heat4": Ink("#7f3890", 90, 5),
    "heat5": Ink("#a33b84", 126, 5),
    "heat6": Ink("#c2446e", 161, 1),
    "heat7": Ink("#d65752", 167, 1),
    "heat8": Ink("#dd7334", 166, 1),
    "kind1": Ink("#47598a", 60, 4),
    "kind2": Ink("#23825f", 29, 2),
    "kind3": Ink("#b0483f", 131, 1),
    "kind4": Ink("#8752ad", 97, 5),
    "kind5": Ink("#1f7f9e", 31, 6),
    "kind6": Ink("#96701c", 136, 3),
    "kind7": Ink("#a8467f", 132, 5),
    "kind8": Ink("#5c7a2b", 64, 8),
}


def _shade(ink: Ink) -> Ink:
    """A little darker, so that neighbouring cells of one colour can be counted."""
    red, green, blue = (int(part * 0.93) for part in Color.parse(ink.truecolor).get_truecolor())
    return ink._replace(truecolor=f"#{red:02x}{green:02x}{blue:02x}")


INKS |= _VALUE_GROUNDS | {f"{name}-2": _shade(_VALUE_GROUNDS[name]) for name in KINDS}
INKS |= {f"{name}-2": INKS[name] for name in HEAT}  # A darker one would be read as a lesser value.
INKS |= {f"{use}-{name}": INKS["light"] for name in _VALUE_GROUNDS for use in ("on", "text")}
INKS |= {f"text-{name}": INKS["dark"] for name in ("white", "red", "wall", "sky")}
_DARK = ("floor", "blue", "dirt", "clean", "water", "reef")
INKS |= {f"text-{name}": INKS["on-frame"] for name in _DARK}
INKS |= {f"on-{name}": INKS["on-floor"] for name in ("clean", "water", "reef", "sky")}

_ON_PAPER = {
    "floor": "#f4f6fa",
    "floor-2": "#e9edf4",
    "on-floor": "#9aa3b8",
    "text-floor": "#2c3446",
    "frame": "#66718c",
    "on-frame": "#e4e8f1",
    "head": "#a3dc35",
    "leaf": "#3f9e3a",
    "steel": "#b3bfd4",
    "rider": "#35c2b3",
    "listed": "#35c2b3",
    "food": "#45c767",
    "changed": "#b9e2fb",
    "accent": "#1273ab",
    "bad": "#c42f2f",
}
LIGHT_INKS = INKS | {name: INKS[name]._replace(truecolor=rgb) for name, rgb in _ON_PAPER.items()}
"""For a file that is to stand on a white page."""

TONE_INKS: dict[Tone, tuple[str, str]] = {
    "good": ("light", "good"),
    "marked": ("light", "marked"),
    "piece": ("light", "piece"),
    "mover": ("dark", "mover"),
    "rider": ("dark", "rider"),
    "second": ("dark", "second"),
    "picked": ("light", "picked"),
    "listed": ("dark", "listed"),
    "also-listed": ("dark", "also-listed"),
    "face": ("dark", "steel"),
    "cell": ("light", "kind1"),
}
"""The tones that have a background: the ink of the text, and the ink behind it."""


@dataclass(frozen=True, eq=False)
class Theme:
    depth: Depth
    glyphs: Glyphs
    light: bool = False

    @property
    def inks(self) -> dict[str, Ink]:
        return LIGHT_INKS if self.light else INKS

    @property
    def coloured(self) -> bool:
        return self.depth != "none"

    @property
    def half_blocks(self) -> bool:
        return self.coloured and self.glyphs.half_blocks

    def arrow(self, heading: Heading | None) -> str:
        return self.glyphs.arrows[_ARROW_INDEX[heading]] if heading else ""

    def spelled(self, text: str) -> str:
        """A sprite's text in glyphs that the terminal has."""
        return text.replace(TURN, self.glyphs.turn)

    def style(self, ink: str | None = None, on: str | None = None, bold: bool = False) -> Style:
        inks = self.inks
        if self.light and ink == "light" and on in ("floor", "floor-2"):
            ink = "dark"  # Sprites choose their inks for a dark floor.
        return _style(self.depth, inks[ink] if ink else None, inks[on] if on else None, bold)

    def tone(self, tone: Tone) -> Style:
        return _tones(self)[tone]


_ARROW_INDEX = {heading: index for index, heading in enumerate(Heading)}


@cache
def _style(depth: Depth, ink: Ink | None, on: Ink | None, bold: bool) -> Style:
    return Style(color=_colour(depth, ink), bgcolor=_colour(depth, on), bold=bold or None)


def _colour(depth: Depth, ink: Ink | None) -> Color | None:
    if ink is None or depth == "none":
        return None
    if depth == "truecolor":
        return Color.parse(ink.truecolor)
    return Color.from_ansi(ink.of_256 if depth == "256" else ink.of_16)


@lru_cache(maxsize=32)
def _tones(theme: Theme) -> dict[Tone, Style]:
    tones: dict[Tone, Style] = {
        "plain": Style(),
        "strong": Style(bold=True),
        "dim": Style(dim=True),
        "accent": theme.style("accent", bold=True),
        "bad": theme.style("bad", bold=True),
    }
    for tone, inks in TONE_INKS.items():
        tones[tone] = theme.style(*inks, bold=tone in ("good", "marked", "piece", "picked"))
    if not theme.coloured:
        tones["piece"] += Style(underline=True)
        for tone in ("good", "marked", "mover", "picked"):
            tones[tone] += Style(reverse=True)
    return tones
