"""Finds the loops and recursions whose passes make natural steps."""

from collections.abc import Iterable, Sequence, Set
from functools import cache

from gridviz.languages.facts import GLOBAL, Facts, Site
from gridviz.trace.tuning import STEPS


class Loops:
    """The tree of a program's loops and recursive functions, through the calls between them.

    `counts` says how often each site was passed. If the run was cut short, a loop that it did not
    reach may yet be the main one.
    """

    def __init__(self, facts: Facts, counts: Sequence[int], is_whole: bool) -> None:
        self.facts = facts
        self.sites = facts.sites
        self.counts = counts
        self.is_whole = is_whole
        self._reach = cache(self._reached)

    def main(self) -> frozenset[int]:
        """The loops whose passes are the steps. Empty for a program that repeats nothing."""
        return frozenset(self._steps_in(GLOBAL, ()))

    def finer(self, steps: frozenset[int]) -> frozenset[int]:
        """The loops of `steps`, and the next loops inside them."""
        return steps.union(*(self._next_inside(step, (step,)) for step in steps))

    def _steps_in(self, outer: int, path: tuple[int, ...]) -> Iterable[int]:
        inner = [loop for loop in self._inner(outer) if loop not in path]
        heaviest = max(inner, key=self._weight, default=GLOBAL)
        for loop in inner:
            if loop == heaviest or self._is_phase(loop, heaviest):
                within = list(self._steps_in(loop, (*path, loop))) if self._only_wraps(loop) else []
                yield from within or [loop]

    def _is_phase(self, loop: int, heaviest: int) -> bool:
        is_alike = self.sites[loop].over == self.sites[heaviest].over and not self.is_rows(loop)
        is_heavy = self._weight(loop) >= STEPS.phase_share * self._weight(heaviest)
        return is_alike and is_heavy and not self._is_chore(loop)

    def _next_inside(self, outer: int, path: tuple[int, ...]) -> Iterable[int]:
        for loop in self._inner(outer):
            if loop not in path and (self.is_rows(loop) or self._is_directions(loop)):
                yield from self._next_inside(loop, (*path, loop))
            else:
                yield loop

    def _only_wraps(self, loop: int) -> bool:
        """Whether the story is told by a loop inside it."""
        if self.sites[loop].kind == "function":
            return False
        if self.is_rows(loop) or self._is_directions(loop) or self._reads_board(loop):
            return True
        return self._sweeps(loop) and any(map(self._tells_story, self._inner(loop)))

    def _tells_story(self, loop: int) -> bool:
        return not self._is_chore(loop) and not self._is_directions(loop)

    def _weight(self, loop: int) -> float:
        only_looks = not any(self.sites[each].mutates for each in self._reach(loop))
        # A loop that was not reached outweighs set-up, and nothing more.
        work = self._work(loop) or (not only_looks) * 2 * STEPS.chore_weight * sum(self.counts)
        chores = self._is_chore(loop) * (1 + only_looks) + self.is_rows(loop) / 2
        if self._only_fills(loop):
            chores = max(chores, STEPS.chores_of_a_set_up)
        # These are no steps of the work, so they come even after a mere look.
        if self._only_reads(loop) or self._only_prints(loop):
            chores = 2 * STEPS.chores_of_a_set_up
        return float(work * STEPS.chore_weight**chores)

    def _only_fills(self, loop: int) -> bool:
        """Whether it counts along and stores, and no more: it makes rows, or sets an edge."""
        return self.sites[loop].over in ("range", "table") and all(
            site.kind == "write" and site.mutates and not (site.writes or site.calls)
            for site in self._body(loop)
        )

    def _only_reads(self, loop: int) -> bool:
        """Whether it reads the input and stores it, and no more."""
        heads = {
            self.sites[e].line for e in self.facts.inside(loop) if self.sites[e].kind == "loop"
        }
        body = self._body(loop)
        return any(site.input for site in body) and all(
            not site.calls
            and (site.input or site.line in heads or (site.mutates and not site.writes))
            for site in body
        )

    def _only_prints(self, loop: int) -> bool:
        """Whether it leaves everything as it was."""
        return self.sites[loop].kind == "loop" and not any(
            site.writes or site.mutates or site.calls for site in self._body(loop)
        )

    def _body(self, loop: int) -> list[Site]:
        """The sites after its own three: for a pass, its start and its header."""
        return [self.sites[each] for each in self.facts.inside(loop)[3:]]

    def _is_chore(self, loop: int) -> bool:
        """Whether it reads the input or goes over the board, and nothing more goes on in it."""
        site = self.sites[loop]
        if site.kind == "function" or site.over == "test":
            return False
        inner = [each for each in self._inner(loop) if not self._is_directions(each)]
        reads_input = any(self.sites[each].input for each in self.facts.children[loop])
        if reads_input and not any(self.sites[each].calls for each in self.facts.inside(loop)):
            return len(inner) <= 1 and all(self._is_plain(each) for each in inner)
        is_sweep = self.is_rows(loop) or self._is_in_rows(loop) or self._sweeps(loop)
        return is_sweep and all(map(self._is_chore, inner))

    def _is_plain(self, loop: int) -> bool:
        return self.sites[loop].over != "test" and not self._inner(loop)

    def is_rows(self, loop: int) -> bool:
        """Whether it only runs one more `for`, which uses its counter: rows, or choices of 3."""
        site = self.sites[loop]
        nested = [each for each in self.facts.children[loop] if self.sites[each].kind == "loop"]
        if site.over in ("", "test") or len(nested) != 1 or self.sites[nested[0]].over == "test":
            return False
        inside = [self.sites[each] for each in self.facts.inside(nested[0])]
        counters = {variable for each in inside if each.kind == "loop" for variable in each.writes}
        is_paired = any(
            not set(site.writes).isdisjoint(each.reads) and counters & {*each.reads, *each.writes}
            for each in inside
        )
        own = self.facts.children[loop]
        if any(each.is_store and each.site in own for each in self.facts.indexings):
            return False  # The inner loop only looks for the cell that this one then fills.
        if self._is_rounds(loop, nested[0], counters):
            return False
        does_most = self._work(nested[0]) > STEPS.nested_share * self._work(loop)
        is_all = nested == self._inner(loop) or does_most
        return is_all and is_paired and not self._is_directions(nested[0])

    def _is_rounds(self, loop: int, nested: int, counters: Set[int]) -> bool:
        """Whether each pass goes over a whole board and changes it, so that its counter is a time.

        `counters` are those of the `nested` loop and of the loops in that.
        """
        inside, own = set(self.facts.inside(nested)), self.sites[loop].writes
        indexings = [each for each in self.facts.indexings if each.site in inside]
        axes = [{path[0] for path in (each.row, each.column) if path} for each in indexings]
        rows = self.sites[nested].writes
        covers = any(len(pair) == 2 and pair <= counters and pair & {*rows} for pair in axes)
        is_index = any(
            each.is_store and pair & {*own} for each, pair in zip(indexings, axes, strict=True)
        )
        # In `box[z][y][x] = 1`, only the last two indices are those of a store.
        stores = {(each.site, each.grid, each.row) for each in indexings if each.is_store}
        is_layer = any(
            each.row and each.row[0] in own and (each.site, each.grid, each.column) in stores
            for each in indexings
        )
        return covers and bool(stores) and not (is_index or is_layer)

    def _sweeps(self, loop: int) -> bool:
        """Whether it goes along a line of cells, alone or as the innermost of a nest."""
        if self.sites[loop].over == "items":
            return self._is_in_rows(loop)
        return self._indexes(loop) and (len(self._inner(loop)) < 2 or self._is_in_rows(loop))

    def _indexes(self, loop: int) -> bool:
        """Whether its counter is a row or a column of some grid."""
        counters = {(variable,) for variable in self.sites[loop].writes}
        inside = set(self.facts.inside(loop))
        indexings = (each for each in self.facts.indexings if each.site in inside)
        return any(
            each.row and each.column and counters & {each.row, each.column} for each in indexings
        )

    def _is_in_rows(self, loop: int) -> bool:
        parent = self.sites[loop].parent
        return parent is not None and self.is_rows(parent)

    def _is_directions(self, loop: int) -> bool:
        """Whether it has a few fixed choices, tried again and again."""
        if self.sites[loop].over != "table" or self._indexes(loop):
            return False
        entries = self.counts[self.facts.children[loop][0]]
        is_short = self.counts[loop] <= STEPS.directions * entries
        return is_short and self.sites[loop].parent != GLOBAL and entries != 1

    def _reads_board(self, loop: int) -> bool:
        """Whether each pass reads a board, and so is a test case of its own."""
        return any(
            self.sites[each].input == "rows"
            or (
                self.sites[each].input
                and self.sites[self.sites[each].parent or GLOBAL].over
                and self.sites[each].parent != loop
            )
            for each in self._reach(loop)
        )

    def _inner(self, outer: int, path: tuple[int, ...] = ()) -> list[int]:
        """The loops and recursions that it runs directly, or through ordinary functions."""
        found: list[int] = []
        for child in self.facts.children[outer]:
            if self.sites[child].kind == "loop":
                found.append(child)
            for callee in self.sites[child].calls:
                if self.sites[callee].stack is not None:
                    found.append(callee)
                elif callee not in path:
                    found += self._inner(callee, (*path, callee))
        was_run = [each for each in found if self.counts[each] or not self.is_whole]
        return [each for each in dict.fromkeys(was_run) if each != self.sites[outer].scope]

    def _work(self, loop: int) -> int:
        return sum(self.counts[each] for each in self._reach(loop))

    def _reached(self, loop: int) -> frozenset[int]:
        reached = self.facts.inside(loop)
        for each in reached:
            for callee in self.sites[each].calls:
                reached += self.facts.inside(callee) if callee not in reached else []
        return frozenset(reached)
