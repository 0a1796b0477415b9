"""The keys that the player has only for a program."""

from gridviz.core.grid import Heading
from gridviz.core.language import say
from gridviz.player.actions import Binding
from gridviz.player.program import actions


def program_bindings(picking: bool) -> list[Binding]:
    change, scroll = actions.to_change, actions.scroll_source
    moves = {str(heading): actions.move_pick(heading) for heading in Heading}
    picker = [
        Binding("Arrows", say("move to another cell"), moves),
        Binding("] [", say("the cell's next, previous change"), {"]": change(1), "[": change(-1)}),
        Binding(
            "c  Esc", say("stop picking"), {"c escape": actions.stop_picking, "enter": actions.pick}
        ),
    ]
    return [
        *(
            picker
            if picking
            else [Binding("c", say("pick a cell to see its values"), {"c": actions.pick})]
        ),
        Binding(
            "Enter Bksp  > <",
            say("finer steps, and back out"),
            {"enter >": actions.go_finer, "backspace <": actions.go_out},
        ),
        Binding("Tab", say("the next grid"), {"tab": actions.next_sheet}),
        Binding("j k", say("scroll the source"), {"j": scroll(1), "k": scroll(-1)}),
    ]
