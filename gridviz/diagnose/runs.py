"""One case as the rules play it and as a program did, and the clocks that may pair the two."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice, pairwise
from typing import Any, NamedTuple

from gridviz.core.game import AnyGame
from gridviz.core.grid import one_based
from gridviz.diagnose.aspects import Aspect
from gridviz.diagnose.decoders import BoardSize, Decoder, Slots
from gridviz.diagnose.traces import PrintedTrace, RecordedTrace, Trace
from gridviz.judge.problems import Trial
from gridviz.record.facts import Facts
from gridviz.run.level import by_passes
from gridviz.run.loops import Loops

_MOST_CLOCKS = 5


class Clock(NamedTuple):
    """When a program has finished a step."""

    sites: frozenset[int]
    """At the end of each pass of these loops, or on each call of these functions."""
    stride: int = 1
    """How many of the game's steps that is."""
    pacer: Decoder | None = None
    """If given, only the passes that change what this decodes count."""


class Run:
    def __init__(self, game: AnyGame, trial: Trial, trace: Trace) -> None:
        self.trial = trial
        self.trace = trace
        case = trial.problem.case
        self.frames: Sequence[Any] = list(islice(game.frames(case), 20_000))
        scene = game.scene(case, self.frames[0], one_based)
        self.stride = (game.stride and game.stride(case)) or 1
        self._size = scene.rows, scene.columns
        self.ticks = cache(self._ticks)
        self.expected = cache(self._expected)
        self.decoded = cache(self._decoded)

    @property
    def last(self) -> int:
        return len(self.frames) - 1

    @cached_property
    def shape(self) -> BoardSize:
        """The things that are numbered are those that take turns."""
        return BoardSize(*self._size, self.stride)

    @property
    def end(self) -> int | None:
        """The moment at which the program ended, if the trace has it."""
        if isinstance(self.trace, RecordedTrace) and self.trace.recording.ending.is_whole:
            recording = self.trace.recording
            return len(recording) - 1 if recording.ending.how in ("exit", "crash") else None
        return None

    def _ticks(self, clock: Clock) -> list[int]:
        """The moment for each step from 0. A step that the program's end cut short has that end."""
        if isinstance(self.trace, PrintedTrace):
            return list(range(len(self.trace.lines)))
        assert isinstance(self.trace, RecordedTrace)
        recording = self.trace.recording
        moments = list(by_passes(recording, clock.sites).moments)
        is_cut = recording.ending.how == "size"
        if is_cut and moments == [len(recording) - 1]:  # It was full before the first step.
            return []
        if (
            recording.ending.is_whole
            and len(moments) > 1
            and (is_cut or not self._ends_inside(clock, moments))
        ):
            moments.pop()
        if clock.pacer:
            seen = [self.decoded(clock.pacer, moment) for moment in moments]
            seen = [seen[0] or next(filter(None, seen), None), *seen[1:]]
            changes = zip(moments[1:], pairwise(seen), strict=True)
            moments[1:] = [moment for moment, (before, now) in changes if now != before]
        return moments

    def _ends_inside(self, clock: Clock, moments: list[int]) -> bool:
        """Whether anything of another pass was run after the last tick."""
        assert isinstance(self.trace, RecordedTrace)
        recording = self.trace.recording
        inside = {site for each in clock.sites for site in recording.facts.inside(each)}
        after = recording.sites[moments[-2] + 1 : -1]
        ending = recording.ending
        lines = {recording.facts.sites[site].line for site in inside}
        return (ending.how != "exit" and ending.line in lines) or any(
            site in inside and recording.facts.sites[site].kind == "write" for site in after
        )

    def _expected(self, aspect: Aspect, step: int) -> Slots:
        name = aspect.field.name
        return aspect.slots(getattr(self.frames[step], name), getattr(self.frames[0], name))

    def _decoded(self, decoder: Decoder, moment: int) -> Slots | None:
        return decoder.decode([self.trace.held(moment, path) for path in decoder.paths], self.shape)

    def step_of(self, clock: Clock, tick: int) -> int:
        return tick * (self.stride if clock.stride > 1 else 1)

    def last_tick(self, clock: Clock) -> int:
        """The one in which the game ends."""
        return -(-self.last // self.step_of(clock, 1))

    def spare_ticks(self, clock: Clock) -> int:
        return len(self.ticks(clock)) - 1 - self.last_tick(clock)

    def goes_on_after_ticks(self, clock: Clock) -> bool:
        """Whether the program began a step that it never finished."""
        trace = self.trace
        return isinstance(trace, RecordedTrace) and self.ticks(clock)[-1] < len(trace.recording) - 1


def clocks(runs: Sequence[Run]) -> list[Clock]:
    """The likeliest few: those that tick about as often as the game steps."""
    trace = runs[0].trace
    if not isinstance(trace, RecordedTrace):
        return [Clock(frozenset())]
    facts = trace.recording.facts
    recordings = [run.trace.recording for run in runs if isinstance(run.trace, RecordedTrace)]
    counts = [sum(each) for each in zip(*(r.counts for r in recordings), strict=True)]
    loops = Loops(facts, counts, is_whole=True)
    main = loops.main()
    groups = [main, loops.finer(main) - main, *_groups(facts)]
    strides = {1, *(2 for run in runs if run.stride > 1)}
    found = [
        Clock(g, s) for g in dict.fromkeys(groups) if any(counts[n] for n in g) for s in strides
    ]
    witnesses = [run for run in runs if not run.trial.failed] or runs

    def misfit(clock: Clock) -> float:
        misses = []
        for run in witnesses:
            assert isinstance(run.trace, RecordedTrace)
            ticks = sum(run.trace.recording.counts[site] for site in clock.sites)
            wanted = run.last / run.step_of(clock, 1)
            misses.append(max(0, abs(ticks - wanted) - 1) / max(ticks, wanted, 1))
        return round(sum(misses) / len(misses), 1)

    ranked = sorted(found, key=misfit)[: _MOST_CLOCKS - 1]
    return list(dict.fromkeys([*ranked, *(Clock(group) for group in groups[:2] if group)]))


def _groups(facts: Facts) -> Iterator[frozenset[int]]:
    """Each loop and function; and loops that count one variable, as a copied loop does."""
    counting = defaultdict(set)
    for number, site in enumerate(facts.sites):
        if site.kind in ("loop", "function"):
            yield frozenset([number])
        elif site.kind == "write" and site.parent and facts.sites[site.parent].kind == "loop":
            for variable in site.writes:
                counting[variable].add(site.parent)
    yield from (frozenset(loops) for loops in counting.values() if len(loops) > 1)
