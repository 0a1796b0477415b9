"""Finds which channels of two programs hold the same thing, by their content on several cases."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from enum import Enum, auto
from functools import cache, partial
from itertools import pairwise, product
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from gridviz.align.alignment import Alignment, Link, explain
from gridviz.align.codes import Codes, Cooccurrences, learn
from gridviz.align.series import LinkedSeries, is_touched, series_of
from gridviz.align.step_rules import ANY_ORDER, LOOSE, STRICT, Agreement, StepRule, differing
from gridviz.align.tuning import UNDECLARED
from gridviz.core.errors import UserError
from gridviz.core.grid import Cell
from gridviz.core.language import say
from gridviz.languages.facts import VariablePath
from gridviz.trace import shapes
from gridviz.trace.candidates import candidates
from gridviz.trace.channels import Candidate, Channel
from gridviz.trace.grids import extent_of
from gridviz.trace.input_tables import stores_input
from gridviz.trace.pairings import Pairing, named
from gridviz.trace.programs import RecordedTrace
from gridviz.trace.readers import Heights, Line, Table
from gridviz.trace.slots import WHOLE, Axes
from gridviz.trace.traces import Trace, TracePair
from gridviz.trace.tuning import READ

_AXES = [Axes(offset, swapped) for swapped in (False, True) for offset in (0, 1, -1)]


class _Held(Enum):
    STATE = auto()
    CONSTANT = auto()
    """A board that never changes, which may be the fault."""
    INPUT = auto()
    """A table that is filled with the input as the steps go by."""


class _Run(NamedTuple):
    """A link on one case."""

    series: LinkedSeries
    is_passed: bool


def search(pairs: Sequence[TracePair], pairings: Sequence[Pairing] = ()) -> Alignment:
    """The best alignment. It has no links if nothing corresponds, but endings can still differ.

    Raises `UserError` if one of the user's `pairings` cannot be followed.
    """
    *examples, shown = pairs
    # The case to show counts only as far as an example does.
    yours, theirs = (each.cut(READ.steps_of_an_example) for each in _recorded(shown))
    searching = _Search([*examples, TracePair(yours, theirs)])
    links = searching.links(list(map(searching.chosen, pairings)))
    if not any(series_of(link, TracePair(yours, theirs)) for link in links):
        links = []
    return learned_from(examples, Alignment(yours.boundary, links))


def learned_from(pairs: Sequence[TracePair], found: Alignment) -> Alignment:
    """The alignment with what these cases show: its boards of labels, and your spare steps."""
    links = [replace(link, has_labels=_has_labels(link, pairs)) for link in found.links]
    spare = [
        yours.last - theirs.last
        for yours, theirs in pairs
        if not yours.trial.failed and yours.has_ended and theirs.has_ended
    ]
    is_regular = bool(spare) and max(spare) - min(spare) <= 1
    return Alignment(
        found.boundary, links, range(min(spare), max(spare) + 1) if is_regular else range(0)
    )


class _Search:
    def __init__(self, pairs: Sequence[TracePair]) -> None:
        self._pairs = pairs
        self._yours, self._theirs = map(_recorded, zip(*pairs, strict=True))
        self._footprint = cache(_footprint)

    def links(self, chosen: Sequence[Link]) -> list[Link]:
        """The user's links, and then the likeliest for the other variables, with input last."""
        own = {path for link in chosen for path in link.yours.paths}
        other = {path for link in chosen for path in link.theirs.paths}
        yours, theirs = _free_candidates(self._yours, own), _free_candidates(self._theirs, other)
        found = []
        for (one, held), (another, their_held) in product(yours.items(), theirs.items()):
            link = Link(one, another, is_input=_Held.STATE not in (held, their_held))
            if not _may_link(one, another):
                continue
            if {held, their_held} == {_Held.STATE, _Held.INPUT}:
                self._drop(link, "one of them only stores the input")
            elif best := self._on_best_axes(link):
                found.append(best)
        return [*chosen, *sorted(self._unrivalled(found), key=lambda link: link.is_input)]

    def chosen(self, pairing: Pairing) -> Link:
        """The best way to link two variables, however poor. Raises `UserError` if there is none."""
        every = product(*named(pairing, self._yours, self._theirs))
        offered = [Link(*each, is_chosen=True) for each in every if _may_link(*each)]
        offered = [link for link in offered if series_of(link, self._pairs[-1])]
        offered = [link for link in offered if link.shape.is_board] or offered
        if not offered:
            raise UserError(
                say("{option}: the two are not of one kind, or not both set.", option=pairing)
            )
        believed = list(filter(None, map(self._on_best_axes, offered)))
        if believed:
            return max(believed, key=lambda link: link.score)
        ways = (replace(link, axes=axes) for link in offered for axes in _axes_for(link))
        return max(filter(None, map(self._at_best, ways)), key=lambda each: each[0])[1]

    def _at_best(self, link: Link) -> tuple[tuple[float, bool, float], Link] | None:
        """A link that is not to be believed by its best step rule, after a key to rank it by."""
        link, runs = self._coded(link)
        if not series_of(link, self._pairs[-1]):
            return None
        rules = (replace(link, step_rule=rule) for rule in _rules_for(link, runs))
        scored = [_scored(each, runs, to_the_end=True)[0] for each in rules]
        best = max(_not_outdone(scored) or scored, key=_plain_then_best)
        ends = [(run.series.yours.states[-1], run.series.theirs.states[-1]) for run in runs]
        likeness = fmean(1 - len(differing(*each)) / len(each[0]) for each in ends)
        is_plain = not (link.axes.swapped or is_touched(link.yours))
        return (max(0, best.score), is_plain, likeness), best

    def _unrivalled(self, found: Sequence[Link]) -> list[Link]:
        """The links, likeliest first. An unsteady one is kept only if neither side has a better."""
        is_reordered = any(link.step_rule is ANY_ORDER for link in found)
        grids = [link for link in found if link.yours.shape is link.shape is shapes.GRID]
        alike = [link for link in grids if _are_one_size(link, self._pairs[-1])]
        kept: list[Link] = []
        for link in sorted(found, key=lambda link: -link.score):
            if link in grids and link not in alike and any(_share(e, link) for e in alike):
                self._drop(link, "one of its grids is linked to another of its own size")
            elif link.is_steady:
                kept.append(link)
            elif is_reordered and not link.shape.is_board:
                self._drop(link, "they work in different orders, so it agrees only by chance")
            elif any(_displaces(better, link) for better in kept):
                self._drop(link, "one of its variables has a better link")
            else:
                kept.append(link)
        return kept

    def _drop(self, link: Link, reason: str) -> None:
        explain(link, self._pairs[-1], reason)

    def _on_best_axes(self, link: Link) -> Link | None:
        tried = (self._by_best_rule(replace(link, axes=axes)) for axes in self._likely_axes(link))
        found = list(filter(None, tried))
        # On an open board a search looks much the same transposed, and few programs transpose.
        best = max(
            _not_outdone(found), key=lambda each: (not each.axes.swapped, each.score), default=None
        )
        for each in (each for each in found if each is not best):
            self._drop(each, "other axes do better, or as well and are not transposed")
        return best

    def _likely_axes(self, link: Link) -> list[Axes]:
        """The axes under which much the same cells change on both sides."""
        if not _axes_for(link)[1:]:
            return _axes_for(link)
        footprints = [
            (self._footprint(yours, link.yours), self._footprint(theirs, link.theirs))
            for yours, theirs in self._pairs
        ]
        if not any(own for own, _ in footprints):  # Yours may fail to change it at all.
            return _AXES
        footprints = [(own, other) for own, other in footprints if own and other]

        def overlap(axes: Axes) -> float:
            moved = ((set(map(axes.theirs, own)), other) for own, other in footprints)
            return fmean(len(own & other) / sqrt(len(own) * len(other)) for own, other in moved)

        overlaps = {axes: overlap(axes) if footprints else 0 for axes in _AXES}
        least = max(UNDECLARED.least_overlap, UNDECLARED.nearly * max(overlaps.values()))
        if not (likely := [axes for axes in _AXES if overlaps[axes] >= least]):
            self._drop(link, "different cells change")
        return likely

    def _coded(self, link: Link) -> tuple[Link, list[_Run]]:
        """The link with the codes that fit it best, and the runs that have it, in those codes."""
        read = ((series_of(link, pair), not pair.yours.trial.failed) for pair in self._pairs)
        runs = [_Run(series, is_passed) for series, is_passed in read if series]
        link = replace(link, codes=_codes(link, runs))
        return link, [run._replace(series=run.series.coded(link.codes)) for run in runs]

    def _by_best_rule(self, link: Link) -> Link | None:
        """The link with the codes and the step rule that fit it best."""
        link, runs = self._coded(link)
        if len(runs) < len(self._pairs) / 2:
            self._drop(link, "most cases lack it")
            return None
        yours_moves = any(len(run.series.yours.steps) > 1 for run in runs)
        theirs_moves = any(len(run.series.theirs.steps) > 1 for run in runs)
        if not (theirs_moves if yours_moves else link.shape.is_board):
            self._drop(link, "one side never changes")
            return None
        found: list[Link] = []
        plenty, is_plenty = UNDECLARED.plenty_a_run * len(runs), False
        for rule in _rules_for(link, runs):
            scored, doubt = _scored(replace(link, step_rule=rule), runs)
            if doubt:
                self._drop(scored, doubt)
                continue
            found.append(scored)
            if is_plenty := scored.is_steady and scored.score >= plenty:
                break
        rivals = found[-1:] if is_plenty else _not_outdone(found)
        best = max(rivals, key=_plain_then_best, default=None)
        for each in (each for each in found if each is not best):
            self._drop(each, "another step rule is steadier, stricter or scores more")
        return best


def _recorded(traces: Sequence[Trace]) -> list[RecordedTrace]:
    return [each for each in traces if isinstance(each, RecordedTrace)]


def _free_candidates(
    traces: Sequence[RecordedTrace], taken: Set[VariablePath]
) -> dict[Candidate, _Held]:
    """A program's candidates, but for those of some variables, each with what it holds."""

    def held(channel: Candidate) -> _Held:
        if not channel.shape.is_board:
            return _Held.STATE
        if not any(trace.track(channel)[1:] for trace in traces):
            return _Held.CONSTANT
        return _Held.INPUT if is_input(channel.paths[0]) else _Held.STATE

    is_input = cache(partial(stores_input, traces=traces))
    return {each: held(each) for each in candidates(traces) if taken.isdisjoint(each.paths)}


def _axes_for(link: Link) -> list[Axes]:
    is_line = isinstance(link.yours, Candidate) and type(link.yours.reader) is Line
    return _AXES if link.shape.is_placed and not is_line else _AXES[:1]


def _rules_for(link: Link, runs: Sequence[_Run]) -> Sequence[StepRule]:
    yours_moves = any(run.series.yours.steps[1:] for run in runs)
    return (*STRICT, *LOOSE) if link.shape.is_board and yours_moves else STRICT


def _plain_then_best(link: Link) -> tuple[bool, bool, float]:
    """The strictest rule tells the step best, so a looser one must do much better to be taken."""
    return link.is_steady, link.step_rule in STRICT, link.score


def _are_one_size(link: Link, pair: TracePair) -> bool:
    """Whether two grids end with the same rows and columns, give or take a border."""
    own, other = pair.yours.track(link.yours), pair.theirs.track(link.theirs)
    if not (own and other):
        return False
    return extent_of(link.axes.all_theirs(own[-1][1])).is_like(extent_of(other[-1][1]))


def _share(one: Link, other: Link) -> bool:
    """Whether two links have a variable in common."""
    return one.yours.paths == other.yours.paths or one.theirs.paths == other.theirs.paths


def _may_link(one: Candidate, other: Candidate) -> bool:
    """Whether two are of one shape. A list of cells also goes with a plain grid, or heights."""
    if {one.shape, other.shape} == {shapes.GRID, shapes.CELLS}:
        grid = (one if one.shape is shapes.GRID else other).reader
        return grid == Table() or type(grid) is Heights
    are_lines = {type(each.reader) is Line for each in (one, other)}
    return one.shape is other.shape and is_touched(one) == is_touched(other) and len(are_lines) == 1


def _footprint(trace: Trace, channel: Channel) -> set[Cell]:
    """The cells that change, or that a mover visits."""
    states = [slots for _, slots in trace.track(channel)]
    if not channel.shape.is_board:
        return {slots[WHOLE] for slots in states}
    return {cell for old, new in pairwise(states) for cell, _ in old.items() ^ new.items()}


def _displaces(better: Link, link: Link) -> bool:
    """Whether a link gives way. Two readings of a variable both stay if they do about as well."""
    is_worse = link.score < UNDECLARED.nearly * better.score
    shares_a_side = better.yours == link.yours or better.theirs == link.theirs
    # Each part of a record is a thing of its own.
    is_rival = is_worse and link.shape is not shapes.OCCUPANTS
    return shares_a_side or (is_rival and _share(better, link))


def _not_outdone(links: Sequence[Link]) -> list[Link]:
    """The links that score nearly as much as the best."""
    best = max((each.score for each in links), default=0)
    return [each for each in links if each.score >= best * UNDECLARED.not_outdone]


def _codes(link: Link, runs: Sequence[_Run]) -> Codes:
    """A link's codes. Numbers get none without a right run: any two could be made alike."""
    is_board = link.shape.is_board
    if not (is_board or (link.shape is shapes.NUMBER and any(run.is_passed for run in runs))):
        return Codes()
    met = [_cooccurrences(run) for run in runs]
    right = {pair for run, its in zip(runs, met, strict=True) if run.is_passed for pair in its}
    for (_, yours, theirs), _ in runs:
        right.update(zip(yours.states[0], theirs.states[0], strict=True))
    codes = learn(met, right)
    most = UNDECLARED.most_markers if is_board else UNDECLARED.most_headings * codes.is_one_to_one
    return codes if codes.size <= most else Codes()


def _cooccurrences(run: _Run) -> Cooccurrences:
    """The values that meet at the start, at a right run's end, and while the same cells change."""
    _, yours, theirs = run.series
    own, other = yours.states, theirs.states
    met = Counter(zip(own[0], other[0], strict=True))
    if run.is_passed and yours.has_ended and theirs.has_ended:
        met.update(zip(own[-1], other[-1], strict=True))
    for index in range(1, min(len(own), len(other), UNDECLARED.most_a_run)):
        slots = differing(own[index - 1], own[index])
        if slots != differing(other[index - 1], other[index]):
            break
        met.update((own[index][slot], other[index][slot]) for slot in slots)
    return met


def _scored(link: Link, runs: Sequence[_Run], to_the_end: bool = False) -> tuple[Link, str]:
    """The link with its score by its step rule, and why it is not to be believed, if it is not.

    A wrong program may be wrong about a board and yet print the right thing. But a number that
    differs where the outputs agree is more likely some other number. The score is given up at
    the first such doubt, unless it is wanted `to_the_end`.
    """
    passed, evidence = sum(run.is_passed for run in runs), set[object]()
    most_misses = passed if link.shape.is_board else passed / 2 if link.shape.is_placed else 0
    partings = misses = 0
    for count, (series, is_passed) in enumerate(runs):
        if count > len(runs) / 2 and not (evidence or to_the_end):
            return link, "it agrees on nothing in most cases"
        agreement = link.step_rule.compare(series.yours, series.theirs)
        evidence.update(_evidence(link, series, agreement))
        if is_passed and agreement.parting:
            partings += 1
            misses += not series.parts_at_end(agreement)
            if misses > most_misses and not to_the_end:
                return replace(link, score=len(evidence)), "it differs where the outputs agree"
    cost = UNDECLARED.code_cost * link.codes.size + UNDECLARED.miss_cost * partings
    score = (len(evidence) - cost) * (UNDECLARED.touched_worth if is_touched(link.yours) else 1)
    finishes = not partings and (bool(passed) or link.step_rule is not ANY_ORDER)
    link = replace(link, score=score, is_steady=bool(passed) and not misses, finishes=finishes)
    surplus = UNDECLARED.unsteady_surplus * len(runs) * (misses > passed / 2)
    is_enough = score >= UNDECLARED.least_score[link.yours.shape] + surplus
    return link, "" if is_enough else "it scores too little"


def _evidence(link: Link, series: LinkedSeries, agreement: Agreement) -> Iterator[object]:
    """A key for each run of states that both had from the start. Keys are counted over all cases,
    so what every run begins with, as a loop's counter does, counts only once.
    """
    shared = agreement.shared[: UNDECLARED.most_a_run + 1]
    states = tuple(series.theirs.at(step) for _, step in shared)
    is_alike = link.shape.is_board and link.yours.shape is link.theirs.shape
    start_tells = is_alike and states and len(set(states[0])) > 1
    return (states[: end + 1] for end in range(0 if start_tells else 1, len(states)))


def _has_labels(link: Link, pairs: Sequence[TracePair]) -> bool:
    """Whether each of their cells is written at most once, and with many different values."""
    labels = set()
    for series in filter(None, (series_of(link, pair) for pair in pairs if link.shape.is_board)):
        for first, *later in zip(*series.theirs.states, strict=True):
            written = set(later) - {first}
            if len(written) > 1 or (written and later[-1] == first):
                return False
            labels |= written
    return len(labels) >= UNDECLARED.least_labels
