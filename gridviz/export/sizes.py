"""How large a screen a picture needs. There is no terminal to say, so the board decides."""

from collections.abc import Iterable
from operator import gt

from rich.cells import cell_len

from gridviz.core.scene import Scene
from gridviz.player.playable import Playable
from gridviz.render.canvas import Size
from gridviz.render.viewport import WALL, gutter

LARGEST_FILM, LARGEST_PICTURE = Size(164, 60), Size(240, 110)
_SMALLEST = Size(80, 20)


def enclosing(sizes: Iterable[Size]) -> Size:
    return Size(*map(max, zip(*sizes, strict=True)))


def board_size(replay: Playable, scene: Scene) -> Size:
    """The whole board in tiles that can be read, walls included."""
    largest = 2 if replay.mode in ("program", "compare") else 3
    scale = max(1, min(largest, (36 if scene.labelled else 24) // scene.rows))
    width = max(2 * scale, 6 * scene.labelled, scene.label_width + 2) * scene.columns
    return Size(gutter(scene) + width + WALL + 2, scale * scene.rows + 2)


def needs_overview(replay: Playable, step: int, largest: Size) -> bool:
    return any(map(gt, _with_tiles(replay, step), largest))


def screen_size(replay: Playable, step: int, largest: Size) -> Size:
    """Room for the whole board, in tiles or else as an overview, and for the text beside it."""
    size = _with_tiles(replay, step)
    if needs_overview(replay, step, largest):
        scene = replay.scene(step)
        size = _screen_around(replay, Size(scene.columns + 4, scene.rows // 2 + 3))
    if text := replay.pictured_text:
        height = _screen_around(replay, Size(0, len(text) + 1)).height
        size = Size(size.width + max(map(cell_len, text)), max(size.height, height))
    return enclosing([_SMALLEST, Size(*map(min, size, largest))])


def _with_tiles(replay: Playable, step: int) -> Size:
    return _screen_around(replay, enclosing(board_size(replay, s) for s in replay.scenes(step)))


def _screen_around(replay: Playable, board: Size) -> Size:
    """With the bars, and with a panel, the source or a second board, as the mode has them."""
    if replay.mode == "program":
        return Size(min(2 * board.width, max(board.width, 100)) + 30, board.height + 13)
    if replay.mode in ("debug", "compare"):
        return Size(2 * board.width + 20, board.height + 18)
    return Size(board.width + 29, board.height + 6)
