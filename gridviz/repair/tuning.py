"""The numbers that order the search for a fix and bound it, with their reasons."""

from typing import NamedTuple

COSTS = {
    # A fault can often be made up for elsewhere, but only by adding something. So a rule costs
    # the more, the more it makes up. Edits are tried from the cheapest on.
    # One unit is about 16 times fewer real fixes for each edit that a rule proposes.
    #
    # The code as it stands does nothing, or is hardly ever meant. Such places are few.
    "shallow_recursion": 0.3,
    "half_assignment": 0.5,
    "assignment_for_test": 0.5,
    "undone_step": 0.5,
    "hidden_field": 0.5,
    "idle_value": 0.6,
    "missing_return": 0.6,
    "unstored_value": 0.7,
    "wrong_indent": 0.7,
    "wrong_else": 0.7,
    "stored_none": 0.8,
    "shared_rows": 0.8,
    "compared_references": 0.8,
    "missing_reference": 0.8,
    "comma_for_and": 0.8,
    "stray_semicolon": 0.5,
    "greatest_row": 0.8,
    "missing_default": 0.8,
    "narrow_negation": 0.9,
    # One token for its nearest neighbour: the commonest slips.
    "wrong_operator": 1.0,
    "off_by_one": 1.0,
    "wrong_truth": 1.0,
    "wrong_variable": 1.0,
    "wrong_sign": 1.05,
    "missing_negation": 1.1,
    "extra_negation": 1.1,
    "confused_method": 1.1,
    "wrong_end": 1.15,
    "swapped_entries": 1.15,
    # A slip that is as common, but whose fix changes a few tokens.
    "uncalled_function": 1.1,
    "skipping_removal": 1.1,
    "negative_remainder": 1.2,
    "unstored_result": 1.2,
    "extra_one": 1.2,
    "missing_brackets": 1.2,
    "wrong_step_order": 1.2,
    "wrong_macro": 1.2,
    "wrong_letter": 1.2,
    "wrong_jump": 1.2,
    "wrong_field": 1.2,
    "swapped_names": 1.2,
    "wrong_pair": 1.0,
    "shallow_copy": 1.3,
    "wrong_slice": 1.3,
    # A token for one that is not so near, or the same slip twice.
    "small_limit": 1.35,
    "overwritten_total": 1.4,
    "wrong_connectives": 1.4,
    "swapped_sides": 1.4,
    "near_number": 1.45,
    "misplaced_statement": 1.5,
    "wrong_direction_order": 1.4,
    "swapped_loops": 1.5,
    "swapped_ends": 1.3,
    "shifted_loop": 1.3,
    "wrong_end_of_loop": 1.6,
    "unbound_name": 1.5,
    "wrong_elif": 1.6,
    "wrong_brackets": 1.6,
    "unsplit_input": 1.6,
    "small_array": 1.6,
    "unprinted": 1.6,
    "shifted_range": 1.7,
    # A term, a call or a statement is added or taken away, as the code nearby suggests.
    "missing_analogue": 1.7,
    "extra_term": 1.7,
    "missing_one": 1.9,
    "missing_modulo": 1.7,
    "missing_abs": 1.7,
    "missing_factor": 1.4,
    "unreported_failure": 1.5,
    "timid_start": 1.8,
    "overwritten_best": 1.9,
    "variable_for_number": 1.9,
    "name_for_item": 1.8,
    "cell_off_by_one": 1.75,
    "missing_copy": 1.75,
    "if_for_while": 1.75,
    "opposite_table": 1.8,
    "wrong_range": 1.8,
    "text_for_number": 2.4,
    "unwrapped_step": 2.0,
    "missing_empty_guard": 2.0,
    "missing_jump": 1.8,
    "missing_else": 2.0,
    "computed_limit": 2.0,
    # Taking code away can pass by switching a rule off, so what adds less comes first.
    "extra_condition": 1.9,
    "extra_statement": 1.75,
    # Nothing at that place suggests it, and it fits many places.
    "missing_lower_bound": 2.2,
    "missing_reversal": 2.2,
    "missing_cell_test": 2.2,
    "missing_guard": 2.4,
    "unguarded_statement": 2.3,
    "other_number": 2.0,
    "missing_minus": 3.0,
    "number_for_variable": 2.5,
    "missing_condition": 3.4,
    # A whole statement, which is tried in every gap. Those of which there are fewest come first.
    "unmoved": 1.9,
    "uncopied_cell": 2.5,
    "uncopied": 2.3,
    "unrepeated": 2.3,
    "unmarked_cell": 2.4,
    "unsaved_record": 2.4,
    "unturned": 2.5,
    "unset_flag": 2.5,
    "uncleared_grid": 2.5,
    "unaltered_collection": 2.5,
    "unkept_best": 2.6,
    "uncut_list": 2.6,
    "unadded_item": 2.8,
    "uncounted": 2.7,
    "unrepeated_for_pair": 2.7,
    "not_undone": 2.8,
    "unreset": 2.9,
    "unsummed": 3.6,
}
"""By the name of each rule, whether it is for all languages or one language's own."""


class SURCHARGE:
    """What is added to the cost of a rule. A negative one is evidence for the edit."""

    line = 0.18
    """For each doubling of a line's place among the suspects, which is a guess only."""
    rank = 0.1
    """For each likelier choice of the same rule at that place. It only breaks ties."""
    unusual = 0.6
    """For the rarer form of a slip."""
    far_fetched = 1.1
    """For a form that has many more places to be tried at than the usual one."""
    unlike = 1.6
    """For a name or a line that has nothing in common with the one that it stands for."""
    paired_name = 0.3
    """In place of that, for the other of a pair such as `x, y`."""
    other_type = 1.3
    """For a variable of another type, where types are only guessed."""
    stored_name = 0.4
    """A variable is read more often than it is set, so it is more often misread."""
    array_name = -0.4
    """A program has few arrays, and they come in twins such as `dx` and `dy`."""
    new_cell = 0.3
    """For a cell that the program does not name anywhere."""
    unread = -0.7
    """A value that is never read was most likely meant for this place."""
    stuck = -1.3
    """A counter or a flag that never changes most likely lacks its statement."""


class PLACING:
    """What is added to the cost of a missing statement for the gap that it is put in."""

    hollow = -1.3
    """An empty block most likely stands for a statement that was never written."""
    queued = -0.6
    """A cell that is put in a queue is nearly always marked right there."""
    set_up = 0.4
    """A statement is seldom missing where the input is read, unless it marks the first cell."""
    done = 0.5
    """Nor is it where its like is already there."""
    other_cell = 0.6
    """For a statement about a cell that the lines beside it do not name."""
    distance = 0.17
    """For each doubling of the lines to the nearest use of each of its names."""
    farthest = 16
    """So many lines are another part of the program, however many more there are."""
    print_in_a_loop = 1.0
    """Of a number only the last line is judged, so it would pass as one after the loop does."""


class TWINS:
    """The same change at several like places."""

    dearest = 2.0
    """A slip that costs more is too unlikely to be made twice."""
    most = 4
    """Of more like places than this, only neighbours are changed together."""
    surcharge = 0.3
    unlike_lines, apart = 0.3, 0.3
    """More where the lines differ in shape, and where they do not follow one another."""


class MOVING:
    longest = 4
    """A statement of more lines was hardly put in the wrong place."""
    farthest = 12
    """Lines."""
    distance = 0.45
    """For each doubling of the lines of code that it moves past."""


class QUICK_TEST:
    chances = 3
    """An edit that changes the output may fail so many small cases before it fixes one."""
    failing_cases = 16
    """An edit that fixes so many of the failures mostly fixes the rest."""
    passing_cases = 32
    """An edit that fixes by breaking something else is caught by about as many."""
    long_cases = 3
    """If only a long case fails, most edits that fix it break its like, and no short one."""
    least_ticks = 15_000
    """For a program that gave up early on a small case, and whose own ticks say nothing."""
    slower = 3
    """An edit may take so many times the program's own ticks."""
    having_fixed = 10
    """And so many times that, once it has fixed a case."""
    heavy_share = 8
    """A case is left to the verification if it takes over this share of a `Prices.most_ticks`."""
    passing_odds = 0.1
    """How often a case that the program passes is at first expected to reject an edit."""
    round = 32
    """So many edits are run at once, with one order of cases. It must not depend on the cores."""
    most_hosts = 4
    """Our own process cannot keep more of them busy."""


class RETRY:
    """An edit that runs out of ticks may never end, or only do what the program left undone."""

    most = 2
    ticks = 5
    """So many times as many, each time."""
    surcharge = 1.0
    """It is put off by this, for each multiple of the usual ticks that it has had."""
    surcharge_if_hanging = 2.5
    """In place of that if the program hangs, since then nearly every edit does."""


class BATCH:
    edits = 1500
    """So many are made ready at once. A schema of them takes about twice the program's compile."""
    first = 600
    """Most fixes are among so many, and are then found without waiting for a full batch."""
    first_apart, apart = 3, 1
    """After a batch, so many are built of those that no schema can hold. Each costs a compile."""


class Prices(NamedTuple):
    """The work that each thing counts as, and the limits that follow from that."""

    edit: float
    tick: float
    compile: float
    most_ticks: int
    """For any one run, so that no case takes over a tenth of the budget."""


class BUDGET:
    """A unit of work is about a millisecond of a quiet machine with two cores."""

    work = 5000
    """As long as a reader will wait, with the boards to look at meanwhile."""
    compiled = 2
    """Times that where edits are compiled, since the first batch alone takes seconds."""
    long_cases = 2
    """And times that if only long cases fail, since each harmless edit has one to sit through."""
    interpreted_prices = Prices(edit=0.6, tick=0.0002, compile=250, most_ticks=2_000_000)
    compiled_prices = Prices(edit=1.1, tick=0.00005, compile=700, most_ticks=16_000_000)
    """Both are fitted to the processor time of searches that find nothing."""
    watchdog = 30
    """A search, or one run, is stopped after so many times as long as its work should take."""
    watchdog_seconds = 0.25
    """And a run has this much processor time on top, for what a library does between ticks."""


class PARTIAL:
    """The merit of an edit that fixes some of the wrong cases starts from their share."""

    most_broken = 2
    """With more right cases broken it says nothing, and is not run to the end."""
    broken = 0.4
    """It is multiplied by this for each of those."""
    cost = 0.25
    """And by this for each unit of its cost, since a far-fetched edit fixes cases by chance."""
    dearest = 3.0
    """One that costs more only points to a line. It is not taken for a part of the fix."""
    effort = 0.5
    """The search for a second edit gets this share of that for the first."""
    board_checks = 2
    """Each takes a recording, so only the best are looked at."""


class VERIFY:
    most_doubted = 3
    """After so many edits that pass and are doubted, no better one is expected."""
    sightings, least_inputs = 30, 300
    """Each varied input takes a run of the reference too, so only a rare fault gets all of them."""
    fresh_share = 3
    """One case of another seed is run for each so many of the usual, lest an edit overfit."""
