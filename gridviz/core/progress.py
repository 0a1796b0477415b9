"""How slow work tells of itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Told the stage, how much of it is done, and how much there is, if that is known."""


def no_progress(stage: str, done: int, total: int | None) -> None:
    """The `Progress` of work that nobody watches."""
