"""Where the player gets its view from."""

from collections.abc import Iterator
from contextlib import contextmanager

from gridviz.player.state import State
from gridviz.view.view import View


class Feed:
    """One view that never changes. A subclass may bring fuller ones, or run a program again."""

    def __init__(self, view: View) -> None:
        self._view = view

    def latest(self) -> View:
        return self._view

    def offered_step(self) -> int | None:
        """The step on which a second look has the two part, while that look is held back."""
        return None

    def take_offer(self) -> None:
        """Makes the second look the latest view."""

    @contextmanager
    def working_behind(self) -> Iterator[None]:
        """Goes on with any work, such as the search for a fix, while the view is on the screen."""
        yield

    def search_further(self) -> None:
        """Takes up a search for a fix that has run out of budget."""

    def is_outdated(self) -> bool:
        """Whether the program's file has been saved with a change."""
        return False

    def rerun(self, state: State) -> State:
        """The state to go on in, once the file has been run again."""
        return state
