"""A program's state drawn as the game draws its own, with what had to be filled in told apart."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from gridviz.align.comparison import Comparison
from gridviz.align.divergence import KnownState
from gridviz.core import fields
from gridviz.core.grid import OPPOSITE, Cell, CellNamer, Heading, heading_between
from gridviz.core.scene import Crash, Head, Label, Link, Pile, Scene, Sprite
from gridviz.trace.aspects import Aspect, all_aspects
from gridviz.trace.decoders import Slots, differing_slots

FieldValues = dict[str, Any]
"""A frame's fields, by name."""

_UNPLACED = ("number", "heading", "headings")


class Boards(NamedTuple):
    """Both are marked where they differ."""

    rules: Scene
    program: Scene
    filled_in: Mapping[Cell, bool]
    """The program's cells that show something of the rules', and whether that is all they show."""


def beside(comparison: Comparison, step: int, rules: Scene, name: CellNamer) -> Boards:
    seen, run, divergence = comparison.seen_on(step), comparison.run, comparison.divergence
    state, at = comparison.state_to_show(seen), min(seen, run.last)
    marked: set[Cell] = set()
    if divergence and divergence.step <= step == seen:
        for aspect, actual in state.items():
            marked |= _differing(comparison, aspect, at, actual)
    cells = set(product(range(1, rules.rows + 1), range(1, rules.columns + 1)))
    if rules.focus not in marked and marked & cells:  # A large board scrolls to the difference.
        rules = replace(rules, focus=min(marked & cells))
    rules = replace(rules, marked=frozenset(marked), is_map=rules.is_map and not marked)
    try:
        program, filled_in = _program(comparison, state, run.frames[at], cells, name)
    except Exception:  # A game's picture need not cope with a state that its rules never reach.
        program, filled_in = replace(rules, sprites={}, labels=None), dict.fromkeys(cells, True)
    return Boards(rules, replace(program, focus=rules.focus, marked=rules.marked), filled_in)


def _differing(comparison: Comparison, aspect: Aspect, step: int, actual: Slots) -> set[Cell]:
    game, run = comparison.game, comparison.run
    expected, frame = run.expected(aspect, step), run.frames[step]
    slots = differing_slots(expected, actual)
    match aspect.kind:
        case "path" if slots:
            return {*expected[()]} ^ {*actual[()]} or {*expected[()][:1], *actual[()][:1]}
        case "position" | "places":
            return {side[slot] for slot in slots for side in (expected, actual) if slot in side}
        case "heading" if slots:
            return {game.scene(frame, str).focus}
        case "headings":
            piles = (getattr(frame, f.name) for f in game.fields if isinstance(f, fields.Piles))
            return {cell for pile in piles for cell, pieces in pile if set(pieces) & set(slots)}
    return {slot for slot in slots if slot}


def _program(
    comparison: Comparison, state: KnownState, frame: Any, cells: set[Cell], name: CellNamer
) -> tuple[Scene, dict[Cell, bool]]:
    game, start = comparison.game, comparison.run.frames[0]
    values = _values(comparison, state, frame)
    for path in (each for each in game.fields if isinstance(each, fields.Path)):
        if all(aspect.name != path.facing for aspect in state):  # It may never have turned.
            last_move = _last_move(comparison, path, frame.step)
            values[path.facing] = last_move or getattr(start, path.facing)
    # A mover that has left the board is drawn in the wall, which no game does for it.
    outside = {
        each.name: values[each.name]
        for each in game.fields
        if isinstance(each, fields.Position) and values[each.name] not in cells
    }

    def draw(changes: FieldValues) -> Scene:
        placed = values | {key: getattr(frame, key) for key in outside} | changes
        return game.scene(replace(frame, events=(), **placed), name)

    scene = draw({})
    sprites = _sprites(scene, state, cells)
    for key, cell in outside.items():
        sprites.pop(getattr(frame, key), None)
        sprites[cell] = Crash()

    own, borrowed = _cells_by_source(game.fields, state, values, cells)
    filled_in = {cell: cell not in own for cell in borrowed}

    # A heading or a number that was not found is drawn on some cell. Another value shows on which.
    found = {aspect.name for aspect in state}
    unknown = {
        aspect.field.name: _another(values[aspect.field.name])
        for aspect in all_aspects(game.fields, start)
        if aspect.kind in _UNPLACED and aspect.name not in found
    }
    others = draw(unknown).sprites if unknown else scene.sprites
    for cell in own & scene.sprites.keys() & sprites.keys():
        one, other = scene.sprites[cell], others.get(cell)
        if _bare(one) != _bare(other):
            filled_in[cell] = False
        elif isinstance(one, Pile) and one != other:
            sprites[cell] = _bare(one)
    return replace(scene, sprites=sprites), filled_in


def _last_move(comparison: Comparison, path: fields.Path, step: int) -> Heading | None:
    """The way that the program's own head last went."""
    heads = (
        slots[()] if aspect.kind == "position" else slots[()][0]
        for seen in range(step, -1, -1)
        for aspect, slots in comparison.states.get(seen, {}).items()
        if aspect.field is path and slots.get(())
    )
    head = next(heads, None)
    before = next((cell for cell in heads if cell != head), None)
    return head and before and heading_between(before, head)


def _cells_by_source(
    declared: Sequence[fields.Field[Any]], state: KnownState, values: FieldValues, cells: set[Cell]
) -> tuple[set[Cell], set[Cell]]:
    """Where the program has put something, and where only the rules have."""
    own, borrowed = set[Cell](), set[Cell]()
    for each in declared:
        found = [aspect for aspect in state if aspect.field is each]
        if isinstance(each, fields.Grid):
            borrowed |= set() if found else cells
            continue
        value = each.thaw(values[each.name])
        drawn = known = {cell for cell in cells if each.at(value, cell)}
        if all(aspect.is_fallback for aspect in found):  # A path's head, or nothing at all.
            known = {cell for aspect in found for cell in state[aspect].values()}
        own |= known
        borrowed |= drawn - known
    return own, borrowed


def _sprites(scene: Scene, state: KnownState, cells: set[Cell]) -> dict[Cell, Any]:
    sprites: dict[Cell, Any] = {c: s if c in cells else Crash() for c, s in scene.sprites.items()}
    for aspect, slots in state.items():
        for cell in sprites.keys() & slots.keys():
            sprite = sprites[cell]
            if aspect.kind == "occupants" and isinstance(sprite, Label):
                sprites[cell] = sprite._replace(heading=None)  # Only one part of it was read.
            elif isinstance(aspect.field, fields.Cells) and isinstance(sprite, Head | Link):
                sprites[cell] = sprite._replace(on_fruit=True)  # The body would hide it.
    return sprites


def _bare(sprite: Sprite | None) -> Sprite | None:
    """Without the arrows and marks that it can do without."""
    match sprite:
        case Pile(pieces):
            return Pile(tuple(piece._replace(heading=None) for piece in pieces))
        case Label(text):
            return Label(text)
    return sprite


def _another(value: Any) -> Any:
    if isinstance(value, Heading):
        return OPPOSITE[value]
    if isinstance(value, tuple):
        return _like(value, [*map(_another, value)])
    return value - 1 if value else 1


def _like(record: Any, parts: Sequence[Any]) -> Any:
    return record._make(parts) if hasattr(record, "_make") else tuple(parts)


def _values(comparison: Comparison, state: KnownState, frame: Any) -> FieldValues:
    """Of a field's aspects the fullest is drawn, unless another is the one that departs."""
    departed = comparison.divergence and comparison.divergence.aspect
    values = {each.name: getattr(frame, each.name) for each in comparison.game.fields}
    chosen: dict[str, Aspect] = {}
    for aspect in state:
        key = aspect.name if aspect.kind == "number" else aspect.field.name
        if aspect is departed or key not in chosen:
            chosen[key] = aspect
    for aspect in chosen.values():
        key = aspect.field.name
        start = getattr(comparison.run.frames[0], key)
        values[key] = _as_field(aspect, state[aspect], values[key], start)
    return values


def _as_field(aspect: Aspect, slots: Slots, rules: Any, start: Any) -> Any:
    """A field's value in a frame. `rules` and `start` fill in what the aspect does not tell."""
    is_part = aspect.name != aspect.field.name
    match aspect.kind:
        case "number" if is_part:
            return _like(rules, [*rules[: aspect.index], slots[()], *rules[aspect.index + 1 :]])
        case "position" if is_part:
            return rules if rules[0] == slots[()] else (slots[()],)
        case "cells" if aspect.name == "marks":
            return _threaded(set(slots), rules)
        case "cells" if is_part:
            done = max(map(max, rules))
            return _grid(start, lambda cell, old: done if cell in slots else old)
        case "cells":
            return frozenset(slots)
        case "grid":
            return _grid(rules, slots.get)
        case "piles":
            return tuple(fields.Stack(*pile) for pile in sorted(slots.items()))
        case "places":
            order = [piece for _, pieces in rules for piece in pieces]
            cells = sorted(set(slots.values()))
            return tuple(
                fields.Stack(cell, tuple(p for p in order if slots.get(p) == cell))
                for cell in cells
            )
        case "headings":
            return tuple(slots.get(piece, old) for piece, old in enumerate(rules, 1))
        case "occupants":
            part: str = aspect.field.compared  # type: ignore[attr-defined]
            known = {getattr(record, part): record for _, record in (*start, *rules)}
            return tuple(
                (c, known.get(v) or start[0][1]._replace(**{part: v}))
                for c, v in sorted(slots.items())
            )
    return slots[()]


def _grid(rows: Any, value_of: Any) -> Any:
    return tuple(
        tuple(value_of((r, c), old) for c, old in enumerate(row, 1))
        for r, row in enumerate(rows, 1)
    )


def _threaded(cells: set[Cell], rules: Sequence[Cell]) -> tuple[Cell, ...]:
    """Marked cells in some order: the rules' as far as it goes, and then any that touch."""
    path = [cell for cell in rules if cell in cells]
    rest = sorted(cells.difference(path))
    while rest:
        path.append(next((c for c in rest if path and heading_between(path[-1], c)), rest[0]))
        rest.remove(path[-1])
    return tuple(path)
