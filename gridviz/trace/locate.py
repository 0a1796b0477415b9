"""From recovered states to the departure, with its line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from statistics import multimode
from typing import Any, NamedTuple

from gridviz.core.lens import Lens, Move, State
from gridviz.judge.outcome import Verdict
from gridviz.trace.account import Account, Origin
from gridviz.trace.blame import Jump, Spectrum, first_line, jumps
from gridviz.trace.departure import Departure, first_difference
from gridviz.trace.endings import Endings
from gridviz.trace.excerpt import excerpt
from gridviz.trace.playing import MOST_STEPS, Reading, Run
from gridviz.trace.recording import name_of
from gridviz.trace.recover import Recovery


class Write(NamedTuple):
    line: int
    before: Any
    after: Any


class Locator:
    """`runs` are all that were recorded. The account is of the last, which is read to its end."""

    def __init__(self, lens: Lens, recovery: Recovery, runs: Sequence[Run], source: str) -> None:
        self.lens, self.recovery, self.runs, self.source = lens, recovery, runs, source
        self.times = {run: self._times(run)[:MOST_STEPS] for run in runs}
        self.times[runs[-1]] = self._times(runs[-1])
        self.states = {run: self._states(run) for run in runs}
        self.differences = {r: first_difference(lens, r.timeline, self.states[r]) for r in runs}

    def account(self, origin: Origin) -> Account:
        run = self.runs[-1]
        found = self.differences[run]
        readings = self.recovery.readings
        reading = next((r for r in readings if found and r.aspect is found.aspect), readings[0])
        if found and found.aspect and found.aspect is not reading.aspect:  # It was inferred.
            found = replace(found, line=first_line(self.source, found.aspect.usual_line))
        elif found:
            found = replace(found, line=self._blame(run, found, reading))
        elif run.trial.failed:
            agreeing = [run for run in self.runs if not self.differences[run]]
            found = Endings(self.recovery, self.runs, agreeing, self.source).departure(run)
        found = found and replace(found, variable=name_of(reading.source))
        variable_at = partial(self._excerpt, run, reading)
        return Account(self.lens, origin, run.timeline, self.states[run], found, variable_at)

    def _states(self, run: Run) -> list[State]:
        states = run.states(self.lens, self.recovery.readings, self.times[run])
        for aspect in self.lens.aspects:
            if aspect.infer and all(aspect is not r.aspect for r in self.recovery.readings):
                for step, (before, after) in enumerate(pairwise(states), 1):
                    value = aspect.infer(Move(run.case, step, before, after))
                    states[step - 1] = {**before, aspect.name: value}
        return states

    def _excerpt(self, run: Run, reading: Reading, step: int) -> str:
        times = [*self.times[run], run.recording.end]
        step = min(step, len(times) - 1)
        parts = []
        for variable in reading.source:
            history = run.recording.history((variable,))
            before = history.at(times[step - 1] if step else min(history.times, default=0))
            parts.append(excerpt(name_of((variable,)), before, history.at(times[step])))
        return "; ".join(parts)

    def _times(self, run: Run) -> list[int]:
        """The ticks; and the end too, if a program that stops early has finished a step by then."""
        times, recording = run.times(self.recovery.clock), run.recording
        step = run.timeline.clamp(len(times))
        if not times or not run.is_playing(step):
            return times[: step + 1]
        answered = recording.complete and run.trial.verdict == Verdict.WRONG_ANSWER
        if not (answered and self.lens.last_step_is_whole):
            return times
        leader = self.recovery.readings[0]
        before, after = run.states(self.lens, [leader], [times[-1], recording.end])
        is_whole = leader.aspect.bears_out(Move(run.case, step, before, after)) is not False
        return [*times, recording.end] if is_whole and before != after else times

    def _blame(self, run: Run, found: Departure, reading: Reading) -> int | None:
        cells, state = reading.aspect.cells, self.states[run][found.step]
        wrong = set() if found.actual is None else set(cells(found.expected, found.actual, state))
        writes = [
            write.line
            for write in self._writes(run, reading, found.step)
            if not wrong
            or None in (write.before, write.after)
            or not wrong.isdisjoint(cells(write.before, write.after, state))
        ]
        if found.step == 0:
            # The first write only makes the variable. If no other did harm, one did no good.
            return next(reversed(writes[1:] or self._usual_writers(reading, [0]) or writes), None)
        spectrum, step = self._spectrum(reading), self._step(run, found.step)
        if writes:
            return spectrum.wrong_write(step, writes)
        return spectrum.omission(step, self._usual_writers(reading, range(1, MOST_STEPS)))

    def span(self, run: Run, step: int) -> tuple[int, int]:
        """When the work of a step began and ended."""
        return self.times[run][step - 1] if step else 0, self.times[run][step]

    def _step(self, run: Run, step: int) -> list[Jump]:
        return jumps(run.recording, *self.span(run, step))

    def _writes(self, run: Run, reading: Reading, step: int) -> Iterator[Write]:
        recording, (start, stop) = run.recording, self.span(run, step)
        moments = [t for t in recording.history(reading.source).times if start < t <= stop]
        for earlier, time in pairwise([start, *moments]):
            before, after = reading.at(recording, earlier), reading.at(recording, time)
            if before != after:
                yield Write(abs(recording.lines[time - 1]), before, after)

    def _usual_writers(self, reading: Reading, steps: Sequence[int]) -> list[int]:
        return multimode(
            write.line
            for run, times in self.times.items()
            for step in steps
            if step < len(times)
            for write in self._writes(run, reading, step)
            if write.before is not None
        )

    def _spectrum(self, reading: Reading) -> Spectrum:
        """The steps that went right, and those on which this reading went wrong."""
        spectrum = Spectrum(self.source)
        for run, difference in self.differences.items():
            for step in range(1, difference.step if difference else len(self.times[run])):
                spectrum.add(self._step(run, step), is_right=True)
            if difference and difference.aspect is reading.aspect:
                spectrum.add(self._step(run, difference.step), is_right=False)
        return spectrum
