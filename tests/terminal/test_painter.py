import pyte
from hypothesis import given, settings
from hypothesis import strategies as st

from gridviz.games import snake
from gridviz.player.bindings import bindings
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.player.update import press
from gridviz.render.canvas import Size
from gridviz.terminal.painter import Painter
from gridviz.view.rules import RulesView
from tests.support.large import circling_snake
from tests.support.screens import COLOUR, THEMES, replay_of

KEYS = [
    keys.split()[0] for binding in bindings(State(), replay_of("s1")) for keys in binding.actions
] + ["enter"]
SIZES = [Size(80, 24), Size(100, 24), Size(61, 30), Size(40, 12), Size(12, 4)]
LARGE = RulesView(snake.GAME, circling_snake(100, 100, 300), "뱀 예제.txt")


def shown(size, codes):
    screen = pyte.Screen(*size)
    pyte.Stream(screen).feed("\x1b[?7l" + codes)
    return [[screen.buffer[y][x] for x in range(size.width)] for y in range(size.height)]


@settings(max_examples=20)
@given(
    st.sampled_from([replay_of("s1"), replay_of("g1"), LARGE]),
    st.sampled_from(THEMES),
    st.lists(st.sampled_from(KEYS + SIZES), min_size=5, max_size=20),
)
def test_painting_the_changes_equals_painting_everything(replay, theme, happenings):
    state, size, painter, codes = State(), SIZES[0], Painter(), ""
    for happening in happenings:
        if isinstance(happening, Size):
            size = happening
            painter.forget()
        else:
            state = press(state, replay, happening)
        state, lines = draw(state, replay, size, theme)
        codes += painter.paint(lines)
    assert shown(size, codes) == shown(size, Painter().paint(lines))


def test_a_step_sends_little_and_no_change_sends_nothing():
    painter = Painter()
    whole, step, again = (
        painter.paint(draw(State(step), LARGE, Size(240, 110), COLOUR)[1])
        for step in (150, 151, 151)
    )
    assert len(step) * 100 < len(whole)
    assert again == ""
