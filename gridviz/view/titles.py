"""What a view is called where there is room for words, rather than for a command's name."""

from gridviz import games
from gridviz.core.language import say
from gridviz.view.view import View


def spoken_title(view: View) -> str:
    """The game's title without the problem's number, or else what the command does."""
    if view.shows_game:
        titles = (entry.title for entry in games.registered() if entry.name == view.title)
        return next(titles, "").partition("(")[0].strip() or view.title
    return say("Comparison") if view.diagnosis else say("Recorded run")
