"""Rewords a source in C or C++ for the copy that is compiled. Every line keeps its number."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import TYPE_CHECKING

from gridviz.languages.code import Code
from gridviz.languages.parsing import parts_of
from gridviz.languages.text import INPUT, OUTPUT, Splice, replaced

if TYPE_CHECKING:
    from tree_sitter import Node

_STREAM = r"(?:std::)?[io]?fstream"
_BRACKETS = ("argument_list", "initializer_list", "parameter_list")
_RANGE = re.compile(r"\(\s*(&(\w+)(?:\[0\])+)\s*,\s*(&\2\[([^][\n]+)\](?:\[0\])*)(?=\s*[,)])")
_SAID_ONCE = re.compile(r"\+\+|--|=|\n|[\w\]]\s*\(")
"""What cannot be written twice, since it may have an effect or would move the later lines."""


def redirect_c(source: str) -> str:
    """The source, in which every file that it opens is `input.txt` or `output.txt`."""
    code, edits = Code(source, "cpp"), []
    for call in code.calls(r"(?:std)?(?:::)?f(?:re)?open(?:_s)?"):
        match call.arguments[call.callee.endswith("_s") :]:
            case [name, *rest] if code.text(name) not in ("NULL", "nullptr", "0"):
                writes = rest and code.text(rest[0]).startswith(('"w', '"a'))
                edits.append(Splice.of(name, OUTPUT if writes else INPUT))
    for kind, (name, *rest) in _opened_streams(code):
        modes = set(re.findall(r"::\s*(\w+)", "".join(map(code.text, rest[:1]))))
        writes_only = "ofstream" in kind or ("in" not in modes and modes & {"out", "app"})
        edits.append(Splice.of(name, OUTPUT if writes_only else INPUT))
    return replaced(source, edits)


def _opened_streams(code: Code) -> list[tuple[str, list["Node"]]]:
    """The type of each stream that is given the name of a file, and the arguments that it gets."""
    opened = [(call.callee, call.arguments) for call in code.calls(f"(?:new)?{_STREAM}")]
    for node in code.nodes("compound_literal_expression"):
        if re.fullmatch(_STREAM, kind := code.field(node, "type")):
            opened.append((kind, parts_of(parts_of(node)[-1])))
    for kind, declarator in _declared_streams(code):
        name = re.findall(r"\w*", code.text(declarator).lstrip("&* "))[0]
        # Without the types, `ifstream in(name)` looks like a function with an unnamed parameter.
        for last in filter(None, [*parts_of(declarator)[-1:], declarator.next_named_sibling]):
            if last.type in _BRACKETS and not any(map(_is_named, parts_of(last))):
                opened.append((kind, parts_of(last)))
        openings = code.calls(rf"(?:.*\W)?{name}(?:\.|->)open")
        opened += ((kind, call.arguments) for call in openings)
        for member, *given in map(parts_of, code.nodes("field_initializer")):
            opened += ((kind, parts_of(each)) for each in given if code.text(member) == name)
    return [(kind, arguments) for kind, arguments in opened if arguments]


def _declared_streams(code: Code) -> Iterator[tuple[str, "Node"]]:
    for node in code.nodes("declaration", "field_declaration", "parameter_declaration"):
        if re.fullmatch(_STREAM, kind := code.field(node, "type")):
            yield from ((kind, each) for each in node.children_by_field_name("declarator"))


def _is_named(parameter: "Node") -> bool:
    declarator = parameter.child_by_field_name("declarator")
    return declarator is not None and not declarator.type.startswith("abstract")


def rename_includes(source: str, rename: Callable[[str], str]) -> str:
    """The source, in which each `#include "name"` has the name that `rename` returns for it."""
    code = Code(source, "cpp")
    paths = [parts_of(node)[0] for node in code.nodes("preproc_include")]
    quoted = (path for path in paths if path.type == "string_literal")
    edits = [Splice.of(path, f'"{rename(code.text(path)[1:-1])}"') for path in quoted]
    return replaced(source, edits)


def standard_cpp(source: str, variable_arrays: Collection[int]) -> str:
    """The source, without what only GCC and its library accept.

    That is `main` with no type, a comparison that is not `const`, and an initialiser for an array
    of variable length. Only a compiler can tell those arrays, so their lines are given.
    """
    code, edits = Code(source, "cpp"), list[Splice]()
    for name, function, declarator in _functions(code):
        *_, last = parts_of(declarator)
        if name == "main" and not code.field(function, "type"):
            edits.append(Splice.at(declarator.start_byte, "int "))
        elif name in ("operator<", "operator>") and len(parts_of(last)) == 1:
            edits.append(Splice.at(last.end_byte, " const"))
            if "const" not in code.text(last):
                edits.append(Splice.at(last.start_byte + 1, "const "))
    for node in code.nodes("init_declarator"):
        if code.line(node.start_byte) in variable_arrays:
            edits += _filled_afterwards(code, node)
    return replaced(source, edits)


def _filled_afterwards(code: Code, node: "Node") -> Iterator[Splice]:
    """Edits that fill an array after its declaration, if that gives at most its first value."""
    array, values = parts_of(node)[0], parts_of(node)[-1]
    name, first = re.split(r"\s*\[", code.text(array))[0], code.text(values).strip("{}, \t\n")
    if array.type == "array_declarator" and "," not in first and node.parent:
        fill = f" __builtin_memset({name}, 0, sizeof {name});"
        if first:
            depth = sum(a.start_byte == array.start_byte for a in code.nodes("array_declarator"))
            fill += f" {name}{'[0]' * depth} = {first};"
        yield Splice(array.end_byte, values.end_byte, "")
        yield Splice.at(node.parent.end_byte, fill)


def ends_by_arithmetic(source: str) -> str:
    """The source, with the end of `fill(&a[0][0], &a[N][0], 0)` spelled to pass a bounds check."""
    edits = []
    for found in _RANGE.finditer(Code(source, "cpp").bare):
        first, array, rows = found[1], found[2], source[slice(*found.span(4))]
        end = f"{first} + ({rows}) * (sizeof {array}[0] / sizeof *{first})"
        edits.append(Splice(*found.span(3), end))
    return replaced(source, edits)


def checked_inputs(source: str) -> str:
    """The source, with `gridviz_into(array, item)` for each item that `scanf` or `cin` fills."""
    code = Code(source, "cpp")
    given = (each for call in code.calls(r"(?:std::)?[fs]?scanf(?:_s)?") for each in call.arguments)
    filled = [parts_of(each)[0] for each in given if code.field(each, "operator") == "&"]
    for node in code.nodes("binary_expression"):
        if code.field(node, "operator") == ">>" and re.match(r"(std::)?cin\b", code.text(node)):
            filled.append(parts_of(node)[-1])
    edits = [
        Splice.of(item, f"gridviz_into({code.field(item, 'argument')}, {code.text(item)})")
        for item in filled
        if item.type == "subscript_expression" and not _SAID_ONCE.search(code.text(item))
    ]
    return replaced(source, edits)


def has_main(source: str) -> bool:
    return any(name == "main" for name, _, _ in _functions(Code(source, "cpp")))


def _functions(code: Code) -> Iterator[tuple[str, "Node", "Node"]]:
    """The name, the definition and the declarator of each function."""
    for declarator in code.nodes("function_declarator"):
        if (function := declarator.parent) and function.type == "function_definition":
            yield "".join(code.field(declarator, "declarator").split()), function, declarator
