"""Finds the channels that the rules declare in a program: the steps and the links that score best.

A link scores for each change of the game that it follows, until it first differs in a run, and pays
for each code that has to be learned for it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from math import sqrt
from typing import Any

from gridviz.align.alignment import Alignment, Link, explain, explain_boundary
from gridviz.align.boundaries import boundaries
from gridviz.align.codes import Codes
from gridviz.align.lockstep import expected, move_of, own_step_of, read, spare_steps
from gridviz.align.step_rules import A_STEP_LATE
from gridviz.align.tuning import DECLARED
from gridviz.trace import shapes
from gridviz.trace.candidates import early_variables
from gridviz.trace.channels import Candidate, Declared
from gridviz.trace.offers import Variables, offered
from gridviz.trace.programs import ProgramTrace
from gridviz.trace.readers import Table
from gridviz.trace.rules import RulesTrace
from gridviz.trace.shapes import Shape
from gridviz.trace.shapes.singles import Position
from gridviz.trace.slots import WHOLE, Axes, Slots, differing_slots
from gridviz.trace.traces import StepBoundary, TracePair
from gridviz.trace.values import Value, leaves

_AXES = [Axes(offset, swapped) for swapped in (False, True) for offset in (1, 0)]
"""The rules count from 1, and a program from 0 or from 1."""


def search(pairs: Sequence[TracePair]) -> Alignment | None:
    """The best alignment. None if nothing that is on the board can be told in the program."""
    plain = [_Search(pairs, boundary) for boundary in boundaries(pairs)]
    # One that steps just as the game does, and shows a board, leaves nothing for the others.
    tried = [each for each in plain if each.keeps_time()]
    best = _best(tried)
    if best is None or all(best.fails_a_right_run(link) for link in best.placed):
        paced = (_Search(pairs, boundary) for each in plain for boundary in each.paced())
        tried += [*(each for each in plain if each not in tried), *paced]
        best = _best(tried)
    for each in (each for each in tried if each is not best):
        reason = "others score more" if each.placed else "nothing on the board is found"
        explain_boundary(Alignment(each.boundary, each.links), pairs[-1].yours, reason)
    return best.alignment() if best else None


def _best(tried: Sequence["_Search"]) -> "_Search | None":
    return max((each for each in tried if each.placed), key=_Search.score, default=None)


class _Search:
    """The links that there are when the program is cut into steps at one boundary."""

    def __init__(self, pairs: Sequence[TracePair], boundary: StepBoundary) -> None:
        self.boundary, self.pairs = boundary, [pair.stepped(boundary) for pair in pairs]
        self._passed = [pair for pair in self.pairs if not pair.yours.trial.failed]
        rules = pairs[0].theirs
        assert isinstance(rules, RulesTrace)
        self._channels = rules.channels

    @cached_property
    def links(self) -> list[Link]:
        links: list[Link] = []
        for channel in self._channels:
            siblings = [link for link in links if _field_of(link) is channel.field]
            if not (found := self._link(channel, links, siblings)):
                continue
            if not channel.is_fallback or not siblings or siblings[0].shape is shapes.CELLS:
                links.append(found)
            elif found.score > siblings[0].score + DECLARED.least_score:
                links[links.index(siblings[0])] = found
            else:
                explain(found, self.pairs[-1], "a fuller channel of its field is found")
        return links

    @property
    def placed(self) -> list[Link]:
        """The links that put something on the board, which counters alone do not."""
        return [link for link in self.links if link.shape.is_placed]

    def score(self) -> float:
        """The links' total, less for whole turns, in which more changes than in a step."""
        return sum(link.score for link in self.links) / sqrt(1 + self.boundary.by_turns)

    def keeps_time(self) -> bool:
        """Whether right runs have about the game's steps. A cut recording may have fewer."""

        def fits(pair: TracePair) -> bool:
            assert pair.theirs.size
            is_slow = spare_steps(pair) > pair.theirs.size.pieces // pair.stride
            return not is_slow and (_plays_all(pair) or not pair.yours.has_ended)

        return bool(self._passed) and all(map(fits, self._passed))

    def fails_a_right_run(self, link: Link) -> bool:
        return any(_is_lost(link, pair) for pair in self._passed)

    def paced(self) -> Iterator[StepBoundary]:
        """This boundary with a mover to keep time, for a program with several passes a step."""
        movers = (each for each in self._channels if each.shape is shapes.POSITION)
        mover = next(filter(self._always_moves, movers), None)
        # A pacer can only leave passes out.
        is_fast = all(_plays_all(pair) for pair in self._passed if pair.yours.has_ended)
        if not (mover and is_fast and self.boundary.sites):
            return
        scores: dict[StepBoundary, float] = {}
        for link in filter(self._starts_right, self._offered(mover)):
            assert isinstance(link.yours, Candidate)
            boundary = self.boundary._replace(pacer=link.yours)
            score = _scored(link, [pair.stepped(boundary) for pair in self.pairs]).score
            scores[boundary] = max(score, scores.get(boundary, score))
        if scores:
            yield max(scores, key=scores.__getitem__)

    def alignment(self) -> Alignment:
        """The links, and how the program ends a game in the right runs that agree best."""
        whole = [
            pair
            for pair in self._passed
            if pair.yours.has_ended and _plays_all(pair)
            if pair.theirs.last == pair.theirs.trial.case.expected.steps
        ]
        misses = [sum(_is_lost(link, pair) for link in self.links) for pair in whole]
        sound = [pair for pair, count in zip(whole, misses, strict=True) if count == min(misses)]

        def finishes(link: Link, pair: TracePair) -> bool:
            last = pair.theirs.last
            return read(pair, link, own_step_of(pair, last)) == expected(pair, link, last)

        links = [
            replace(link, finishes=bool(sound) and all(finishes(link, pair) for pair in sound))
            for link in self.links
        ]
        spare = [spare_steps(pair) for pair in sound] or [0]
        return Alignment(self.boundary, links, range(min(spare), max(spare) + 1))

    @cached_property
    def _variables(self) -> Variables:
        return early_variables([t for t, _ in self.pairs if isinstance(t, ProgramTrace)])

    def _offered(self, channel: Declared) -> Iterator[Link]:
        for candidate in offered(self._variables, channel.shape):
            for axes in _AXES if candidate.reader.has_cells else _AXES[:1]:
                yield Link(candidate, channel, axes)

    def _link(self, channel: Declared, known: list[Link], siblings: list[Link]) -> Link | None:
        """The best link for a channel, if it is good enough."""
        taken = [link.yours.paths for link in siblings if link.shape.is_rich]
        by_move = self._by_move(channel, known)
        may_recode = not channel.shape.keeps_numbers or self._has_few_values(channel)
        tried = [
            _scored(each, self.pairs, may_recode, by_move)
            for link in self._offered(channel)
            if link.yours.paths not in taken and self._is_readable(link)
            for each in (link, replace(link, step_rule=A_STEP_LATE))
        ]
        best = max(tried, key=lambda link: (link.score, -link.step_rule.lag), default=None)
        for link in (link for link in tried if link is not best):
            explain(link, self.pairs[-1], "another scores as much or more")
        if best is None:
            return by_move
        codes = best.codes.markers
        if by_move and len(set(codes.values())) < len(codes):
            # Two codes go the same way, so it is the move that is wrong, not the heading.
            best = _scored(best, self.pairs)
        doubt = self._doubt(best, known)
        if by_move and (len(best.codes.markers) <= 1 or self._doubt(best, [])):
            explain(best, self.pairs[-1], "the mover's next move tells the heading better")
            return by_move
        if doubt:
            explain(best, self.pairs[-1], doubt)
            return None
        return _on_known_axes(best, known)

    def _is_readable(self, link: Link) -> bool:
        """Whether a first look finds anything. Most readers make nothing of most variables."""
        return any(
            pair.yours.at(link.yours, min(1, pair.yours.last), link.layout(pair)) is not None
            for pair in (self.pairs[0], self.pairs[-1])
            if pair.yours.last >= 0
        )

    def _starts_right(self, link: Link) -> bool:
        begun = (pair for pair in self.pairs if pair.yours.last >= 0)
        return all(read(pair, link, 0) == expected(pair, link, 0) for pair in begun)

    def _early(self, channel: Declared) -> Iterator[list[Slots | None]]:
        """For each case, the rules' values before their last step."""
        for _, rules in self.pairs:
            yield [rules.at(channel, step) for step in range(min(rules.last, DECLARED.steps))]

    def _always_moves(self, channel: Declared) -> bool:
        return all(one != other for run in self._early(channel) for one, other in pairwise(run))

    def _has_few_values(self, channel: Declared) -> bool:
        starts = (rules.at(channel, 0) or {} for _, rules in self.pairs)
        return len({value for slots in starts for value in slots.values()}) <= DECLARED.most_codes

    def _by_move(self, channel: Declared, known: Sequence[Link]) -> Link | None:
        """A link that reads a heading from the program's next move, if the mover goes as it faces.

        Codes are learned from that, since by the rules a wrong turn would pass for another code.
        """
        movers = (k for k in known if isinstance(k.shape, Position) and not k.step_rule.lag)
        mover = next(movers, None) if channel.shape is shapes.HEADING else None
        if mover is None:
            return None
        assert isinstance(mover.theirs, Declared)
        goes_as_it_faces = all(
            move_of(mover.shape, *move) == heading
            for places, headings in zip(*map(self._early, (mover.theirs, channel)), strict=True)
            for move, heading in zip(pairwise(places), headings, strict=False)
        )
        link = Link(mover.yours, channel, mover.axes, step_rule=A_STEP_LATE, by_move=True)
        return link if goes_as_it_faces else None

    def _doubt(self, link: Link, known: Sequence[Link]) -> str:
        """Why a link is not to be believed, if it is not.

        A wrong program may be wrong about a board even where its answer is right. But a number that
        differs where all else agrees is more likely some other number.
        """
        sound = [pair for pair in self._passed if not any(_is_lost(k, pair) for k in known)]
        misses = sum(_is_lost(link, pair) for pair in sound)
        is_number = link.shape is shapes.NUMBER
        if link.score < DECLARED.least_score * (1 + is_number):
            return "it scores too little"
        if is_number and not self._passed:
            return "there is no right run to bear out a number"
        if misses > (0 if is_number else len(self._passed) / 2) and not link.shape.is_rich:
            return "it differs in right runs where all else agrees"
        return ""


def _scored(
    link: Link, pairs: Sequence[TracePair], may_recode: bool = True, by_move: Link | None = None
) -> Link:
    """The link with its codes and its score. All runs advance together, so that codes are learned
    from the earliest steps, which are the likeliest to be right.
    """
    shape, lag = link.shape, link.step_rule.lag
    codes: dict[Value, Any] = {}
    score, lost = 0.0, set[str]()
    going: dict[TracePair, Slots | None] = dict.fromkeys(pairs)
    for own_step in range(DECLARED.steps):
        for pair, before in list(going.items()):
            yours, step = pair.yours, own_step * pair.stride
            # Programs differ in how much of the last step they carry out.
            last_whole = yours.last - (own_step > 0 and yours.trial.failed)
            due = None
            if step < max(1, pair.theirs.last) and own_step + lag <= last_whole:
                due = read(pair, by_move, own_step) if by_move else expected(pair, link, step)
            if due is None:
                del going[pair]
                continue
            going[pair] = due
            raw = yours.at(link.yours, own_step + lag, link.layout(pair))
            cost = None if raw is None else _learn(shape, codes, raw, due, may_recode)
            if cost is not None:
                score += _information(shape, before, due) - cost
            elif raw is not None or own_step:
                del going[pair]
                lost.add(yours.trial.case.text)
                score -= DECLARED.miss_cost * (not yours.trial.failed)
            if score <= 0 and len(lost) > len(pairs) / 2:
                going.clear()
                break
        if not going:
            break
    return replace(link, codes=Codes(markers=codes), score=score, lost=frozenset(lost))


def _learn(
    shape: Shape, codes: dict[Value, Any], raw: Slots, due: Slots, may_recode: bool
) -> float | None:
    """Adds the codes under which what was read is what is due. Their cost, or None if none do."""
    if not shape.is_coded:
        return 0 if shape.translated(raw, codes, due) == due else None
    if not due.keys() <= raw.keys():
        return None
    met: dict[Value, Any] = {}
    for code, value in shape.meanings(raw, due):
        if codes.get(code, met.setdefault(code, value)) != value:
            return None
    new = {code: value for code, value in met.items() if code not in codes}
    count = sum(not shape.keeps_numbers or code != value for code, value in new.items())
    if count and not may_recode:
        return None
    codes |= new
    return DECLARED.code_cost * count


def _information(shape: Shape, before: Slots | None, now: Slots) -> float:
    """The score for having this step right: the more it changes, the less likely by chance."""
    if before is None:
        variety = len(set(now.values())) + len(now) // 2 - 1
        return min(DECLARED.most_a_step, variety) if shape.is_rich and now else DECLARED.plain_start
    changed = len(differing_slots(before, now))
    cells = len(leaves(now[WHOLE])) / 2 if WHOLE in now else changed
    return min(DECLARED.most_a_step, max(1, cells)) if changed else 0


def _on_known_axes(link: Link, known: Sequence[Link]) -> Link:
    """The link on the axes already found for its board. What fits only on others is a fault."""

    def is_table(each: Link) -> bool:
        return isinstance(each.yours, Candidate) and isinstance(each.yours.reader, Table)

    same = (each for each in known if each.yours.paths == link.yours.paths and is_table(each))
    return replace(link, axes=next(same, link).axes) if is_table(link) else link


def _field_of(link: Link) -> object:
    return link.theirs.field if isinstance(link.theirs, Declared) else None


def _is_lost(link: Link, pair: TracePair) -> bool:
    return pair.yours.trial.case.text in link.lost


def _plays_all(pair: TracePair) -> bool:
    return spare_steps(pair) >= -DECLARED.most_unplayed
