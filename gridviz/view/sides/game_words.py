"""A departure in a sentence, in the game's terms."""

from collections.abc import Iterable
from typing import Any

from gridviz.align.divergence import Divergence, Kind
from gridviz.core.fields import Grid
from gridviz.core.grid import Cell, CellNamer, counted, heading_between
from gridviz.core.language import heading_word, say
from gridviz.trace.aspects import Aspect

_MOST_CELLS = 3


def describe(divergence: Divergence, name: CellNamer) -> str:
    if divergence.aspect:
        return _state(divergence, name)
    return {
        Kind.CARRIES_ON: say("The game ends on this step, but your program plays on."),
        Kind.STOPS_EARLY: say("The rules play this step, but your program stops instead."),
        Kind.CRASHES: say("Your program crashes on this step."),
        Kind.NEVER_ENDS: say("Your program is still going round here when its time is up."),
        Kind.WRONG_NUMBER: say(
            "No difference was seen before the last step, but the output is wrong."
        ),
    }[divergence.kind]


def noun_of(aspect: Aspect) -> str:
    """A record's `noun` lists one for each of its parts."""
    nouns = _nouns(aspect)
    return nouns[aspect.index] if aspect.index < len(nouns) else aspect.name.replace("_", " ")


def value_word(aspect: Aspect, value: Any) -> str:
    """A grid's `noun` may list a word for each value from 0. Empty if it does not."""
    words = _nouns(aspect) if aspect.kind == "grid" else []
    return words[value] if len(words) > 1 and value in range(len(words)) else ""


def _content(aspect: Aspect, value: Any) -> str:
    """Empty for an empty cell. A noun with `{value}` in it is for a thing of some size."""
    if "{value}" in aspect.field.noun:
        return _nouns(aspect, value)[0] if value else ""
    return "" if value is None else value_word(aspect, value) or str(value)


def _nouns(aspect: Aspect, value: object = "") -> list[str]:
    return say(aspect.field.noun, value=value).split(", ") if aspect.field.noun else []


def _state(divergence: Divergence, name: CellNamer) -> str:
    aspect, expected, actual = divergence.aspect, divergence.expected, divergence.actual
    assert aspect and expected is not None and actual is not None
    slot = divergence.slots[0]
    right, wrong, before = expected.get(slot), actual.get(slot), (divergence.before or {}).get(slot)
    noun = noun_of(aspect)
    match aspect.kind:
        case "heading":
            return _facing(noun, right, wrong)
        case "headings":
            return _facing(_piece(slot, name), right, wrong)
        case "position":
            return _moved(
                say("the head") if aspect.is_fallback else noun, before, right, wrong, name
            )
        case "places":
            return _moved(_piece(slot, name), before, right, wrong, name)
        case "path":
            return _path(before, right, wrong, name)
        case "cells" if aspect.is_fallback and isinstance(aspect.field, Grid):
            return _visited(name(slot), right is not None)
        case "cells":
            return _members(noun, expected.keys(), actual.keys(), name)
        case "piles":
            return _piles(divergence, name)
        case "grid" | "occupants":
            more = say(" Other cells that differ: {count}.", count=len(divergence.slots) - 1)
            return _holds(aspect, name(slot), right, wrong) + more * (len(divergence.slots) > 1)
    return _should_be(noun, right, wrong)


def _should_be(what: str, expected: object, actual: object) -> str:
    text = say(
        "{what} should be {expected}, but in your program it is {actual}.",
        what=what,
        expected=expected,
        actual=actual,
    )
    return _sentence(text)


def _sentence(text: str) -> str:
    """A field's own name keeps its case."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "piece ")) else text


def _holds(aspect: Aspect, cell: str, right: Any, wrong: Any) -> str:
    expected, actual = _content(aspect, right), _content(aspect, wrong)
    if value_word(aspect, right) and actual:
        return say(
            "{cell} should be {expected}, but in your program it is {actual}.",
            cell=cell,
            expected=expected,
            actual=actual,
        )
    if not expected:
        return say(
            "{cell} should be empty, but in your program it holds {actual}.",
            cell=cell,
            actual=actual,
        )
    if not actual:
        return say(
            "{cell} should hold {expected}, but in your program it is empty.",
            cell=cell,
            expected=expected,
        )
    return say(
        "{cell} should hold {expected}, but in your program it holds {actual}.",
        cell=cell,
        expected=expected,
        actual=actual,
    )


def _visited(cell: str, should_be: bool) -> str:
    if should_be:
        return say("{cell} has been visited, but your program has not marked it.", cell=cell)
    return say("{cell} has not been visited, but your program has marked it.", cell=cell)


def _piece(number: int, name: CellNamer) -> str:
    return say("piece {number}", number=counted(number, name))


def _facing(what: str, right: Any, wrong: Any) -> str:
    return _sentence(
        say(
            "{what} should face {expected}, but in your program it faces {actual}.",
            what=what,
            expected=heading_word(right),
            actual=heading_word(wrong),
        )
    )


def _moved(what: str, before: Cell | None, right: Any, wrong: Any, name: CellNamer) -> str:
    ways = [before and heading_between(before, cell) for cell in (right, wrong)]
    if ways[0] and ways[1]:
        text = say(
            "In your program {what} moved {actual}, not {expected}.",
            what=what,
            expected=heading_word(ways[0]),
            actual=heading_word(ways[1]),
        )
    else:
        text = say(
            "{what} should be on {expected}, but your program has it on {actual}.",
            what=what,
            expected=name(right),
            actual=name(wrong),
        )
    return _sentence(text)


def _path(before: Any, right: Any, wrong: Any, name: CellNamer) -> str:
    if wrong and wrong[0] != right[0]:
        return _moved(say("the head"), before and before[0], right[0], wrong[0], name)
    if len(wrong) != len(right):
        return _should_be(say("the length"), len(right), len(wrong))
    ours, theirs = next(pair for pair in zip(right, wrong, strict=True) if pair[0] != pair[1])
    return _moved(say("the body"), None, ours, theirs, name)


def _members(noun: str, right: Iterable[Cell], wrong: Iterable[Cell], name: CellNamer) -> str:
    extra, missing = (
        " ".join(map(name, sorted(cells)[:_MOST_CELLS]))
        for cells in ({*wrong} - {*right}, {*right} - {*wrong})
    )
    if extra and missing:
        return say(
            "Your program has no {what} on {expected}, and has one on {actual} instead.",
            what=noun,
            expected=missing,
            actual=extra,
        )
    if extra:
        return say(
            "There should be no {what} on {cells}, but your program has one.",
            what=noun,
            cells=extra,
        )
    return say(
        "Your program has no {what} on {cells}, but there should be one.", what=noun, cells=missing
    )


def _piles(divergence: Divergence, name: CellNamer) -> str:
    sides = divergence.before, divergence.expected, divergence.actual
    before, right, wrong = (
        {p: cell for cell, pile in (s or {}).items() for p in pile} for s in sides
    )
    expected, actual = divergence.expected or {}, divergence.actual or {}
    if sorted(p for pile in actual.values() for p in pile) == sorted(right):
        misplaced = [piece for piece in right if wrong[piece] != right[piece]]
        if misplaced:  # The lowest is the one that carried the rest.
            piece = min(misplaced, key=lambda p: (divergence.before or {})[before[p]].index(p))
            return _moved(_piece(piece, name), before[piece], right[piece], wrong[piece], name)
    cell = divergence.slots[0]

    def numbers(pile: Iterable[int]) -> str:
        return "+".join(str(counted(piece, name)) for piece in pile) or say("nothing")

    return say(
        "From the bottom, {cell} should hold {expected}, but in your program it holds {actual}.",
        cell=name(cell),
        expected=numbers(expected.get(cell, ())),
        actual=numbers(actual.get(cell, ())),
    )
