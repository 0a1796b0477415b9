"""The rules for slips that can be made in any language. Each is named after the slip it undoes.

To add one:

1. Write a function under `@rule(KINDS)` that yields patches for a node, in the module that it fits.
   For a statement that may be missing, write one under `@statement_rule` in `statements.py`. What
   the nodes are is in `languages/editing/syntax.py`, and what is known of them in `source.py`.
   Where languages write a thing differently, ask `source.spelling`, which each one fills in.
2. Give it a line in `COSTS`, in `repair/tuning.py`.
3. Give it a line in `EXAMPLES`, in `tests/repair/test_rules.py`.

A rule for one language goes in that language's `edits/rules.py` instead. `GRIDVIZ_EXPLAIN=1` shows
every edit that is tried, with its rule and why it lost.
"""

from gridviz.languages.editing.rules import rules_in
from gridviz.repair.rules import (
    analogy,
    arithmetic,
    conditions,
    constants,
    flow,
    guards,
    loops,
    lost_work,
    moves,
    names,
    operators,
    order,
    statements,
)

RULES = rules_in(
    *(operators, constants, order, names, arithmetic),
    *(conditions, guards, loops, flow, moves, lost_work, analogy, statements),
)
