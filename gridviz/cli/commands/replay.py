"""`gridviz GAME CASE`."""

from collections.abc import Callable, Iterator
from itertools import chain, pairwise
from typing import Annotated, Any

import typer

from gridviz import games
from gridviz.cli import options, output
from gridviz.cli.inputs import load_file, warn_of_case
from gridviz.cli.playing import can_play, past_the_end, watch_replay
from gridviz.cli.presentation import Presentation, with_replay_options
from gridviz.core.frames import Frame
from gridviz.core.grid import one_based
from gridviz.core.language import say
from gridviz.games.base.simulation import Game
from gridviz.games.case_file import CaseFile
from gridviz.player.replay import Replay, until_settled, verdict


def make_command(game_name: str) -> Callable[..., None]:
    @with_replay_options(
        "WHAT",
        say("Pause on a cell (3,4) or an event; see the game's page in the manual."),
        say("Print the answer alone."),
    )
    def command(
        shown: Presentation,
        path: Annotated[
            str,
            typer.Argument(metavar="CASE", help=say("The input file, or - for standard input.")),
        ],
        wanted: Annotated[int | None, options.case()] = None,
    ) -> None:
        game = games.find(game_name, only_to_replay=True)
        file = load_file(game, path)
        numbers = file.numbers(wanted)
        case = file.samples[numbers[0] - 1].case
        replay = Replay(game, case, file.name(numbers[0]), shown.breaks)
        if shown.answer:
            _print_answers(file, numbers)
            return
        warn_of_case(file, numbers[0])
        notices = file.warnings(numbers[0])
        if hint := file.hint(wanted):
            output.inform(hint)
            notices.insert(0, hint)
        first = shown.viewing.at or 0
        if shown.export:
            shown.export.write(lambda: replay)
        elif shown.json:
            for frame in _from_step(first, game.frames(case)):
                output.print_json(game.frame_json(frame))
        elif shown.plain or not can_play():
            frames = game.frames(case) if shown.plain else until_settled(game, case, first)
            _print_plain(game, case, _from_step(first, frames))
        else:
            try:
                watch_replay(replay, shown.viewing, "; ".join(notices))
            finally:
                print(verdict(game, replay.timeline[replay.timeline.last()]), flush=True)

    return command


def _print_answers(file: CaseFile, numbers: range) -> None:
    for number in numbers:
        warn_of_case(file, number)
        if answer := str(file.samples[number - 1].output):
            print(answer)


def _from_step(first: int, frames: Iterator[Frame]) -> Iterator[Frame]:
    for frame in frames:
        if frame.step < first and frame.answer is not None:
            output.warn(past_the_end(first, frame.step))
        if frame.step >= first or frame.answer is not None:
            yield frame


def _print_plain(game: Game, case: Any, frames: Iterator[Frame]) -> None:
    from gridviz.render.transcript import Transcriber, heading

    transcriber = Transcriber()
    for frame, following in pairwise(chain(frames, [None])):
        assert frame is not None
        scene = game.scene(frame, one_based)
        print(heading(frame.step, scene))
        print(transcriber.draw(scene))
        if following is not None:
            print(game.narrate(frame, one_based), end="\n\n")
        elif frame.answer is not None:
            print(verdict(game, frame))
        else:
            print(verdict(game, frame, game.solve(case)), flush=True)
            output.inform(
                say("From here the game only repeats itself. Add --plain for every step.")
            )
