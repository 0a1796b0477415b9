"""Breakpoints and rule counts, derived from the situations that a game's events show."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gridviz.core.events import Event, When, kind_of
from gridviz.games.base.simulation import Simulation

Tag = str | tuple[int, int] | tuple[str, int]
"""What a breakpoint can wait for: `"apple"`, the cell `(3, 4)`, or `("piece", 2)`."""


def breakpoint_names(game: Simulation[Any]) -> dict[str, range | None]:
    """What `--break` accepts besides cells, with the values that each takes."""
    whens = [when for kind in game.event_kinds() for when in _shown_by(kind)]
    whens.sort(key=lambda when: bool(when.words))  # Those that are only breakpoints come first.
    return {when.id: when.values(game.case) if when.values else None for when in whens}


def hits(game: Simulation[Any], wanted: frozenset[Tag]) -> Iterator[Tag]:
    """Those of the `wanted` breakpoints that the step which has just been played hits."""
    ids = {tag if isinstance(tag, str) else tag[0] for tag in wanted}
    for event in game.events:
        tags: list[Any] = [getattr(event, "cell")] if event.arrives else []  # noqa: B009
        for when in _shown_by(type(event)):
            if when.id in ids and (found := when.test(event, game)):
                tags += [(when.id, value) for value in found] if when.values else [when.id]
        yield from wanted.intersection(tags)


def counted_words(rules: type[Simulation[Any]]) -> dict[str, str]:
    """The situations that `check` counts, with its words for each."""
    return {w.id: w.words for kind in rules.event_kinds() for w in kind.shows if w.words}


def noticed(game: Simulation[Any]) -> frozenset[str]:
    """Plays the game out, and returns the counted situations that came up. A game that counts
    none has the kinds of its events counted.
    """
    awaited = defaultdict[type, list[When]](list)
    if not counted_words(type(game)):
        return frozenset(event.kind for event in game.run())
    for kind in game.event_kinds():
        awaited[kind] = [when for when in kind.shows if when.words]
    seen = set[str]()
    for event in game.run():
        for when in awaited[type(event)]:
            if when.id not in seen and when.test(event, game):
                seen.add(when.id)
    return frozenset(seen)


def _shown_by(kind: type[Event]) -> tuple[When, ...]:
    """An event's situations. One that declares none shows its own kind."""
    return kind.shows or (When(kind_of(kind)),)
