"""Reads boards back from a terminal's screen, by glyphs and colours alone, against the frames."""

import re
from random import Random

import pyte
import pytest

from gridviz import Heading, games
from gridviz.core.scene import BodyLink, Crash, Fruit, Head, Pile, Vacated
from gridviz.games import snake, stacks
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.plugin import faults
from gridviz.plugin.pictures import SIZES, THEMES, tiles_on
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text
from gridviz.render.theme import FINE, Theme
from gridviz.terminal.painter import Painter
from gridviz.view.rules import RulesView
from tests.support.large import endless_stacks
from tests.support.paths import CASES
from tests.support.screens import COLOUR, replay_of, screen_text
from tests.support.tiles import headings_in, text_of, walk

LOOKS = pytest.mark.parametrize("theme", [*THEMES, Theme("none", FINE)], ids=lambda t: t.depth)


def replay_in(game, name):
    return RulesView(game.GAME, game.parse((CASES / "pictures" / name).read_text()), name)


def generated(name, seeds):
    game = games.find(name)
    return [RulesView(game, game.problem.drawn(Random(seed)), "") for seed in seeds]


def snake_part(tile, theme):
    text = text_of(tile)
    papers = {style.bgcolor for line in tile for _, style in line if style}
    for part, ink, glyph in [
        ("crash", "crash", "X"),
        ("head", "head", "@"),
        ("apple", "fruit", theme.glyphs.fruit),
        ("tail", "tail", "+"),
        ("body", "body", "#"),
    ]:
        if glyph in text or (theme.coloured and theme.style(on=ink).bgcolor in papers):
            return part
    return None


@pytest.mark.usefixtures("slow")
@LOOKS
def test_a_snake_is_drawn_as_its_frame_has_it(theme):
    rng = Random(1)
    replays = [replay_of("s1"), replay_in(snake, "two-heads.txt"), *generated("snake", range(3))]
    for replay in replays:
        for size in rng.sample(SIZES, 2):
            for frame, tiles, _ in walk(replay, size, theme, rng):
                truth = dict.fromkeys(frame.apples, "apple") | dict.fromkeys(frame.body, "body")
                truth |= {frame.body[-1]: "tail"} | {frame.body[0]: "head"}
                truth |= {e.cell: "crash" for e in frame.events if isinstance(e, snake.HitBody)}
                seen = {cell: snake_part(tile, theme) for cell, tile in tiles.items()}
                assert seen == {cell: truth.get(cell) for cell in tiles}
                assert headings_in(text_of(tiles[frame.body[0]]), theme) == {frame.heading}


def test_the_readme_s_snake_has_one_head_on_every_frame_both_ways():
    replay = replay_of("s1")
    for step in [*range(38), *range(37, -1, -1)]:
        state, lines = draw(State(step), replay, Size(80, 24), COLOUR)
        tiles = tiles_on(lines, replay.scene(step), state.viewport, COLOUR)
        heads = [cell for cell, tile in tiles.items() if snake_part(tile, COLOUR) == "head"]
        assert heads == [replay.timeline[step].body[0]]


def pieces_in(text, theme):
    arrows = {theme.arrow(heading): heading for heading in Heading}
    return [(int(n), arrows[a]) for n, a in re.findall(rf"(\d+)([{''.join(arrows)}])", text)]


def listed(lines, theme):
    """The panel's stacks by cell. One that is folded goes on in the same column below."""
    screen = plain_text(lines).split("\n")
    piece = rf" *[\[(]?\d+[{theme.glyphs.arrows}][\])]?"
    found = {}
    for y, line in enumerate(screen):
        for entry in re.finditer(rf"\((\d+),(\d+)\)((?:{piece})+)", line):
            rest = re.match(rf" {{6,}}(?:{piece})+", screen[y + 1][entry.start() :])
            text = entry[3] + (rest[0] if rest else "")
            found[int(entry[1]), int(entry[2])] = pieces_in(text, theme)
    return found


@pytest.mark.usefixtures("slow")
@LOOKS
def test_every_piece_can_be_read_on_its_tile_or_in_the_panel(theme):
    rng = Random(2)
    crowded = RulesView(stacks.GAME, endless_stacks(12, 10), "")
    for replay in [replay_in(stacks, "tall-stacks.txt"), crowded, *generated("stacks", range(3))]:
        for size in SIZES[:3]:
            for frame, tiles, lines in walk(replay, size, theme, rng):
                truth = {
                    cell: [(piece, frame.headings[piece - 1]) for piece in pieces]
                    for cell, pieces in frame.stacks
                }
                assert listed(lines, theme) == truth, plain_text(lines)
                for cell, tile in tiles.items():
                    text, stack = text_of(tile[::-1]), truth.get(cell, [])
                    assert pieces_in(text, theme) == stack or f"x{len(stack)}" in text
                    assert bool(re.search(r"\d", text)) == bool(stack)


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
def test_neighbouring_stacks_never_touch(size):
    replay = replay_in(stacks, "tall-stacks.txt")
    grounds = {COLOUR.style(on=c + s).bgcolor for c in ("white", "red", "blue") for s in ("", "-2")}
    for step in range(replay.timeline.last() + 1):
        state, lines = draw(State(step), replay, size, COLOUR)
        tiles = tiles_on(lines, replay.scene(step), state.viewport, COLOUR)
        assert len(tiles) == 144
        occupied = {stack.cell for stack in replay.timeline[step].stacks}
        for (row, column), tile in tiles.items():
            clear = [line[0] for line in tile]
            if (row, column) not in occupied:  # The cell just left too: no chip may stand for it.
                clear = [each for line in tile for each in line]
            elif (row - 1, column) in occupied and len(tile) > 1:
                clear += tile[0]
            assert {style.bgcolor for _, style in clear} <= grounds


def test_the_official_board_uses_the_room_and_has_its_legend():
    replay = replay_in(stacks, "tall-stacks.txt")
    tiles = [draw(State(33), replay, size, COLOUR)[0].viewport.tile for size in SIZES[:3]]
    assert tiles == [(4, 1), (6, 2), (6, 1)]
    for size in SIZES[:2]:
        text = screen_text(replay, State(34), size)
        assert re.search("R +reverses a group", text) and re.search("B +turns a mover back", text)
        assert "6 of 4" not in text


def test_the_terminal_ends_up_showing_each_screen():
    replay, terminal, painter = replay_of("s1"), pyte.Screen(80, 24), Painter()
    for _, _, lines in walk(replay, Size(80, 24), COLOUR, Random(3)):
        pyte.Stream(terminal).feed(painter.paint(lines))
        anew = pyte.Screen(80, 24)
        pyte.Stream(anew).feed(Painter().paint(lines))
        assert all(terminal.buffer[y][x] == anew.buffer[y][x] for y in range(24) for x in range(80))


def test_sprites_of_different_kinds_are_never_equal():
    up, down = Heading.UP, Heading.DOWN
    sprites = [Head(up, down), BodyLink(up, down), Fruit(), Crash(), Pile(None)]
    assert len({*sprites, Vacated(up, down), Head(up, down)}) == 6
    assert Head(up, down) != BodyLink(up, down)


def test_the_conformance_checker_sees_a_cache_that_confuses_sprites(monkeypatch):
    for kind in (Head, BodyLink):
        monkeypatch.setattr(kind, "__eq__", tuple.__eq__)
    assert "pictures: step" in "".join(faults(games.find("snake"), [str(replay_of("s1").case)]))
