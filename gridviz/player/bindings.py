"""The key table. The help screen is drawn from it too."""

from functools import cache

from gridviz.core.grid import DOWN, LEFT, RIGHT, UP
from gridviz.core.language import say
from gridviz.player import actions
from gridviz.player.actions import Action, Binding
from gridviz.player.playable import Mode


def bindings(mode: Mode) -> list[Binding]:
    step, page, tenth, pan = actions.step_by, actions.page_by, actions.to_tenth, actions.pan
    is_game = mode in ("game", "debug")
    return [
        *_own_bindings(mode),
        Binding("Space", say("play, pause"), {"space": actions.toggle_play}),
        Binding(
            "Right Left  . ,  l h",
            say("a step forward, back"),
            {"right . l": step(1), "left , h": step(-1)},
        ),
        Binding(
            "PgDn PgUp",
            say("a turn, or ten steps") if is_game else say("ten steps"),
            {"pagedown down": page(1), "pageup up": page(-1)},
        ),
        Binding(
            "] [",
            say("next, previous event or breakpoint"),
            {"]": actions.next_mark, "[": actions.previous_mark},
        ),
        Binding("Home End  g G", say("first, last"), {"home g": tenth(0), "end G": tenth(10)}),
        Binding("0-9", say("jump by tenths"), {str(n): tenth(n) for n in range(10)}),
        Binding(":", say("go to a step"), {":": actions.ask_for_step}),
        Binding("+ -", say("faster, slower"), {"+ =": actions.faster, "- _": actions.slower}),
        *[Binding("i", say("count rows and columns from 0 or 1"), {"i": actions.toggle_base})]
        * is_game,
        Binding("z x", say("zoom in, out"), {"z": actions.zoom_by(1), "x": actions.zoom_by(-1)}),
        Binding(
            "w a s d",
            say("pan a large board"),
            {"w": pan(UP), "a": pan(LEFT), "s": pan(DOWN), "d": pan(RIGHT)},
        ),
        Binding("f", say("follow the action again"), {"f": actions.follow}),
        Binding("o", say("overview of the whole board"), {"o": actions.toggle_overview}),
        Binding("?", say("this help"), {"?": actions.show_help}),
        Binding("q  Ctrl+C", say("quit"), {"q": actions.leave}),
    ]


def _own_bindings(mode: Mode) -> list[Binding]:
    """They come first, and take a key from any that follow."""
    again = Binding("r", say("run the edited file again"), {"r": actions.run_again})
    if mode == "game":
        return []
    if mode in ("debug", "compare"):
        from gridviz.player.debug.bindings import debug_bindings

        return [*debug_bindings(), again]
    from gridviz.player.program.bindings import program_bindings

    return [*program_bindings(mode == "picking"), again]


def action_for(key: str, mode: Mode) -> Action | None:
    """A capital with no meaning of its own acts as its small letter, for Caps Lock."""
    table = _table(mode)
    return table.get(key) or table.get(key.lower())


@cache
def _table(mode: Mode) -> dict[str, Action]:
    return {
        key: action
        for binding in reversed(bindings(mode))
        for keys, action in binding.actions.items()
        for key in keys.split()
    }
