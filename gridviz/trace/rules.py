"""The trace of a game's rules, and the channels that each type of field declares."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby, islice
from typing import Any

from gridviz.core import fields
from gridviz.core.grid import Cell, Heading, heading_between, one_based
from gridviz.games.base.simulation import Game
from gridviz.problems.cases import Trial
from gridviz.problems.mistakes import MistakenRules
from gridviz.trace import shapes
from gridviz.trace.channels import Channel, Declared
from gridviz.trace.slots import AS_WRITTEN, WHOLE, BoardLayout, BoardSize, Slots
from gridviz.trace.traces import Origin, Trace, Track
from gridviz.trace.tuning import READ


class RulesTrace(Trace):
    size: BoardSize

    def __init__(self, game: Game, trial: Trial, frames: Iterable[Any] | None = None) -> None:
        """`frames` are those of a model, if it is not the rules themselves that play."""
        case = trial.case.parsed
        self.game, self.trial = game, trial
        self.origin = Origin.RULES if frames is None else Origin.MODEL
        self.frames = list(islice(frames or game.frames(case), READ.steps_of_the_rules))
        self.last, self.has_ended = len(self.frames) - 1, self.frames[-1].answer is not None
        self.finale = tuple(event.kind for event in self.frames[-1].events[-1:])
        scene = game.scene(self.frames[0], one_based)
        self.size = BoardSize(scene.rows, scene.columns, game.rules(case).stride() or 1)
        self.channels = [
            channel
            for field in game.fields
            for channel in channels_of(field, getattr(self.frames[0], field.name))
        ]
        self._known: dict[tuple[Channel, int], Slots] = {}

    def at(self, channel: Channel, step: int, layout: BoardLayout = AS_WRITTEN) -> Slots:
        if (channel, step) not in self._known:
            assert isinstance(channel, Declared)
            self._known[channel, step] = channel.of(self.frames[step], self.frames[0])
        return self._known[channel, step]

    def tracks(self, channels: Iterable[Channel]) -> list[Track]:
        changes = (groupby(range(self.last + 1), partial(self.at, each)) for each in channels)
        return [[(next(steps), slots) for slots, steps in each] for each in changes]

    def modelled(self, mistaken: MistakenRules) -> "RulesTrace":
        """The same case by mistaken rules, for at most one step more than the right ones take."""
        frames = islice(mistaken.frames(self.trial.case.parsed), len(self.frames) + 1)
        return RulesTrace(self.game, self.trial, frames)


def channels_of(field: fields.Field[Any], start: Any) -> Sequence[Declared]:
    """A field's channels, fullest first. `start` is the field's value in some first frame."""
    parts: tuple[object, ...] = ()
    is_listed = field.in_json and isinstance(start, tuple) and bool(start)
    if is_listed and all(type(part) is int for part in start):
        parts = tuple(getattr(start, "_fields", range(len(start))))
    return _channels_of(field, is_listed and isinstance(start[0], Heading), parts)


@cache  # The traces of one game share their channels, so that a link holds for them all.
def _channels_of(
    field: fields.Field[Any], has_headings: bool, parts: tuple[object, ...]
) -> list[Declared]:
    def whole(shape: shapes.Shape) -> Declared:
        return Declared(field.name, shape, field, _whole, _from_whole)

    def view(name: str, shape: shapes.Shape, *ways: Any, is_fallback: bool = False) -> Declared:
        to_slots, to_field = ways
        return Declared(name, shape, field, to_slots, to_field, is_fallback)

    match field:
        case fields.Number():
            return [whole(shapes.NUMBER)]
        case fields.Facing():
            return [whole(shapes.HEADING)]
        case fields.Position():
            return [whole(shapes.POSITION)]
        case fields.Path():
            return [
                whole(shapes.PATH),
                view("marks", shapes.CELLS, _members, _path_from_marks),
                view("head", shapes.HEAD, _head, _path_from_head, is_fallback=True),
            ]
        case fields.Cells():
            return [view(field.name, shapes.CELLS, _members, lambda slots, *_: frozenset(slots))]
        case fields.Grid():
            return [
                view(field.name, shapes.GRID, _numbers, _grid_from_numbers),
                view("visited", shapes.VISITED, _visited, _grid_from_visited, is_fallback=True),
            ]
        case fields.Piles():
            return [
                view(field.name, shapes.PILES, lambda stacks, _: dict(stacks), _stacks_from_piles),
                view("positions", shapes.PLACES, _places, _stacks_from_places),
            ]
        case fields.Occupants(compared=part) if part:
            ways = partial(_occupants, part), partial(_from_occupants, part)
            return [view(field.name, shapes.OCCUPANTS, *ways)]
    if has_headings:
        return [view(field.name, shapes.HEADINGS, _headings, _from_headings)]
    return [_part_of_record(field, index, name) for index, name in enumerate(parts)]


def like(record: Any, parts: Iterable[Any]) -> Any:
    """A tuple of the same type as `record`."""
    return record._make(parts) if hasattr(record, "_make") else tuple(parts)


def _part_of_record(field: fields.Field[Any], index: int, name: object) -> Declared:
    """One part of a record as a channel, since a program may keep them in any order."""

    def to_slots(record: Any, start: Any) -> Slots:
        return {WHOLE: record[index]}

    def to_field(slots: Slots, rules: Any, start: Any) -> Any:
        return like(rules, [*rules[:index], slots[WHOLE], *rules[index + 1 :]])

    return Declared(f"{field.name}.{name}", shapes.NUMBER, field, to_slots, to_field, index=index)


def _whole(value: Any, start: Any) -> Slots:
    return {WHOLE: value}


def _from_whole(slots: Slots, rules: Any, start: Any) -> Any:
    return slots[WHOLE]


def _head(path: Sequence[Cell], start: Any) -> Slots:
    return {WHOLE: path[0]}


def _path_from_head(slots: Slots, rules: Any, start: Any) -> Any:
    return rules if rules[0] == slots[WHOLE] else (slots[WHOLE],)


def _members(cells: Iterable[Cell], start: Any) -> Slots:
    return dict.fromkeys(cells, True)


def _path_from_marks(slots: Slots, rules: Sequence[Cell], start: Any) -> tuple[Cell, ...]:
    """The marked cells in some order: the rules' as far as it goes, and then any that touch."""
    path = [cell for cell in rules if cell in slots]
    rest = sorted(slots.keys() - path)
    while rest:
        path.append(next((c for c in rest if path and heading_between(path[-1], c)), rest[0]))
        rest.remove(path[-1])
    return tuple(path)


def _numbers(rows: Any, start: Any = None) -> Slots:
    """The cells, but for fixtures: those are negative, and programs mark them as they like."""
    return {cell: value for cell, value in _cells(rows) if value >= 0}


def _grid_from_numbers(slots: Slots, rules: Any, start: Any) -> Any:
    return _rewritten(rules, slots.get)


def _visited(rows: Any, start: Any) -> Slots:
    """The cells that have changed. A program may mark those on a board of their own."""
    first, most = _numbers(start), max(map(max, start))
    # The start cell may be marked already, with a value that no other cell has yet.
    return {cell: True for cell, v in _numbers(rows).items() if v != first[cell] or v == most > 1}


def _grid_from_visited(slots: Slots, rules: Any, start: Any) -> Any:
    done = max(map(max, rules))
    return _rewritten(start, lambda cell, old: done if cell in slots else old)


def _cells(rows: Any) -> Iterator[tuple[Cell, int]]:
    for r, row in enumerate(rows, start=1):
        yield from (((r, c), value) for c, value in enumerate(row, start=1))


def _rewritten(rows: Any, value_of: Callable[[Cell, int], Any]) -> Any:
    return tuple(
        tuple(value_of((r, c), old) for c, old in enumerate(row, start=1))
        for r, row in enumerate(rows, start=1)
    )


def _stacks_from_piles(slots: Slots, rules: Any, start: Any) -> Any:
    return tuple(fields.Stack(*pile) for pile in sorted(slots.items()))


def _places(stacks: Any, start: Any) -> Slots:
    return dict(sorted((piece, cell) for cell, pieces in stacks for piece in pieces))


def _stacks_from_places(slots: Slots, rules: Any, start: Any) -> Any:
    order = [piece for _, pieces in rules for piece in pieces]
    return tuple(
        fields.Stack(cell, tuple(piece for piece in order if slots.get(piece) == cell))
        for cell in sorted(set(slots.values()))
    )


def _headings(headings: Sequence[Heading], start: Any) -> Slots:
    return dict(enumerate(headings, start=1))


def _from_headings(slots: Slots, rules: Any, start: Any) -> Any:
    return tuple(slots.get(piece, old) for piece, old in enumerate(rules, start=1))


def _occupants(part: str, placed: Any, start: Any) -> Slots:
    return {cell: getattr(record, part) for cell, record in placed}


def _from_occupants(part: str, slots: Slots, rules: Any, start: Any) -> Any:
    records = [record for _, record in (*start, *rules)]
    known = {getattr(record, part): record for record in records}
    return tuple(
        (cell, known.get(value) or records[0]._replace(**{part: value}))
        for cell, value in sorted(slots.items())
    )
