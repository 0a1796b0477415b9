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
    stall_seconds = 20
    """Without a moment. That is ten times what the whole of an untouched run is given."""
    stall_seconds_of_a_hang = 2
    """The same in a run that is known to hang. It ends the wait, and its moment is not read."""


class RUN:
    """The same for `run`, whose reader may look at any step."""

    steps, values = 200_000, 16_000_000
    """A search of the largest official board stays within some hundreds of megabytes."""
    survey = {"moments": 2000, "items": 400_000, "ticks": 600_000}  # noqa: RUF012
    """A first look, which counts each loop's passes. It is all that a small run needs."""
    closer = {"moments": 150_000, "items": 3_000_000}  # noqa: RUF012
    """Every write, from the step that the reader has gone into."""
    watchdog_timeouts = 24
    """Recording makes a run about ten times as slow."""


class READ:
    steps_of_the_rules = 20_000
    """Twice the longest official game."""
    steps_of_an_example = 40
    """Two programs that agree for so long do not agree by chance."""
    cell_steps = 200_000
    """Steps times values that two programs are compared for, which takes about a second."""
    largest_variable = 300_000
    """Values. A board of 500 a side is compared in seconds, but one of 2,000 takes gigabytes."""
    roomy_grid = 2000
    """Cells. A larger grid is mostly room for the largest input, so only its used part is read."""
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


class STEPS:
    """Which loops make a program's steps: those that do the most work that is not a chore."""

    chore_weight = 0.02
    """A sweep of the board is busy, but says little, so it counts for this much of its work."""
    chores_of_a_set_up = 2
    """A loop that only fills or prints is weighed down so many times, to come after a sweep."""
    phase_share = 0.2
    """A loop that weighs this much of the heaviest is a phase of its own: fire, then escape."""
    nested_share = 0.8
    """A loop is only there for the one inside it, if that does this much of its work."""
    directions = 9
    """The most choices in a table of moves: eight neighbours, and staying put."""
    writes_at_a_glance = 100
    """A loop with no more writes is shown write by write. A longer one is first shown by passes."""


class DRAW:
    """Which of a program's variables are drawn as its boards, and what moves over them."""

    oversized = 20
    """From this size, an array with its size in the source is taken to be for the largest board."""
    layers = 16
    """Of a grid in three dimensions. More would not fit any screen."""
    small_table = 3, 10
    """A constant no larger than this is a table of directions sooner than a board."""
    sampled_side = 60
    """Rows and columns that are looked at, to see how varied a grid's values are."""
    alias_share = 0.6
    """Two names are one grid if they hold the same object this often. They may be swapped."""
    movers = lists = 2
    """Each takes a mark of its own, and more are not told apart."""
    writes_a_step = 2.2
    """A pair that is assigned more often is a loop's counter, or a neighbour being tried."""
    on_board_share = 0.9
    """Of a list's pairs, to be taken for cells. A wrong program may put a few outside."""
    longest_list = 20_000
    """Cells of one list that are drawn."""
    longest_record = 10
    """An item with more parts is a row of a grid."""
    infinity = 999
    """From here up, a number that fills a grid stands for "not reached"."""
    borne_out = 0.8
    """Of the moves that were seen, to bear out a heading. Others bounce, wrap or start a case."""
    fewest_moves = 3
    """Two cells that a search takes one after the other often touch."""
    trail_steps, trail_bytes = 200, 20 << 20
    """The first steps are looked at one by one, as far as they take little memory and time."""


class WALLS:
    """When a value that a run keeps off is drawn as a wall."""

    kinds = 6
    """A grid with more values than this holds amounts, and is no map."""
    touched = 3
    """Fewer cells, with the run next to them, may be the goals at which it stops."""
    chance = 0.01
    """That so many would be passed by, if they were passed by as often as other cells are."""
    joined = 0.75
    """Of the reached cells, that touch another. What jumps about does not try its neighbours."""
    reach = 30
    """Rows and columns that are looked at, either way from where the run starts."""
