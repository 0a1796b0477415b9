"""Which of a program's variables are worth a place beside its boards, and in what order."""

from collections.abc import Mapping, Sequence

from gridviz.languages.facts import Facts, VariablePath
from gridviz.trace.board_ranking import paths_by_name
from gridviz.trace.boards import Snapshot
from gridviz.trace.state import SCALARS, Plain

_LONGEST_SPELLED_TABLE = 6


def ranked_variables(facts: Facts, snapshots: Sequence[Snapshot]) -> dict[int, bool]:
    """Their numbers, each with whether it is a long table that never changes, as the input's is.

    Those that change come first, and numbers before containers. A table that the source spells out,
    as one of directions is, is left out.
    """
    directions, ranks = {stride.table for stride in facts.strides}, {}
    for number, (name, _, is_literal) in enumerate(facts.variables):
        states = (state for state, _ in snapshots if number in state.variables)
        values = (state.plain(state.variables[number]) for state in states)
        first = next(values, None)
        is_fixed, is_container = all(v == first for v in values), isinstance(first, list | dict)
        is_table = is_fixed and is_container and bool(first)
        if name not in ("_", "()") and not (is_table and (is_literal or (number,) in directions)):
            ranks[number] = is_fixed, is_container, is_literal, is_table and _is_long(first)
    return {number: ranks[number][-1] for number in sorted(ranks, key=ranks.__getitem__)}


def inventory(facts: Facts, snapshots: Sequence[Snapshot]) -> str:
    """The program's variables in a sentence, the containers first."""
    kinds: dict[str, str] = {}
    for state, _ in snapshots:
        for number, value in state.variables.items():
            box, name = state.box(value), facts.variables[number].name
            if name not in ("()", "_") and (box or not hasattr(value, "kind")):
                kinds[name] = f"{name} ({box.kind})" if box else name
    kinds |= {
        name: f"{name} (field)" for name in paths_by_name(facts, snapshots) if name not in kinds
    }
    return ", ".join(sorted(kinds.values(), key=lambda text: "(" not in text)) or "-"


def board_name(facts: Facts, known: Mapping[str, Mapping[int, VariablePath]], asked: str) -> str:
    """A field may be asked for by way of its object, or the object by its one grid."""
    held = (
        name
        for name, paths in known.items()
        if any(facts.name_of(path[:-1] or path) == asked for path in paths.values())
    )
    return asked if asked in known else next(held, asked.rpartition(".")[2])


def _is_long(table: Plain) -> bool:
    return len(table) > _LONGEST_SPELLED_TABLE or not SCALARS.issuperset(map(type, table))
