"""Which of a program's loops may be the one that makes a step of the game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from gridviz.align.tuning import DECLARED
from gridviz.languages.facts import Facts
from gridviz.trace.programs import RecordedTrace
from gridviz.trace.traces import StepBoundary, TracePair
from gridviz.trace.tracing import loops_of


def boundaries(pairs: Sequence[TracePair]) -> list[StepBoundary]:
    """The likeliest few: those that are passed about as often as the game steps."""
    recorded = [yours for yours, _ in pairs if isinstance(yours, RecordedTrace)]
    if not recorded:
        return [StepBoundary()]
    loops = loops_of(recorded, is_whole=True)
    main = loops.main()
    natural = [main, loops.finer(main) - main]
    has_turns = any(theirs.size and theirs.size.pieces > 1 for _, theirs in pairs)
    found = [
        StepBoundary(group, by_turns)
        for group in dict.fromkeys([*natural, *_groups(loops.facts)])
        if any(loops.counts[site] for site in group)
        for by_turns in ((False, True) if has_turns else (False,))
    ]
    passed = [pair for pair in pairs if not pair.yours.trial.failed] or pairs
    # Rounded, so that the natural ones stay first among those that fit about equally.
    found.sort(key=lambda each: round(fmean(_misfit(each, pair) for pair in passed), ndigits=1))
    tried = [*found[: DECLARED.boundaries], *(StepBoundary(group) for group in natural if group)]
    return list(dict.fromkeys(tried))


def _misfit(boundary: StepBoundary, pair: TracePair) -> float:
    """By what share the passes miss the game's steps. To be off by one is no miss."""
    recording, size = pair.yours.recording, pair.theirs.size
    assert recording and size
    passes = sum(recording.counts[site] for site in boundary.sites)
    wanted = pair.theirs.last / (size.pieces if boundary.by_turns else 1)
    return max(0, abs(passes - wanted) - 1) / max(passes, wanted, 1)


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
