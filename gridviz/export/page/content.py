"""What a page shows, as plain data: what is in each frame, and what goes for them all."""

from collections.abc import Iterable
from typing import Any

from gridviz.core.grid import one_based
from gridviz.core.language import printable, say
from gridviz.core.scene import Gauge, Panel, Row, Span, Sprite
from gridviz.export.boards import titled_panes
from gridviz.export.page.shapes import THEME, Shape, label_size, shapes
from gridviz.player.debug import words as debug_words
from gridviz.player.debug.pair import PairReplay, Pane
from gridviz.player.playable import Playable
from gridviz.player.program.replay import ProgramReplay
from gridviz.render.lines import gauge, label

Data = dict[str, Any]

_MOST_TEXT_LINES = 2000


class Content:
    def __init__(self, replay: Playable, board_only: bool) -> None:
        self._replay, self._board_only = replay, board_only
        self._numbers: dict[tuple[Sprite, str, int], int] = {}

    @property
    def sprites(self) -> list[list[Shape]]:
        """Those of the frames so far, which name them by their places here."""
        return [list(shapes(*key)) for key in self._numbers]

    def frame(self, step: int) -> Data:
        replay = self._replay
        panes = titled_panes(replay, step)
        frame: Data = {"boards": [self._board(title, pane) for title, pane in panes]}
        if self._board_only:
            return frame
        scene = panes[0][1].scene if replay.mode == "game" else replay.scene(step)
        result = replay.result(step)
        lead = (result._replace(text=result.text.strip()), Span(" ")) if result else ()
        hits = replay.hits(step)
        frame["status"] = " · ".join([*hits, scene.status])
        frame["sentence"] = _row((*lead, Span(replay.sentence(step))))
        if isinstance(replay, PairReplay):
            return frame | _pair_frame(replay, step, [pane for _, pane in panes])
        if isinstance(replay, ProgramReplay):
            return frame | _program_frame(replay, step)
        return frame | _panel(scene.panel)

    def constants(self) -> Data:
        replay = self._replay
        if self._board_only or not isinstance(replay, PairReplay | ProgramReplay):
            return {}
        source = [
            printable(line.rstrip()) for line in "\n".join(replay.source).rstrip().split("\n")
        ]
        own = _pair(replay) if isinstance(replay, PairReplay) else _program(replay)
        return {"source": source} | own

    def _board(self, title: str, pane: Pane) -> Data:
        scene, numbers = pane.scene, self._numbers
        ground, sprites = list(scene.ground), {}
        for (row, column), sprite in scene.sprites.items():
            is_inside = 0 < row <= len(ground) and 0 < column <= len(ground[0])
            key = sprite, ground[row - 1][column - 1] if is_inside else "wall", scene.label_width
            sprites[f"{row},{column}"] = numbers.setdefault(key, len(numbers))
        return {
            "title": title,
            "ground": ground,
            "labels": list(scene.labels or ()),
            "labelSize": label_size(scene.label_width),
            "sprites": sprites,
            "marked": {f"{row},{column}": True for row, column in sorted(scene.marked)},
            "unsure": {f"{r},{c}": whole for (r, c), whole in (pane.filled_in or {}).items()},
            "origin": scene.origin or (1, 1),
            "focus": scene.focus,
            "legend": _row(pane.legend),
        }


def _row(row: Row) -> list[tuple[str, str]]:
    """Texts, each with its tone."""
    parts = (gauge(part, THEME) if isinstance(part, Gauge) else [part] for part in row)
    return [
        (label(span, THEME), span.tone) for spans in parts for span in spans if span != Span("")
    ]


def _rows(rows: Iterable[Row]) -> list[list[tuple[str, str]]]:
    return list(map(_row, rows))


def _panel(panel: Panel) -> Data:
    alert = [(Span(panel.alert, "bad"),)] if panel.alert else []
    return {
        "facts": _rows([*panel.facts, *alert]),
        "heading": panel.title,
        "items": _rows(panel.items),
        "current": panel.current,
        "legend": _rows(panel.legend),
    }


def _program_frame(replay: ProgramReplay, step: int) -> Data:
    place = {"line": replay.show.line(step), "atFault": replay.is_at_fault(step)}
    return _panel(replay.panel(step)) | place


def _program(replay: ProgramReplay) -> Data:
    session = replay.show.session
    texts = (say("Input"), session.text), (say("Output"), session.exit.output)
    notes = [
        {"text": note.text, "step": note.step, "isFault": note.is_fault}
        for note in replay.show.notes
    ]
    return {
        "file": printable(session.program.solution.path.name),
        "notes": notes,
        "texts": _texts((title, list(map(printable, text.splitlines()))) for title, text in texts),
    }


def _pair_frame(replay: PairReplay, step: int, panes: list[Pane]) -> Data:
    is_filled_in = replay.report.traced and any(pane.filled_in for pane in panes)
    readings = replay.value_rows(step, one_based)
    return {
        "verdict": " ".join(replay.verdict(step, one_based)),
        "aside": debug_words.filled_in() * is_filled_in,
        "values": [(r.label, r.expected or "?", r.actual or "?", r.differs) for r in readings],
    }


def _pair(replay: PairReplay) -> Data:
    report = replay.report
    chain = [
        {"line": link.line, "step": link.step, "text": debug_words.link(link)}
        for link in report.chain
    ]
    notes = filter(None, [replay.warning, *debug_words.notes(report)])
    return {
        "file": printable(report.result.solution.path.name),
        "departure": replay.divergence_step,
        "line": replay.line,
        "counterpart": replay.counterpart(),
        "chain": chain,
        "cause": debug_words.cause(report),
        "edit": debug_words.edit(report),
        "notes": [{"text": text} for text in notes],
        "texts": _texts([(say("Input"), replay.input), *replay.outputs()]),
    }


def _texts(parts: Iterable[tuple[str, list[str]]]) -> list[tuple[str, str]]:
    return [
        (title, "\n".join(lines[:_MOST_TEXT_LINES] + ["..."] * (len(lines) > _MOST_TEXT_LINES)))
        for title, lines in parts
    ]
