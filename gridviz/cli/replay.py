"""`gridviz GAME CASE`.

Rich and the player are imported only when something is drawn, which keeps `--answer` quick.
"""

from collections.abc import Callable, Iterator
from typing import Annotated, Any

import typer

from gridviz import games
from gridviz.cli import output
from gridviz.cli.cases import load_case
from gridviz.core.errors import UserError
from gridviz.core.game import AnyGame, Frame
from gridviz.core.grid import one_based
from gridviz.core.language import say
from gridviz.core.source import display_name
from gridviz.player.replay import Replay, verdict

_SLOWEST, _FASTEST = 0.25, 1000


def replay_command(game_name: str) -> Callable[..., None]:
    def command(
        path: Annotated[
            str,
            typer.Argument(metavar="CASE", help=say("The input file, or - for standard input.")),
        ],
        step: Annotated[bool, typer.Option("--step", help=say("Start paused."))] = False,
        speed: Annotated[
            float, typer.Option(metavar="N", help=say("Steps a second, from 0.25 to 1000."))
        ] = 4,
        at: Annotated[
            int | None, typer.Option(metavar="STEP", help=say("Start paused on this step."))
        ] = None,
        breaks: Annotated[
            list[str] | None,
            typer.Option(
                "--break",
                metavar="WHAT",
                help=say("Pause on an event (apple, join), a cell (3,4), piece=2 or height=3."),
            ),
        ] = None,
        loop: Annotated[bool, typer.Option("--loop", help=say("Start again at the end."))] = False,
        answer: Annotated[
            bool, typer.Option("--answer", help=say("Print the answer alone."))
        ] = False,
        plain: Annotated[
            bool, typer.Option("--plain", help=say("Print the frames as text."))
        ] = False,
        json: Annotated[
            bool, typer.Option("--json", help=say("Print a JSON frame a line."))
        ] = False,
    ) -> None:
        with output.reporting_errors():
            _check_options(speed, at, answer + plain + json)
            game = games.find(game_name)
            case = load_case(game, path)
            warnings = list(game.broken_limits(case))
            for warning in warnings:
                output.warn(f"{display_name(path)}: {warning}")
            replay = Replay(game, case, display_name(path), breaks or ())
            if answer:
                print(game.answer(case))
            elif json:
                for frame in _frames_from(game, case, at or 0):
                    output.print_json(game.frame_json(frame))
            elif plain or not _can_play():
                _print_plain(game, case, _frames_from(game, case, at or 0))
            else:
                _play(replay, at, step, speed, loop, "; ".join(warnings))

    return command


def _check_options(speed: float, at: int | None, formats: int) -> None:
    if formats > 1:
        raise UserError(say("choose one of --answer, --plain and --json"))
    if not _SLOWEST <= speed <= _FASTEST:
        raise UserError(say("--speed is {speed:g}; expected 0.25 to 1000", speed=speed))
    if at is not None and at < 0:
        raise UserError(say("--at is {step}; expected a step from 0", step=at))


def _past_the_end(at: int, last: int) -> str:
    return say("--at {step} is past the end; showing the last step, {last}", step=at, last=last)


def _frames_from(game: AnyGame, case: Any, first: int) -> Iterator[Frame]:
    for frame in game.frames(case):
        if frame.step < first and frame.answer is not None:
            output.warn(_past_the_end(first, frame.step))
        if frame.step >= first or frame.answer is not None:
            yield frame


def _print_plain(game: AnyGame, case: Any, frames: Iterator[Frame]) -> None:
    from gridviz.render.transcript import Transcriber

    transcriber = Transcriber()
    for frame in frames:
        scene = game.scene(case, frame, one_based)
        print(say("Step {step} ({status})", step=frame.step, status=scene.status))
        print(transcriber.draw(scene))
        if frame.answer is None:
            print(game.narrate(frame, one_based), end="\n\n")
        else:
            print(verdict(game, frame))


def _can_play() -> bool:
    from gridviz.terminal import screen

    return screen.available()


def _play(
    replay: Replay, at: int | None, step: bool, speed: float, loop: bool, notice: str
) -> None:
    from gridviz.player.loop import play
    from gridviz.player.state import State
    from gridviz.terminal.screen import Screen

    timeline = replay.timeline
    first = timeline.clamp(at or 0)
    if at and first < at:
        notice = _past_the_end(at, first)
    state = State(first, playing=not step and at is None, speed=speed, loop=loop, notice=notice)
    screen = Screen()
    try:
        with screen:
            play(replay, state, screen)
    finally:
        print(verdict(replay.game, timeline[timeline.last()]), flush=True)
