"""The README's picture of all the games: python -m tests.support.gallery"""

from PIL import Image

from gridviz import games
from gridviz.export import raster
from gridviz.render.canvas import Size
from gridviz.render.lines import padded
from gridviz.render.stage import picture, side_by_side, titled
from gridviz.render.theme import FINE, Theme
from gridviz.render.viewport import Viewport
from tests.support.paths import EXAMPLES
from tests.support.screens import showpiece

STEPS = {"snake": 23, "stacks": 15, "robot": 24, "shark": 8}
STEPS |= {"population": 2, "dust": 6, "fishing": 11, "dice": 9}
ROOM, THEME = Size(71, 27), Theme("truecolor", FINE)


def board(name):
    scene = showpiece(name).scene(STEPS[name])
    lines = picture(scene, Viewport().fit(scene, ROOM), 1, ROOM, THEME)
    return side_by_side([titled(games.built_in(name)[0].title, lines, THEME)], 0, ROOM.width)


def gallery():
    boards = [padded(board(name), ROOM.width, ROOM.height + 2) for name in STEPS]
    width = 4 * (ROOM.width + 1)
    lines = [line for row in (boards[:4], boards[4:]) for line in side_by_side(row, 1, width)]
    return raster.picture(lines, Size(width, len(lines)), Size(8, 16))


if __name__ == "__main__":
    gallery().quantize(dither=Image.Dither.NONE).save(EXAMPLES / "games.png", optimize=True)
