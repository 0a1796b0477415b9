"""Opens the player. It and Rich are imported only then, which keeps `--answer` quick."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gridviz.cli import output
from gridviz.core.errors import UserError
from gridviz.core.language import say

if TYPE_CHECKING:
    from gridviz.player.feed import Feed
    from gridviz.view.view import View

_SLOWEST, _FASTEST = 0.25, 1000


@dataclass(frozen=True)
class Viewing:
    """How the user wants to watch."""

    speed: float
    at: int | None
    paused: bool = True
    loop: bool = False

    def __post_init__(self) -> None:
        if not _SLOWEST <= self.speed <= _FASTEST:
            raise UserError(say("--speed is {speed:g}; expected 0.25 to 1000", speed=self.speed))
        if self.at is not None and self.at < 0:
            raise UserError(say("--at is {step}; expected a step from 0", step=self.at))


def can_play() -> bool:
    from gridviz.terminal import screen

    return screen.available()


def past_the_end(at: int, last: int) -> str:
    return say("step {step} is past the end; showing the last step, {last}", step=at, last=last)


def watch(feed: "Feed", viewing: Viewing, notice: str = "") -> None:
    """Plays until the reader quits."""
    from gridviz.player import loop
    from gridviz.player.state import State

    view, at = feed.latest(), viewing.at
    first = view.timeline.clamp(view.opening_step if at is None else at)
    if at and first < at:
        notice = past_the_end(at, first)
    playing = not viewing.paused and at is None
    loop.watch(feed, State(first, playing, viewing.speed, loop=viewing.loop, notice=notice))


def first_step(view: "View", at: int | None) -> int:
    """The step to print from. One past the end gets a warning."""
    first = view.timeline.clamp(at or 0)
    if at and first < at:
        output.warn(past_the_end(at, first))
    return first
