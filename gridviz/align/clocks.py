"""Which of a program's loops may be the one that makes a step of the game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gridviz.languages.facts import Facts
from gridviz.trace.loops import Loops
from gridviz.trace.runs import Clock, Run

_MOST_CLOCKS = 5


def clocks(runs: Sequence[Run]) -> list[Clock]:
    """The likeliest few: those that tick about as often as the game steps."""
    if not runs[0].is_recorded:
        return [Clock(frozenset())]
    facts = runs[0].recording.facts
    counts = [sum(each) for each in zip(*(run.recording.counts for run in runs), strict=True)]
    loops = Loops(facts, counts, is_whole=True)
    main = loops.main()
    groups = [main, loops.finer(main) - main, *_groups(facts)]
    has_turns = any(run.shape.pieces > 1 for run in runs)
    found = [
        Clock(group, by_turns)
        for group in dict.fromkeys(groups)
        if any(counts[site] for site in group)
        for by_turns in (False, True)[: 1 + has_turns]
    ]
    passed = [run for run in runs if not run.trial.failed] or runs

    def misfit(clock: Clock) -> float:
        misses = []
        for run in passed:
            ticks = sum(run.recording.counts[site] for site in clock.sites)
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
