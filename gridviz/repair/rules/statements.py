"""The rules for a statement that is missing. Each is made of what the program says elsewhere."""

import re
from collections.abc import Iterator
from itertools import permutations

from gridviz.languages.editing.rules import Statement, statement_rule
from gridviz.languages.editing.scope import Place, Scope, is_table
from gridviz.languages.editing.source import SCALARS, Source, Variable, element, family
from gridviz.languages.editing.syntax import (
    Node,
    number,
)
from gridviz.languages.editing.words import renamed, words
from gridviz.repair.likeness import twin_of, unlikeness
from gridviz.repair.tuning import SURCHARGE

_MOST_ARGUMENTS, _MOST_CHOICES = 3, 8
"""For a function that is never called, which is tried with the latest variables in every order."""


@statement_rule
def unrepeated(scope: Scope) -> Iterator[Statement]:
    """A statement from elsewhere, as it is, and with its twin if it has one."""
    for effect in filter(scope.fits, scope.habits.effects):
        yield Statement(_bare(effect))
        if (twin := twin_of(effect)) and twin.kind == "effect" and scope.fits(twin):
            yield Statement(f"{_bare(effect)}; {_bare(twin)}")


@statement_rule
def unrepeated_for_pair(scope: Scope) -> Iterator[Statement]:
    """A statement from elsewhere, for another cell or for the other axis."""
    mirror = {one: other for pair in scope.pairs for one, other in (pair, pair[::-1])}
    for effect in scope.habits.effects:
        text = _bare(effect)
        for old in (old for old in scope.source.pairs if words(text).issuperset(old)):
            for new in scope.pairs if _are_numbers(scope.source, effect, old) else ():
                yield Statement(renamed(text, dict(zip(old, new, strict=True))))
        if scope.fits(effect):
            yield Statement(renamed(text, mirror))


def _are_numbers(source: Source, code: Node, names: tuple[str, str]) -> bool:
    return all(source.type(part) in ("int", "") for part in code.walk() if part.text in names)


@statement_rule
def not_undone(scope: Scope) -> Iterator[Statement]:
    """A statement from elsewhere, backwards."""
    for effect in filter(scope.fits, scope.habits.effects):
        action = effect.children[0]
        if action.sign in ("+=", "-=", "++", "--") and '"' not in effect.text:
            yield Statement(_bare(effect).translate(str.maketrans("+-", "-+")))
        elif action.sign == "=" and scope.source.is_assignable(action.children[-1]):
            yield Statement(f"{action.children[-1].text} = {action.children[0].text}")


@statement_rule
def unset_flag(scope: Scope) -> Iterator[Statement]:
    for name, surcharge in _changeable(scope, "bool"):
        for value in ("true", "false"):
            yield Statement(f"{name} = {scope.spelling.word(value)}", surcharge)


@statement_rule
def uncounted(scope: Scope) -> Iterator[Statement]:
    for name, surcharge in _changeable(scope, "int"):
        yield Statement(scope.spelling.step(name, "+"), surcharge)
        for text in (scope.spelling.step(name, "-"), f"{name} = 1"):
            yield Statement(text, surcharge + SURCHARGE.unusual)


@statement_rule
def unreset(scope: Scope) -> Iterator[Statement]:
    for name, surcharge in _changeable(scope, "int"):
        for value in dict.fromkeys([0, number(scope.variables[name].value) or 0]):
            yield Statement(f"{name} = {value}", max(0, surcharge))


@statement_rule
def unturned(scope: Scope) -> Iterator[Statement]:
    for name, _ in _changeable(scope, "int"):
        if name in scope.habits.headings:
            yield from (Statement(f"{name} = ({name} + {turn}) % 4") for turn in (1, 3))
            yield Statement(f"{name} %= 4")


@statement_rule
def unsummed(scope: Scope) -> Iterator[Statement]:
    for name, surcharge in _changeable(scope, "int"):
        for other in (*scope.named("int"), *scope.cells("int")):
            yield Statement(f"{name} += {other}", surcharge)
        yield from (Statement(f"{name} = {cell}", surcharge) for cell in scope.cells("int"))


@statement_rule
def unkept_best(scope: Scope) -> Iterator[Statement]:
    """The greatest or least so far has to take in one more value."""
    for effect in scope.habits.effects:
        found = re.match(r"(\w+) ?= ?([\w.:]*(?:max|min))\(", effect.text)
        if found and found[1] in scope.variables:
            for other in (*scope.named("int"), *scope.cells("int")):
                yield Statement(f"{found[1]} = {found[2]}({found[1]}, {other})")


@statement_rule
def uncopied(scope: Scope) -> Iterator[Statement]:
    """A variable has to take the value of another."""
    for name, kind in scope.types.items():
        variable = scope.variables[name]
        if kind and not variable.is_constant and (scope.spelling.assigns_arrays or "[" not in kind):
            stuck = SURCHARGE.stuck * _is_stuck(scope.source, variable)
            for other in (other for other in scope.named(kind) if other != name):
                unlike = unlikeness(name, other) if kind in SCALARS else 0
                yield Statement(f"{name} = {other}", unlike + stuck / 2)


@statement_rule
def unmoved(scope: Scope) -> Iterator[Statement]:
    """`x, y` has to become `nx, ny`."""
    for old, new in permutations(scope.pairs, 2):
        if set(old).isdisjoint(new) and not any(scope.variables[name].is_constant for name in old):
            yield Statement(scope.spelling.assign_both(old, new), unlikeness(old[0], new[0]))


def _changeable(scope: Scope, kind: str) -> Iterator[tuple[str, float]]:
    """The variables of a type, each with the surcharge for changing it."""
    for name, variable in scope.variables.items():
        if scope.types[name] == kind and not variable.is_constant:
            yield (
                name,
                (
                    SURCHARGE.stuck * _is_stuck(scope.source, variable)
                    + SURCHARGE.unusual * (not _starts_plain(variable))
                    + SURCHARGE.far_fetched * (not scope.source.reads[variable])
                ),
            )


def _starts_plain(variable: Variable) -> bool:
    start = variable.value
    return not start or start.kind == "truth" or number(start) is not None


def _is_stuck(source: Source, variable: Variable) -> bool:
    """Whether it is a counter or a flag that is never given anything but zero."""
    if any(variable in function.parameters for function in source.functions.values()):
        return False
    changes = (
        use
        for use in source.stores[variable]
        if not (use is variable.declared and variable.value)
        if not (use.above.sign == "=" and use.above.children[-1].text.lower() in ("0", "false"))
    )
    return _starts_plain(variable) and not any(changes)


@statement_rule
def unmarked_cell(scope: Scope) -> Iterator[Statement]:
    for place in scope.places:
        usual = {"bool": ["true", "false"], "int": ["0", "1"], "char": []}.get(place.type)
        marks = scope.habits.marks[place.owner]
        for value in () if usual is None else (*marks, *map(scope.spelling.word, usual)):
            if scope.types.get(value, place.type) == place.type:
                yield Statement(f"{place.text} = {value}", _surcharge_at(scope, place))


@statement_rule
def uncopied_cell(scope: Scope) -> Iterator[Statement]:
    """An item or a field has to take the value of a variable, or of another."""
    for place in (place for place in scope.places if not place.type.endswith("]")):
        at = place.text.removeprefix(place.owner)
        same = (p.text for p in scope.places if p.text == p.owner + at and p.type == place.type)
        for other in (*scope.named(place.type), *scope.cells(place.type), *same):
            unlike = unlikeness(place.owner, re.sub(r".*\.|\[.*", "", other))
            surcharge = _surcharge_at(scope, place) + unlike * (place.type in SCALARS)
            if other != place.text:
                yield Statement(f"{place.text} = {other}", surcharge)


def _surcharge_at(scope: Scope, place: Place) -> float:
    is_stuck = place.owner not in scope.habits.stored
    return SURCHARGE.new_cell * (not place.is_written) + SURCHARGE.stuck * is_stuck / 2


@statement_rule
def uncleared_grid(scope: Scope) -> Iterator[Statement]:
    for name, kind in scope.types.items():
        if kind in ("int[][]", "bool[][]") and not is_table(scope.variables[name]):
            yield from map(Statement, scope.spelling.clearings(name, kind))


@statement_rule
def unaltered_collection(scope: Scope) -> Iterator[Statement]:
    """It has to lose an item, or be emptied or turned round."""
    for text, kind, surcharge in _collections(scope):
        for statement in scope.spelling.alterations(text, family(kind)):
            yield Statement(statement, surcharge)


@statement_rule
def unadded_item(scope: Scope) -> Iterator[Statement]:
    for text, kind, surcharge in _collections(scope):
        held = element(kind)
        items = [*scope.named(held if scope.source.is_typed else "int")]
        items += (cell for at in scope.positions for cell in scope.spelling.cells(held, *at))
        for method in scope.spelling.additions(family(kind)):
            yield from (Statement(f"{text}.{method}({item})", surcharge) for item in items)


def _collections(scope: Scope) -> Iterator[tuple[str, str, float]]:
    """Each with its type and its surcharge."""
    yield from ((name, kind, 0) for name, kind in scope.types.items() if family(kind))
    for place in (place for place in scope.places if family(place.type)):
        yield place.text, place.type, SURCHARGE.new_cell * (not place.is_written)


@statement_rule
def uncalled_function(scope: Scope) -> Iterator[Statement]:
    """With the variables that are named as its parameters are, a pair, a corner, or any."""
    for name, function in scope.source.functions.items():
        if name in scope.habits.called:
            continue
        own = tuple(parameter.name for parameter in function.parameters)
        types = [scope.source.type_of(parameter) for parameter in function.parameters]
        choices = [each for each, kind in scope.types.items() if kind in types][-_MOST_CHOICES:]
        others = permutations(choices, len(types)) if len(types) <= _MOST_ARGUMENTS else ()
        if types == ["int", "int"]:
            yield from (Statement(f"{name}({corner}, {corner})") for corner in "01")
        for given in (own, *scope.pairs, *others):
            fits = (each in scope.named(kind) for each, kind in zip(given, types, strict=True))
            if len(given) == len(types) and all(fits):
                is_usual = given == own or given in scope.pairs
                yield Statement(f"{name}({', '.join(given)})", SURCHARGE.unusual * (not is_usual))


@statement_rule
def unprinted(scope: Scope) -> Iterator[Statement]:
    source = scope.source
    is_silent = not any(source.spelling.printing.search(e.text) for e in scope.habits.effects)
    for name in scope.named("int"):
        if is_silent or (source.is_typed and not source.reads[scope.variables[name]]):
            yield Statement(scope.spelling.print(name))


def _bare(effect: Node) -> str:
    return effect.text.removesuffix(";")
