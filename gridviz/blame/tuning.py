"""The numbers by which lines are ranked, with their reasons."""

from gridviz.blame.history import DependenceKind


class HISTORY:
    moments_shown = 8000
    """Looked at in the run that is shown: half from its set-up, half from before it went wrong."""
    moments_of_an_example = 2000
    """The same for the others, of which there are up to eight."""
    writes_read = 40
    """Up to so many writes in a step are each checked for a change; more are bisected."""


class SYMPTOM:
    """The distance from which a statement starts, if the divergence does not show just there."""

    other_write = 1
    """A write to the wrong variable that changed nothing, or to another that is wrong too."""
    skipped_write = 2
    """A test that kept a write from running, where another write did change the value."""
    loop_header = 2
    """A loop's own test keeps everything from running in the end, so it says little."""
    harmful_index = 2
    """An index out of bounds is the symptom only if wrong runs have it so many times as often."""


class SLICE:
    """A statement's distance from the symptom is the sum of these along the shortest way."""

    lengths = {  # noqa: RUF012
        DependenceKind.VALUE: 1,
        DependenceKind.CONTENTS: 1.5,
        DependenceKind.GUARD: 1.5,
        DependenceKind.SKIP: 2.5,
    }
    """A value that was used is the surest lead, and a write that did not happen the least sure."""
    detour = 8
    """Added for a way through a variable that is known to be right."""
    runs_a_site = 6
    """A statement's further runs lead to the same lines again."""


class RANK:
    fading = 0.8
    """What is left of a line's score for each unit of distance."""
    bystander = 8
    """The distance of a statement that ran in the wrong step, but that nothing wrong depends on."""
    least = 0.02
    """One run in which a line has no part does not clear it: there may be two faults."""
    shown_weight = 4
    """The run that is shown counts as so many, since the examples may fail for another reason."""
    most_choices, prior_power = 4, 0.3
    """A line with more constants and operators has more to get wrong, but that only breaks ties."""
