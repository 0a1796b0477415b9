"""The calls to the recorder in C and C++. `runtime/gridviz.h` has the other side of them."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from gridviz.record.compiled.hooks import Around, Hooks, Insertion
from gridviz.record.compiled.instrument import Filter
from gridviz.record.compiled.outline import Outline
from gridviz.record.compiled.syntax import Expression, Function, Layer, Statement, Struct, Symbol


class CFamilyHooks(Hooks):
    def __init__(self, outline: Outline, is_quiet: Filter) -> None:
        self._outline = outline
        self._records = [r for r in outline.module.records if not is_quiet(r.start, r.end)]
        self._at_start: list[tuple[int, str]] = []

    def prologue(self) -> str:
        """Code for the top of the file."""
        return ""

    def epilogue(self, name: str) -> str:
        """Code for the end of the file. An error in it is put down to the line that it is about."""
        lines = "".join(f'\n# {line} "{name}"\n{code}' for line, code in self._at_start)
        return f"\nstatic void gridviz_globals(void) {{ {lines} }}\n"

    @abstractmethod
    def in_records(self) -> Iterator[Insertion]:
        """What it takes to list the fields of the structs."""

    def call(self, name: str, *arguments: object) -> str:
        return f"gridviz_{name}({', '.join(map(str, arguments))})"

    def frame(self, function: Function, site: int) -> Around:
        start = "gridviz_start(); gridviz_globals(); " * (function.name == "main")
        return Around(f"{start}gridviz_frame({site}); ")

    def declare(self, symbol: Symbol, variable: int, slot: int, is_new: bool) -> str:
        name = self._name(symbol)
        # A parameter that is written as an array is a pointer.
        layers = (
            ("pointer", *symbol.layers[1:]) if symbol.is_alias and symbol.rank else symbol.layers
        )
        traits = {
            "ALIAS": symbol.is_alias,
            "UNSET": is_new and symbol.starts_unset,
            "OVERSIZED": self._outline.is_oversized(symbol),
        }
        flags = "|".join(f"GRIDVIZ_{trait}" for trait, holds in traits.items() if holds) or 0
        place = slot if symbol.function else -1
        kind = self._type(name, layers, symbol.type)
        return f"{self.call('declare', variable, place, f'&{name}', kind, flags)}; "

    def at_start(self, declaration: Statement, code: str) -> list[Insertion]:
        self._at_start.append((declaration.line, code))
        return []

    def keep(self, slots: int) -> str:
        return f"{self.call('keep', slots)}; "

    def finish(self) -> str:
        return f"{self.call('finish')}; "

    def got(self, probe: int, callees: Sequence[Function]) -> Around:
        has_value = all(callee.returns_value for callee in callees)
        return Around(f" gridviz_got({probe}, (", "))") if has_value else Around()

    def indexed(self, subscript: int, item: Expression, tells_size: bool) -> Around:
        """Sizes are told by `sizeof`, as a template cannot take an array of variable length."""
        symbol, axis = _array_of(item.parts[0])
        if not symbol or (symbol.is_alias and symbol.rank < 2):
            return Around()
        row = symbol.name + "[0]" * axis
        length = -1 if symbol.is_alias and not axis else f"gridviz_length({row})"
        # Arrays that are as wide as each other are taken to be used alike.
        width = f"gridviz_length({symbol.name}[0])" if symbol.rank > 1 else f"-{length}"
        return Around(
            f"gridviz_index({subscript}, (", f"), {length}, {width}, {axis}, {tells_size:d})"
        )

    def checked(self, subscript: int, item: Expression) -> str:
        owner, index = item.parts
        symbol, axis = _array_of(owner)
        if symbol and symbol.is_alias and not axis:
            return ""
        if symbol:
            return self.call("bound", subscript, f"({index.text})", f"gridviz_length({owner.text})")
        return self.call("check", subscript, f"({owner.text})", f"({index.text})")

    def saw(self, probe: int, value: Expression, user: Expression | None) -> str:
        text = f"({value.text})"
        if _array_of(value)[0]:
            return self.call("saw_array", probe, text)
        return self.call("saw", probe, text)

    def _name(self, symbol: Symbol) -> str:
        return symbol.name

    def _type(self, name: str, layers: tuple[Layer, ...], base: str) -> str:
        if layers[:1] == ("array",):
            return self.call("array", self._type(f"{name}[0]", layers[1:], base), f"sizeof {name}")
        return self.call("type_of", name)


class CppHooks(CFamilyHooks):
    """Templates find out the types, but for the fields of a struct."""

    def in_records(self) -> Iterator[Insertion]:
        for record in self._records:
            fields = "".join(f'gridviz::field("{f.name}", {f.name}); ' for f in record.fields)
            name = record.name if record.is_named else "struct"
            yield Insertion(
                record.end,
                f' public: static const char *gridviz_name() {{ return "{name}"; }} '
                f"void gridviz_fields() const {{ {fields}}} ",
            )

    def _name(self, symbol: Symbol) -> str:
        return "(*this)" if symbol.name == "this" else symbol.holder + symbol.name


class CHooks(CFamilyHooks):
    """The types are those that the declarations spell out."""

    def __init__(self, outline: Outline, is_quiet: Filter) -> None:
        super().__init__(outline, is_quiet)
        self._records = [record for record in self._records if record.is_outermost]

    def prologue(self) -> str:
        return "".join(f"{_lister(record)};\n" for record in self._records)

    def epilogue(self, name: str) -> str:
        code = super().epilogue(name)
        for record in self._records:
            code += f'# {record.line} "{name}"\n{_lister(record)} {{ '
            code += f"const struct {record.name} *self = address; "
            for each in record.fields:
                field = f"self->{each.name}"
                kind = self._type(field, each.layers, each.type)
                code += f'gridviz_field("{each.name}", &{field}, {kind}); '
            code += "}\n"
        return code

    def in_records(self) -> Iterator[Insertion]:
        return (Insertion(r.start, f" {r.name} ") for r in self._records if not r.is_named)

    def saw(self, probe: int, value: Expression, user: Expression | None) -> str:
        if user is None:
            return super().saw(probe, value, user)
        return self.call(
            "saw_array" if user.kind == "item" else "saw_record", probe, f"({value.text})"
        )

    def _type(self, name: str, layers: tuple[Layer, ...], base: str) -> str:
        if layers[:1] == ("pointer",):
            is_void = layers[1:] == () and base == "void"
            return self.call(
                "pointer", 0 if is_void else self._type(f"(*{name})", layers[1:], base)
            )
        for record in self._records if not layers else ():
            if record.name == base:
                title = base if record.is_named else "struct"
                return self.call("record", f'"{title}"', f"sizeof {name}", f"gridviz_list_{base}")
        return super()._type(name, layers, base)


def _lister(record: Struct) -> str:
    return f"static void gridviz_list_{record.name}(const void *address)"


def _array_of(value: Expression) -> tuple[Symbol | None, int]:
    """If it is a built-in array or a row of one, that array, and how many indices lead here."""
    depth = 0
    while value.kind == "item":
        value, depth = value.parts[0], depth + 1
    return value.symbol if value.symbol and depth < value.symbol.rank else None, depth
