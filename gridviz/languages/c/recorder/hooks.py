"""The calls to the recorder in C and C++. `runtime/gridviz.h` has the other side of them."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from gridviz.languages.compiled.recorder.hooks import Around, Hooks
from gridviz.languages.compiled.recorder.instrument import SpanTest
from gridviz.languages.compiled.recorder.outline import Outline
from gridviz.languages.compiled.recorder.syntax import (
    Expression,
    Function,
    Layer,
    Statement,
    Struct,
    Symbol,
)
from gridviz.languages.facts import Literals
from gridviz.languages.text import Splice


class CFamilyHooks(Hooks):
    def __init__(self, outline: Outline, is_skipped: SpanTest) -> None:
        self._outline = outline
        self._structs = [s for s in outline.module.structs if not is_skipped(s.start, s.end)]
        self._at_start: list[tuple[int, str]] = []

    def prologue(self) -> str:
        """Code for the top of the file."""
        return ""

    def epilogue(self, name: str) -> str:
        """Code for the end of the file. An error in it is put down to the line that it is about."""
        lines = "".join(f'\n# {line} "{name}"\n{code}' for line, code in self._at_start)
        return f"\nstatic void gridviz_globals(void) {{ {lines} }}\n"

    @abstractmethod
    def in_structs(self) -> Iterator[Splice]:
        """What it takes to list the fields of the structs."""

    def call(self, name: str, *arguments: object) -> str:
        return f"gridviz_{name}({', '.join(map(str, arguments))})"

    def frame(self, function: Function, site: int) -> Around:
        start = "gridviz_start(); gridviz_globals(); " * (function.name == "main")
        return Around(f"{start}gridviz_frame({site}); ")

    def declare(self, symbol: Symbol, variable: int, slot: int, is_new: bool) -> str:
        name = self._name(symbol)
        layers = symbol.layers
        if symbol.is_alias and symbol.rank:  # A parameter that is written as an array is a pointer.
            layers = "pointer", *layers[1:]
        traits = {
            "ALIAS": symbol.is_alias,
            "UNSET": is_new and symbol.starts_unset,
            "OVERSIZED": self._outline.is_oversized(symbol),
        }
        flags = "|".join(f"GRIDVIZ_{trait}" for trait, holds in traits.items() if holds) or 0
        place = slot if symbol.function else -1
        kind = self._type(name, layers, symbol.type)
        return f"{self.call('declare', variable, place, f'&{name}', kind, flags)}; "

    def at_start(self, declaration: Statement, code: str) -> list[Splice]:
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
        sizes = f"{length}, {width}, {axis}, {tells_size:d}"
        return Around(f"gridviz_index({subscript}, (", f"), {sizes})")

    def checked(self, subscript: int, item: Expression) -> str:
        owner, index = item.parts
        symbol, axis = _array_of(owner)
        if symbol and symbol.is_alias and not axis:
            return ""
        if symbol:
            return self.call("bound", subscript, f"({index.text})", f"gridviz_length({owner.text})")
        return self.call("check", subscript, f"({owner.text})", f"({index.text})")

    def saw(self, probe: int, value: Expression, user: Expression | None) -> str:
        return self.call("saw_array" if _array_of(value)[0] else "saw", probe, f"({value.text})")

    def _name(self, symbol: Symbol) -> str:
        return symbol.name

    def _type(self, name: str, layers: tuple[Layer, ...], base: str) -> str:
        if layers[:1] == ("array",):
            return self.call("array", self._type(f"{name}[0]", layers[1:], base), f"sizeof {name}")
        return self.call("type_of", name)


class CppHooks(CFamilyHooks):
    """Templates find out the types, but for the fields of a struct."""

    literals = Literals("true", "false", "nullptr")

    def in_structs(self) -> Iterator[Splice]:
        for struct in self._structs:
            fields = "".join(f'gridviz::field("{f.name}", {f.name}); ' for f in struct.fields)
            name = struct.name if struct.is_named else "struct"
            yield Splice.at(
                struct.end,
                f' public: static const char *gridviz_name() {{ return "{name}"; }} '
                f"void gridviz_fields() const {{ {fields}}} ",
            )

    def _name(self, symbol: Symbol) -> str:
        return "(*this)" if symbol.name == "this" else symbol.holder + symbol.name


class CHooks(CFamilyHooks):
    """The types are those that the declarations spell out."""

    literals = Literals("true", "false", "NULL")

    def __init__(self, outline: Outline, is_skipped: SpanTest) -> None:
        super().__init__(outline, is_skipped)
        self._structs = [struct for struct in self._structs if struct.is_outermost]

    def prologue(self) -> str:
        return "".join(f"{_lister(struct)};\n" for struct in self._structs)

    def epilogue(self, name: str) -> str:
        code = super().epilogue(name)
        for struct in self._structs:
            code += f'# {struct.line} "{name}"\n{_lister(struct)} {{ '
            code += f"const struct {struct.name} *self = address; "
            for each in struct.fields:
                field = f"self->{each.name}"
                kind = self._type(field, each.layers, each.type)
                code += f'gridviz_field("{each.name}", &{field}, {kind}); '
            code += "}\n"
        return code

    def in_structs(self) -> Iterator[Splice]:
        return (Splice.at(s.start, f" {s.name} ") for s in self._structs if not s.is_named)

    def saw(self, probe: int, value: Expression, user: Expression | None) -> str:
        if user is None:
            return super().saw(probe, value, user)
        hook = "saw_array" if user.kind == "item" else "saw_record"
        return self.call(hook, probe, f"({value.text})")

    def _type(self, name: str, layers: tuple[Layer, ...], base: str) -> str:
        if layers[:1] == ("pointer",):
            is_void = layers[1:] == () and base == "void"
            target = 0 if is_void else self._type(f"(*{name})", layers[1:], base)
            return self.call("pointer", target)
        for struct in self._structs if not layers else ():
            if struct.name == base:
                title = base if struct.is_named else "struct"
                return self.call("record", f'"{title}"', f"sizeof {name}", f"gridviz_list_{base}")
        return super()._type(name, layers, base)


def _lister(struct: Struct) -> str:
    return f"static void gridviz_list_{struct.name}(const void *address)"


def _array_of(value: Expression) -> tuple[Symbol | None, int]:
    """If it is a built-in array or a row of one, that array, and how many indices lead here."""
    depth = 0
    while value.kind == "item":
        value, depth = value.parts[0], depth + 1
    return value.symbol if value.symbol and depth < value.symbol.rank else None, depth
