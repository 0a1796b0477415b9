"""The trace of a program: its variables, looked at after each of its steps."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache, cached_property
from itertools import pairwise
from operator import ne
from typing import Self

from gridviz.core.grid import Cell
from gridviz.problems.cases import Trial
from gridviz.trace.board_ranking import find_boards
from gridviz.trace.channels import Candidate, Channel
from gridviz.trace.level import by_passes, without_idle_end
from gridviz.trace.readers import Single, Touched
from gridviz.trace.recording import Recording
from gridviz.trace.session import ProgramSession
from gridviz.trace.slots import AS_WRITTEN, BoardLayout, Slots
from gridviz.trace.traces import Origin, StepBoundary, Trace, Track
from gridviz.trace.tuning import READ
from gridviz.trace.values import PrintedValues, RecordedValues, Value, Values


class ProgramTrace(Trace):
    """Any reading of its variables is one of its channels. `candidates` lists the likely ones."""

    moments: Sequence[int]
    """Of each step from 0. There may be more than are compared."""

    def __init__(self, trial: Trial, values: Values) -> None:
        self.trial, self.values = trial, values
        self.read = cache(self._read)
        self._tracks: dict[Channel, Track] = {}
        self._in_use: dict[Channel, set[Cell]] = {}

    def at(self, channel: Channel, step: int, layout: BoardLayout = AS_WRITTEN) -> Slots | None:
        return self.read(channel, self.moments[step], layout)

    def tracks(self, channels: Iterable[Channel]) -> list[Track]:
        wanted = list(channels)
        if new := [c for c in wanted if c not in self._tracks and isinstance(c, Candidate)]:
            self._follow(new)
        return [self._tracks[channel] for channel in wanted]

    def cells_in_use(self, channel: Channel) -> set[Cell]:
        """Those of a board that ever hold anything but what most of it starts with."""
        if channel not in self._in_use:
            states = [slots for _, slots in self.track(channel)]
            [(blank, _)] = Counter(states[0].values()).most_common(1) or [(None, 0)]
            held = (item for slots in states for item in slots.items())
            self._in_use[channel] = {cell for cell, value in held if value != blank}
        return self._in_use[channel]

    def _read(self, channel: Channel, moment: int, layout: BoardLayout) -> Slots | None:
        assert isinstance(channel, Candidate)
        return channel.read(self.values, moment, layout)

    def _follow(self, channels: Sequence[Candidate]) -> None:
        tracks: dict[Candidate, Track] = {channel: [] for channel in channels}
        before: dict[Candidate, list[Value]] = {}
        for step, moment in enumerate(self.moments[: self.last + 1]):
            for channel, track in tracks.items():
                held = [self.values.at(moment, path) for path in channel.paths]
                if held != before.get(channel):
                    slots, before[channel] = channel.reader.read(held, AS_WRITTEN), held
                    if slots is not None and (not track or slots != track[-1][1]):
                        track.append((step, slots))
        for channel, track in tracks.items():
            self._tracks[channel] = _touches(track) if type(channel.reader) is Touched else track


class PrintedTrace(ProgramTrace):
    """Each line that the program printed for us is a step."""

    origin, has_ended = Origin.PRINTS, False

    def __init__(self, trial: Trial, text: str) -> None:
        super().__init__(trial, printed := PrintedValues(text))
        self.moments, self.last = range(len(printed.lines)), len(printed.lines) - 1


class RecordedTrace(ProgramTrace):
    origin = Origin.RECORDING
    recording: Recording

    def __init__(self, trial: Trial, recording: Recording) -> None:
        """It has no steps until it is `stepped`."""
        super().__init__(trial, RecordedValues(recording))
        self.recording = recording
        self._stepped: dict[StepBoundary, Self] = {}
        self._set_steps([], last=-1)

    def stepped(self, boundary: StepBoundary) -> Self:
        if boundary == self.boundary and self.moments:
            return self
        if boundary not in self._stepped:
            other = self._stepped[boundary] = copy(self)
            other.boundary = boundary
            other._set_steps(moments := self._moments_by(boundary), last=len(moments) - 1)
        return self._stepped[boundary]

    def cut(self, steps: int | None = None) -> Self:
        """The same with at most so many steps to compare, and fewer if its boards are large."""
        objects = self.recording.state(self.moments[min(1, self.last)]).boxes.values()
        affordable = max(2, READ.cell_steps // (1 + sum(len(each.items) for each in objects)))
        other = copy(self)
        other._set_steps(self.moments, last=min(self.last, affordable, steps or self.last))
        return other

    @property
    def detail(self) -> "RecordedTrace":
        """The same run and steps, with every statement of the step on which it diverges."""
        return self

    @property
    def stops_within_a_step(self) -> bool:
        """Whether the program began a step that it never finished."""
        return self.moments[-1] < len(self.recording) - 1

    def name_of(self, channel: Candidate) -> str:
        """As the program writes it: `dist`, `r, c` or `die[2]`."""
        names = ", ".join(map(self.recording.facts.name_of, channel.paths))
        leaf = channel.reader.leaf if isinstance(channel.reader, Single) else None
        return names if leaf is None else f"{names}[{leaf}]"

    def _set_steps(self, moments: Sequence[int], last: int) -> None:
        ending = self.recording.ending
        is_all = last == len(moments) - 1 and ending.is_whole
        self.moments, self.last, self._tracks, self._in_use = moments, last, {}, {}
        self.has_ended = is_all and ending.how in ("exit", "crash")

    def _moments_by(self, boundary: StepBoundary) -> list[int]:
        """The moment after each step. A step that the program's end cut short has that end."""
        recording = self.recording
        moments = list(by_passes(recording, boundary.sites).moments)
        if boundary.counts_the_rest:
            return moments
        is_full = recording.ending.how == "size"
        if is_full and moments == [len(recording) - 1]:  # That was before the first step.
            return []
        has_ending = recording.ending.is_whole and len(moments) > 1
        if has_ending and (is_full or not self._ends_inside(boundary.sites, moments[-2])):
            moments.pop()
        if boundary.pacer:
            seen = [self.read(boundary.pacer, moment, AS_WRITTEN) for moment in moments]
            seen = [seen[0] or next(filter(None, seen), None), *seen[1:]]
            changes = zip(moments[1:], pairwise(seen), strict=True)
            moments[1:] = [moment for moment, (before, now) in changes if now != before]
        return moments

    def _ends_inside(self, loops: frozenset[int], last_pass: int) -> bool:
        """Whether anything of another pass was run after the moment of the last whole one."""
        facts, ending = self.recording.facts, self.recording.ending
        inside = {site for each in loops for site in facts.inside(each)}
        if ending.how != "exit" and any(facts.sites[site].line == ending.line for site in inside):
            return True
        after = self.recording.sites[last_pass + 1 : -1]
        return any(site in inside and facts.sites[site].kind == "write" for site in after)


class ShownTrace(RecordedTrace):
    """All the steps of a run that is drawn by its own variables, and not as a game."""

    def __init__(self, beginning: RecordedTrace, session: ProgramSession) -> None:
        has_loops = bool(beginning.boundary.sites)
        super().__init__(
            beginning.trial, session.level.recording if has_loops else beginning.recording
        )
        self.boundary, self.session = beginning.boundary, session
        self.beginning = self._detail = beginning
        self._set_steps(moments := self._moments_by(self.boundary), last=len(moments) - 1)

    @property
    def detail(self) -> RecordedTrace:
        return self._detail

    def with_detail(self, recording: Recording) -> Self:
        other = copy(self)
        other._detail = RecordedTrace(self.trial, recording).stepped(self.boundary)
        return other

    @cached_property
    def last_shown(self) -> int:
        level = self.session.level
        return without_idle_end(level, find_boards(self.session.facts, level.snapshots)).last


def _touches(track: Track) -> Track:
    start = track[0][1] if track else {}
    return [
        (step, dict(zip(slots, map(ne, slots.values(), map(start.get, slots)), strict=True)))
        for step, slots in track
    ]
