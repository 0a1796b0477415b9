"""The numbers by which links are scored and traces compared, with their reasons."""

from gridviz.trace import shapes


class DECLARED:
    """Against the rules, a link scores for each change that it follows until it first differs."""

    boundaries = 4
    """Tried besides the main loops: those whose passes are nearest in number to the steps."""
    steps = 30
    """Scored in each run. A handy example has no more."""
    most_a_step = 3
    """What one step can score, so that a long game and a large board weigh about the same."""
    plain_start = 0.5
    """For a first value that could be right by chance."""
    least_score = 4
    """More than any one step gives. A number needs twice this, since counters abound."""
    code_cost = 0.5
    """Each code that has to be learned is one more way to fit by chance."""
    miss_cost = 0.5
    """For differing in a run whose answer is right."""
    most_codes = 8
    """A grid with more values than this holds numbers, not codes."""
    most_unplayed = 1
    """A right program may see the last step coming, and leave it out."""


class UNDECLARED:
    """Against a program, a link scores for each run of states that both have from the start."""

    least_score = {shapes.POSITION: 6, shapes.NUMBER: 10}  # noqa: RUF012
    least_score |= dict.fromkeys((shapes.GRID, shapes.CELLS, shapes.OCCUPANTS), 4)
    """The less that a state says, the more of them must agree."""
    unsteady_surplus = 2
    """A run's worth more is asked of a link that seldom agrees to the end."""
    most_a_run = 8
    """States that count in one run, so that one long run cannot carry a link."""
    plenty_a_run = 3
    """A steady link with this score needs no looser step rule tried."""
    code_cost = miss_cost = 0.5
    """As against the rules."""
    touched_worth = 0.5
    """Whether a cell has changed tells less than what it holds, which should win where it can."""
    least_overlap = 0.25
    """Of the cells that change on both sides. It rules out most pairs at little cost."""
    nearly = 0.9
    """Axes, or readings of one variable, that do this well beside the best are kept too."""
    not_outdone = 2 / 3
    """A plainer link is preferred for as long as it has this share of the best score."""
    most_markers = 8
    """A board that needs more codes than this holds something else."""
    most_headings = 4
    """The only numbers that are codes are headings."""
    least_in_line = 3
    """Values that are off by the same amount, before they are taken for numbers."""
    least_labels = 4
    """Different values written once each, before a board is taken for distances or labels."""
    values_in_a_search = 3
    """Of one cell: not yet in the queue, in it, and out again."""


class DIVERGE:
    steps_past_the_end = 4
    """How far a program is followed after the game has ended."""
    stretch = 50
    """A long game is compared only at the end of each so many steps, for as long as it agrees."""
    steps_of_a_model = 50
    """How many steps are sampled to see that a known mistake plays as the program does."""
