"""A program's state drawn as the game draws its own, with what had to be filled in told apart."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from gridviz.align.divergence import Divergence
from gridviz.align.lockstep import Lockstep, State
from gridviz.core import fields
from gridviz.core.art import TOKEN
from gridviz.core.grid import OPPOSITE, Cell, CellNamer, Heading, heading_between
from gridviz.core.scene import (
    BodyLink,
    Crash,
    Figure,
    Head,
    Key,
    Label,
    Pile,
    Scene,
    Sprite,
    layers_of,
)
from gridviz.trace import shapes
from gridviz.trace.channels import Declared
from gridviz.trace.rules import RulesTrace, like
from gridviz.trace.shapes import Contrast
from gridviz.trace.shapes.singles import Position
from gridviz.trace.slots import WHOLE

FieldValues = dict[str, Any]
"""A frame's fields, by name."""

_UNDRAWABLE = ArithmeticError, AttributeError, LookupError, TypeError, ValueError
"""How a game's picture may fail on a state that its rules never reach."""


class Boards(NamedTuple):
    """Both are marked where they differ."""

    rules: Scene
    program: Scene
    filled_in: Mapping[Cell, bool]
    """The program's cells that show something of the rules', and whether that is all they show."""


def beside(
    program: Lockstep, found: Divergence | None, step: int, scene: Scene, name: CellNamer
) -> Boards:
    """`scene` is the rules' own picture of that step."""
    seen, rules = program.seen_on(step), program.theirs
    state, played = program.state_to_show(seen), min(seen, rules.last)
    marked = _marked(rules, state, played) if found and found.step <= step == seen else set()
    cells = set(product(range(1, scene.rows + 1), range(1, scene.columns + 1)))
    if scene.focus not in marked and marked & cells:  # A large board scrolls to the difference.
        scene = replace(scene, focus=min(marked & cells))
    is_map = scene.is_map and not marked
    scene = replace(scene, marked=frozenset(marked), is_map=is_map, scrolls=False)
    try:
        values = _values(rules, state, played, found)
        own, filled_in = _drawn(program, state, values, played, cells, name)
    except _UNDRAWABLE:
        own, filled_in = replace(scene, sprites={}, labels=None), dict.fromkeys(cells, True)
    own = replace(own, focus=scene.focus, marked=scene.marked, scrolls=False)
    return Boards(scene, own, filled_in)


def _marked(rules: RulesTrace, state: State, step: int) -> set[Cell]:
    """The cells on which either side has something that the other lacks."""
    game, frame = rules.game, rules.frames[step]

    def cell_of(slot: Any) -> Cell:
        piles = (getattr(frame, f.name) for f in game.fields if isinstance(f, fields.Piles))
        holding = (cell for pile in piles for cell, pieces in pile if slot in pieces)
        return next(holding, None) or game.scene(frame, str).focus

    contrasts = ((each, Contrast(rules.at(each, step), actual)) for each, actual in state.items())
    marks = (channel.shape.marks(contrast, cell_of) for channel, contrast in contrasts)
    return {cell for theirs, yours in marks for cell in theirs | yours}


def _drawn(
    program: Lockstep,
    state: State,
    values: FieldValues,
    step: int,
    cells: set[Cell],
    name: CellNamer,
) -> tuple[Scene, dict[Cell, bool]]:
    """The program's picture, and its cells that are filled in from the rules."""
    rules = program.theirs
    game, start, frame = rules.game, rules.frames[0], rules.frames[step]
    for path in (each for each in game.fields if isinstance(each, fields.Path)):
        if all(channel.name != path.facing for channel in state):  # It may never have turned.
            last_move = _last_move(program, path, step)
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
    unknown = {
        channel.field.name: _another(values[channel.field.name])
        for channel in rules.channels
        if channel.shape in (shapes.NUMBER, shapes.HEADING, shapes.HEADINGS)
        and channel not in state
    }
    others = draw(unknown).sprites if unknown else scene.sprites
    for cell in own & scene.sprites.keys() & sprites.keys():
        one, other = scene.sprites[cell], others.get(cell)
        if _bare(one) != _bare(other):
            filled_in[cell] = False
        elif isinstance(one, Pile) and one != other:
            sprites[cell] = _bare(one)
    for cell in (cell for cell in scene.sprites if scene.shore and not cell[0]):
        if scene.sprites[cell] != others.get(cell):  # The shore has no room for a `?`.
            del sprites[cell]
    return replace(scene, sprites=sprites, legend=_keys_of(scene, sprites)), filled_in


def _keys_of(scene: Scene, sprites: Mapping[Cell, Sprite]) -> list[Key]:
    """The scene's legend, less the keys whose sprites have been changed or taken away."""
    drawn = {None, *(layer for sprite in sprites.values() for layer in layers_of(sprite))}
    return [key for key in scene.legend if key.swatches[0].sprite in drawn]


def _last_move(program: Lockstep, path: fields.Path, step: int) -> Heading | None:
    """The way that the program's own head last went."""
    heads = (
        channel.shape.head(slots)
        for seen in range(step, -1, -1)
        for channel, slots in program.state(seen).items()
        if channel.field is path and isinstance(channel.shape, Position) and slots.get(WHOLE)
    )
    head = next(heads, None)
    before = next((cell for cell in heads if cell != head), None)
    return head and before and heading_between(before, head)


def _cells_by_source(
    declared: Sequence[fields.Field[Any]], state: State, values: FieldValues, cells: set[Cell]
) -> tuple[set[Cell], set[Cell]]:
    """Where the program has put something, and where only the rules have."""
    own, borrowed = set[Cell](), set[Cell]()
    for each in declared:
        found = [channel for channel in state if channel.field is each]
        if isinstance(each, fields.Grid):
            borrowed |= set() if found else cells
            continue
        value = each.thaw(values[each.name])
        drawn = known = {cell for cell in cells if each.at(value, cell)}
        if all(channel.is_fallback for channel in found):  # A path's head, or nothing at all.
            known = {cell for channel in found for cell in state[channel].values()}
        own |= known
        borrowed |= drawn - known
    return own, borrowed


def _sprites(scene: Scene, state: State, cells: set[Cell]) -> dict[Cell, Any]:
    sprites: dict[Cell, Any] = {
        cell: sprite if cell in cells or (scene.shore and not cell[0]) else Crash()
        for cell, sprite in scene.sprites.items()
    }
    for channel, slots in state.items():
        for cell in sprites.keys() & slots.keys():
            sprite = sprites[cell]
            if channel.shape is shapes.OCCUPANTS and isinstance(sprite, Label):
                sprites[cell] = sprite._replace(heading=None)  # Only one part of it was read.
            elif channel.shape is shapes.OCCUPANTS and isinstance(sprite, Figure):
                sprites[cell] = sprite._replace(art=TOKEN, heading=None)
            elif isinstance(channel.field, fields.Cells) and isinstance(sprite, Head | BodyLink):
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
        return like(value, map(_another, value))
    return value - 1 if value else 1


def _values(rules: RulesTrace, state: State, step: int, found: Divergence | None) -> FieldValues:
    """Of a field's channels the fullest is drawn, unless another is the one that diverges."""
    diverging = [each.link.theirs for each in found.differences[:1]] if found else []
    values = {each.name: getattr(rules.frames[step], each.name) for each in rules.game.fields}
    chosen: dict[str, Declared] = {}
    for channel in state:
        key = channel.name if channel.shape is shapes.NUMBER else channel.field.name
        if channel in diverging or key not in chosen:
            chosen[key] = channel
    for channel in chosen.values():
        key = channel.field.name
        values[key] = channel.to_field(state[channel], values[key], getattr(rules.frames[0], key))
    return values
