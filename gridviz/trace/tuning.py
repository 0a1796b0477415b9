"""The numbers that bound what is recorded and what is read from it, with their reasons."""


class EXAMPLES:
    """The further cases that a program is learned from, since one is too little to choose by."""

    passed = 5
    """Right runs show how the program keeps its state and ends."""
    failed = 3
    """Wrong runs tell the suspects apart. They also make up for right ones that are lacking."""
    eventful = 3
    """The other right runs are the plainest: a program may go wrong in every eventful one."""
    steps = range(3, 31)
    """Of a game that is long enough to learn from, and short enough to record whole."""
    characters_of_a_game = 260
    """A longer case has a board too large to record whole."""
    characters = 600
    """The same where the number of steps is not known, and the text is all there is to go by."""
    plenty_of_rules, plenty_of_steps = 4, 8
    """Past these, a shorter text is worth more than another rule in play, or another step."""
    characters_alike = 40
    """Texts that differ by less are left in the order that they were tried in."""
    drafts = 200
    """How many cases are made to find some that are handy, if the search has left too few."""


class RECORD:
    """Moments, values and ticks (a loop's pass or a call) bound a recording. Seconds do not."""

    moments_of_a_wrong_run = 3000
    """It has mostly gone wrong by then, and may never end."""
    moments_of_a_right_run = 6000
    """Enough for the end of a handy case, which shows how the program ends one."""
    ticks_of_a_right_run = 200_000
    """Its loops are counted past the last moment, since that tells which of them makes a step."""
    values = 400_000
    """A few dozen boards of the size of an example."""
    moments_alone, values_alone, ticks_alone = 60_000, 2_000_000, 2_000_000
    """With no divergence to go by, a cause is sought from the run's end, so that must be had."""
    moments_of_a_long_run, values_of_a_long_run = 400_000, 6_000_000
    """A moment for each step of the longest official game, and two close-ups."""
    moments_of_a_close_up = 2500
    """Before a divergence, about as many as the search for a cause looks at."""
    passes_past_the_end = 20
    """Enough to see that a program plays on."""
    steps_shown, steps_shown_of_a_hang, values_shown = 20_000, 300, 1_500_000
    """Of a program beside another. The reader is waiting for two of these, and for the search."""
    recorders = 4
    """At a time. Each has to rewrite the program first."""
    watchdog_seconds = 120
    """For a whole recording. The longest takes a few seconds."""
    stall_seconds = 2
    """Without a moment, in a run that is known to hang or crash. No other is taken to stall."""


class READ:
    steps_of_the_rules = 20_000
    """Twice the longest official game."""
    steps_of_an_example = 40
    """Two programs that agree for so long do not agree by chance."""
    cell_steps = 200_000
    """Steps times values that two programs are compared for, which takes about a second."""
    runs_sampled, samples_a_run = 3, 4
    """A variable that has no value in any of these states is not worth reading."""
    leaves = 12
    """In a container whose items each have a meaning, such as a die's faces with its place."""
    flat_leaves = 7
    """The same with no declared channel to check them by: six faces, counted from 1."""
    record = 7
    """The most leaves of one piece: a shark has a cell, a speed, a heading, a size and a flag."""
    plain_record = 5
    """The same with no declared channel, where each leaf is tried against every other."""
    pile_array = 4
    """An array that holds a pile has room for the four pieces that end the game."""
    items = 12
    """How many of a container's items are looked at to guess its form."""
    head_pairs = 4
    """The likeliest pairs of indices, tried as a head that is kept apart from its body."""
