"""The numbers that bound the search for a failing case and its shrinking, with their reasons."""


class SEARCH:
    evidence_share = 3
    """After a failure, a third of the usual cases are still run. Fewer confuse known mistakes."""
    evidence = 60
    """The same where the format is not known. The aligner picks its examples among these."""
    most_evidence = 300
    """How far past a crash or a hang a wrong answer is looked for."""
    most_overruns = 24
    """How many hangs are sat through meanwhile, at about a quarter of a second each."""
    share_beside_a_case = 10
    """Beside a case of the user's own, a tenth of the usual cases give examples enough."""
    watchdog_seconds = 10
    """A program so slow gets fewer than the usual cases. The JSON's `cases` tells how many."""


class SHRINK:
    """Work is counted in runs of a small case."""

    work = 2
    """Times the usual number of cases, which says how quickly the program starts."""
    of_a_draft = 0.1
    """Reading a simpler text, to see whether it is valid."""
    most_hangs = 8
    """Each is waited for until it has surely hung, so this many use up all the work."""
    steps_a_run = 100
    """A case of so many steps costs another run."""
    characters_a_run = 500
    """So does a text of so many characters."""
    watchdog_seconds = 30
    """For a program that is far slower than its language."""
    readable_characters = 2000
    """A failing sample that is longer fills more than a screen, so a smaller input is sought."""


class GROWTH:
    """Times are processor seconds. All but the first two leave out what it takes to start."""

    allowed_seconds = 0.8
    """For one run. The system counts whole seconds, and stops it after one."""
    seconds_in_all = 2.0
    """After so long no larger input is begun, which keeps the wait under three seconds."""
    slow_seconds = 0.15
    """Less is not worth a word. With more, the next input would take longer than is allowed."""
    slower = 10
    """Right programs in one language are often a few times apart."""
    steeper = 2.5
    """A further factor of a board's side makes a step twice as steep, and is often allowed."""
    steeper_if_stopped = 1.4
    """Such a step is steeper than it was seen to be, by an amount that is not known."""
    noise = 0.2
    """The share by which the time to start varies. Anything shorter cannot be told from it."""
    least_seconds = 0.0005
    """The same for a program that starts at once."""
