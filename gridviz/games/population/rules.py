"""Population Movement: its input, its rules in the statement's order, its words and picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from gridviz.core.fields import Grid, Number
from gridviz.core.format import Input, Line, Matrix
from gridviz.core.frames import Event
from gridviz.core.grid import Cell, CellNamer, all_cells, on_board
from gridviz.core.items import Int
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import HEAT, KINDS, Row, Span
from gridviz.games.base.simulation import Simulation

MAX_SIZE, MAX_PEOPLE, MAX_DAYS = 50, 100, 2000
_LETTERS = "ABCDEFGH"
"""One for each of the `KINDS`."""
_SPELLED_OUT = 6
"""The most cells whose sum is written out in a sentence."""


@lru_cache(maxsize=16)
def sides(size: int) -> dict[Cell, tuple[Cell, ...]]:
    """Every cell in reading order, with its neighbours: up, down, left and right."""
    return {
        (r, c): tuple(
            cell
            for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
            if on_board(cell, size)
        )
        for r, c in all_cells(size, size)
    }


@dataclass(frozen=True)
class Case(Input):
    low: int
    high: int
    people: tuple[tuple[int, ...], ...]

    format = (
        Line(
            N=Int("the land's size N", 1, MAX_SIZE, hard=200),
            low=Int("the least difference L", 1, MAX_PEOPLE, hard=999, lowest=0),
            high=Int("the greatest difference R", 1, MAX_PEOPLE, hard=999, lowest=0),
        ),
        Matrix("people", "N", "N", Int("a population in row {row}", 0, MAX_PEOPLE, hard=999)),
    )

    @cached_property
    def size(self) -> int:
        return len(self.people)

    def nonsense(self) -> str | None:
        """Why the case cannot be played. Any other ends: each day lowers the sum of squares."""
        if self.low == 0 and Population(self).find_groups():
            return say("with L = 0 equal neighbours are linked every day, so this never settles")
        return None

    def broken_promises(self) -> Iterator[str]:
        if self.low > self.high:
            yield say("L is greater than R, so nothing is ever linked; officially L is at most R")
        game = Population(self)
        while game.answer is None and game.days <= MAX_DAYS:
            game.advance()
        if game.days > MAX_DAYS:
            yield say("people move for more than 2,000 days; officially the answer is at most that")


@dataclass(frozen=True, slots=True)
class Shared(Event):
    """A group shared out its people."""

    notable = False

    cells: tuple[Cell, ...]
    before: tuple[int, ...]
    """What each of the cells had in the morning."""
    total: int
    mean: int


@dataclass(frozen=True, slots=True)
class Settled(Event):
    """A day without a link."""


class Population(Simulation[Case]):
    """A step is a day. The last is the first without a link."""

    name, Case = "population", Case

    people = Grid()
    days = Number("days moved").called("the day count")

    def start(self) -> None:
        self.people, self.days = list(map(list, self.case.people)), 0
        self.unsettled = set(sides(self.case.size))
        """Where a link may be: only on or beside a cell of yesterday's groups."""

    def play(self) -> None:
        groups = self.find_groups()
        if not groups:
            return self.end()
        for group in groups:
            self.share(group)
        self.count(groups)
        around = sides(self.case.size)
        self.unsettled = {side for group in groups for cell in group for side in around[cell]}

    def differences(self) -> range:
        """Neighbours are linked if they differ by L to R, both included."""
        return range(self.case.low, self.case.high + 1)

    def find_groups(self) -> list[list[Cell]]:
        """All of them are found by the morning's numbers, before anyone moves."""
        seen = self.morning_marks()
        grown = (self.grow(cell, seen) for cell in sorted(self.unsettled) if cell not in seen)
        return [group for group in grown if len(group) > 1]

    def morning_marks(self) -> set[Cell]:
        """Each day any cell may join a group anew."""
        return set()

    def grow(self, first: Cell, seen: set[Cell]) -> list[Cell]:
        """A group is all that can be reached along links."""
        people, around, linked = self.people, sides(self.case.size), self.differences()
        group = [first]
        seen.add(first)
        for cell in group:
            here = people[cell[0] - 1][cell[1] - 1]
            for side in around[cell]:
                if side not in seen and abs(here - people[side[0] - 1][side[1] - 1]) in linked:
                    seen.add(side)
                    group.append(side)
        return group

    def share(self, group: list[Cell]) -> None:
        """Each cell gets the mean, rounded down."""
        cells = tuple(sorted(group))
        before = tuple(self.people[row - 1][column - 1] for row, column in cells)
        mean = sum(before) // len(cells)
        for row, column in cells:
            self.people[row - 1][column - 1] = mean
        self.events.append(Shared(cells, before, sum(before), mean))

    def count(self, groups: list[list[Cell]]) -> None:
        """A day counts once, however many groups it has."""
        self.days += 1

    def end(self) -> None:
        """The day without a link does not count."""
        self.events.append(Settled())
        self.answer = self.days

    def groups(self) -> list[Shared]:
        return [event for event in self.events if isinstance(event, Shared)]

    def narrate(self, name: CellNamer) -> str:
        low, high, groups = self.case.low, self.case.high, self.groups()
        if self.answer is not None:
            return say(
                "On day {day} no neighbours differ by {low} to {high}, so nobody moves. "
                "That day does not count.",
                day=self.step,
                low=low,
                high=high,
            )
        if not groups:
            return say(
                "Each day, neighbours that differ by {low} to {high} are linked, "
                "and every cell of a linked group gets the group's mean.",
                low=low,
                high=high,
            )
        group = _largest(groups)
        cell, sharing = name(group.cells[0]), _sharing(group)
        if len(groups) == 1:
            return say("One group formed, at {cell}. {sharing}", cell=cell, sharing=sharing)
        return say(
            "{count} groups formed in one day; the largest is at {cell}. {sharing}",
            count=len(groups),
            cell=cell,
            sharing=sharing,
        )

    def summarize(self, name: CellNamer) -> str:
        if not (groups := self.groups()):
            return say("no link") if self.step else ""
        cells = sum(len(group.cells) for group in groups)
        if len(groups) == 1:
            return say("1 group, {cells} cells", cells=cells)
        return say("{count} groups, {cells} cells", count=len(groups), cells=cells)

    def draw(self, picture: Picture, name: CellNamer) -> None:
        most = max(map(max, self.case.people))
        labels = [list(map(str, row)) for row in self.people]
        picture.labels, picture.label_width, picture.is_map = labels, len(f"A:{most}"), True
        picture.status = say("day {day}", day=self.step)
        differences = say("{low} to {high}", low=self.case.low, high=self.case.high)
        picture.fact(say("link gap"), differences)
        if not (groups := self.groups()):
            picture.ground = [
                tuple(HEAT[int(count * len(HEAT) / (most + 1))] for count in row)
                for row in self.people
            ]
            picture.footnotes = [(Span(say("brighter: more people"), "dim"),)]
            return
        rows, largest = list[Row](), _largest(groups)
        for group, kind in zip(groups, _kinds(groups, self.case.size), strict=True):
            picture.paint(group.cells, KINDS[kind])
            for row, column in group.cells:
                labels[row - 1][column - 1] = f"{_LETTERS[kind]}:{group.mean}"
            rows.append(
                (
                    Span(f"{_LETTERS[kind]} ", "accent"),
                    Span(f"{name(group.cells[0])} ", "dim"),
                    Span(f"{group.total} / {len(group.cells)} = "),
                    Span(str(group.mean), "strong"),
                )
            )
        picture.focus = largest.cells[0]
        picture.listing(say("Sum / cells = mean"), rows, groups.index(largest))
        picture.explain(Span("A:7", "strong"), say("in group A, now 7"))
        picture.explain(Span("  7", "strong"), say("in no group"))

    def tags(self) -> Iterator[str]:
        groups = self.groups()
        if len(groups) > 1:
            yield "groups"
        if any(group.total % len(group.cells) for group in groups):
            yield "rounded"

    def tag_names(self) -> dict[str, range | None]:
        return {"groups": None, "rounded": None}


def _largest(groups: Sequence[Shared]) -> Shared:
    return max(groups, key=lambda group: len(group.cells))


def _sharing(group: Shared) -> str:
    cells, total = len(group.cells), str(group.total)
    if cells <= _SPELLED_OUT:
        total = f"{'+'.join(map(str, group.before))} = {total}"
    mean = str(group.mean)
    if group.total % cells:
        mean = say("{mean} (rounded down)", mean=mean)
    return say(
        "Its {cells} cells share {total}: each gets {mean}.", cells=cells, total=total, mean=mean
    )


def _kinds(groups: Sequence[Shared], size: int) -> list[int]:
    """An index into `KINDS` for each group, which differs from those of the groups it touches.

    Any map has a region with fewer than six neighbours, which will find a free colour whatever
    they take. So such groups are set aside round by round, and coloured in the opposite order.
    """
    owners = {cell: index for index, group in enumerate(groups) for cell in group.cells}
    around = sides(size)
    touching = [
        {owners[side] for cell in group.cells for side in around[cell] if side in owners} - {index}
        for index, group in enumerate(groups)
    ]
    left, order = set(range(len(groups))), list[int]()
    while left:
        easy = [index for index in sorted(left) if len(touching[index] & left) < len(KINDS)]
        left.difference_update(easy)
        order = easy + order
    kinds: dict[int, int] = {}
    for index in order:
        taken = {kinds.get(other) for other in touching[index]}
        wishes = ((index + shift) % len(KINDS) for shift in range(len(KINDS)))
        kinds[index] = next(kind for kind in wishes if kind not in taken)
    return [kinds[index] for index in range(len(groups))]
