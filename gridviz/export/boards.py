"""The boards of a step, whatever kind of replay it is."""

from gridviz.core.grid import one_based
from gridviz.core.language import printable
from gridviz.player.debug.pair import PairReplay, Pane
from gridviz.player.playable import Playable
from gridviz.player.program.replay import ProgramReplay
from gridviz.player.program.view import MOST_SHEETS

_LONGEST_TITLE = 48


def titled_panes(replay: Playable, step: int) -> list[tuple[str, Pane]]:
    """A game's board needs no title. A program may have no board."""
    if isinstance(replay, ProgramReplay):
        return [
            (printable(sheet.title), Pane(replay.sheet_scene(step, index)))
            for index, sheet in enumerate(replay.show.sheets[:MOST_SHEETS])
        ]
    if isinstance(replay, PairReplay) and (panes := replay.panes(step, one_based)):
        return list(zip(replay.labels(step, _LONGEST_TITLE), panes, strict=True))
    return [] if replay.mode == "compare" else [("", Pane(replay.scene(step)))]
