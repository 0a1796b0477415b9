"""The legend and the board are held together by the pixels that each one has."""

import pytest

from gridviz import games
from gridviz.core.scene import Figure, Outline, Route, layers_of
from gridviz.export.page.legend import legend
from gridviz.view.rules import RulesView
from gridviz.view.view import BoardPane
from tests.support.pages import data_of
from tests.support.paths import EXAMPLES, ROOT, example
from tests.support.screens import replay_of

FIRST_EXAMPLES = {"snake": "s1", "stacks": "g1"}
GAMES = [entry.name for entry in games.built_in()]
_INKS_OF = """[...document.querySelectorAll("%s")].map((canvas) => {
    const {buffer} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    const pixels = new Set(new Uint32Array(buffer));
    const pixel = (hex) => Number("0xff" + hex.match(/\\w\\w/g).reverse().join(""));
    const {inks} = player.data;
    const has = (name) => inks[name] && pixels.has(pixel(inks[name]));
    return Object.keys(inks).filter((name) => has(name) || has(`${name}-2`));
})"""


def inks_of(page, selector):
    """For each canvas, the inks that it has, in either of their shades."""
    return list(map(set, page.value(_INKS_OF % selector)))


def named_inks(sprites):
    layers = (layer for sprite in sprites for layer in layers_of(sprite))
    return {layer.ink for layer in layers if isinstance(layer, Figure | Route | Outline)}


def steps_with_new_keys(replay):
    seen = set()
    for step in range(replay.timeline.last() + 1):
        if (meanings := {key.meaning for key in replay.scene(step).legend}) - seen:
            seen |= meanings
            yield step


@pytest.mark.parametrize("name", GAMES)
def test_a_games_legend_is_what_its_board_draws(name, opened):
    game, case = games.find(name), example(FIRST_EXAMPLES.get(name, f"{name}1"))
    page, replay = opened(name, case), RulesView(game, game.parse((ROOT / case).read_text()), "")
    steps = list(steps_with_new_keys(replay))
    assert steps
    for step in steps:
        page.value(f"player.seek({step})")
        scene, (board,) = replay.scene(step), inks_of(page, ".window canvas:first-child")
        swatches = inks_of(page, ".key canvas")
        assert page.texts(".key") == [key.meaning for key in scene.legend]
        for key, drawn in zip(scene.legend, swatches, strict=True):
            own = named_inks(swatch.sprite for swatch in key.swatches)
            assert own | {swatch.ground for swatch in key.swatches} <= drawn, key
            assert own | {each.ground for each in key.swatches if not each.sprite} <= board, key
        assert named_inks(scene.sprites.values()) <= set().union(*swatches)


@pytest.mark.parametrize("name", ["shark", "robot"])
def test_no_game_has_the_letters_of_anothers_ground(name, exported):
    data = data_of(exported(name, example(f"{name}1")))
    shapes = [shape for each in [*data["sprites"], *data["textures"].values()] for shape in each]
    assert shapes
    assert not {shape[5] for shape in shapes if shape[0] == "text"} & {"B", "R"}


def test_a_programs_legend_names_its_marks(opened):
    page = opened("run", EXAMPLES / "maze.py", EXAMPLES / "maze.in", "--at", 20)
    keys = dict(zip(page.texts(".key"), inks_of(page, ".key canvas"), strict=True))
    boards = set().union(*inks_of(page, ".window canvas:first-child"))
    assert "mover" in keys["r, c"] & boards
    assert "listed" in keys["queue"] & boards
    page.press("End")  # The queue is empty, and nothing has changed.
    assert {"queue", "changed"} & set(page.texts(".key")) == set() != set(page.texts(".key"))


@pytest.mark.usefixtures("fewer_cases", "no_edit_search")
def test_two_boards_share_one_key_for_each_thing(opened, tmp_path_factory):
    program = tmp_path_factory.getbasetemp() / "dust.py"
    program.write_text((ROOT / "tests/programs/dust.py").read_text().replace("// 5", "// 4"))
    page = opened("debug", "dust", program, example("dust1"), "--seed", 1)
    keys = page.texts(".key")
    assert {"more dust", "the purifier", "differs"} <= set(keys)
    assert len(keys) == len(set(keys))
    assert "marked" in inks_of(page, ".key canvas")[keys.index("differs")]


def test_the_sign_for_what_is_filled_in_is_listed_only_while_it_is_drawn():
    scene = replay_of("s1").scene(0)
    for filled_in, signs in (({}, set()), ({(1, 1): True}, {"?"})):
        keys = legend([BoardPane(scene), BoardPane(scene, filled_in=filled_in)])
        assert {sign for _, sign in keys if sign} == signs
