"""Finds a program's prints, and makes copies in which they are marked or silent."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gridviz.languages.code import code_of, line_at
from gridviz.languages.python.build import PythonProgram
from gridviz.languages.text import Replacement, argument_end, replaced
from gridviz.processes import allowances
from gridviz.processes.program import Program, Solution

_OPEN, _CLOSE = "<gridviz {}>", "</gridviz>"
_MARK = re.compile(r"<gridviz (\d+)>|</gridviz>")

_PYTHON = re.compile(
    r"(?<![\w.])(?<!def )"
    r"(print|(?:pprint\.)?pprint|(?:(?:sys\.)?stdout(?:\.buffer)?\.)?write(?:lines)?|input)\s*\("
)
_C = re.compile(
    r"(?<![\w.:])(?<!->)(?<!int )(?:std::)?(?:f?printf(?:_s)?|f?puts|f?putc|putchar)\s*\("
)
_COUT = re.compile(r"(?<![\w.])(?:std::)?cout(?=\s*<<)")
_JAVA_WRITER = re.compile(r"\b(?:BufferedWriter|PrintWriter|PrintStream)\s+(\w+)\s*[=;]")
_JAVASCRIPT = re.compile(
    r"(?<![\w.$])(console\.(?:log|info|debug|dir|table)|process\.stdout\.write)\s*\("
)
_STREAM_MARKER = f"""template <class Stream> struct GridvizMark {{
    Stream &stream;
    GridvizMark(Stream &out, const char *mark) : stream(out) {{ put(mark); }}
    ~GridvizMark() {{ put("{_CLOSE}"); }}
    void put(const char *mark) {{ while (*mark) stream.put(*mark++); }}
}};
"""
"""A temporary, so that the closing mark comes wherever the chain of `<<` ends."""


class Print(NamedTuple):
    """One call that may print."""

    line: int
    marking: Sequence[Replacement]
    """Edits that put marks around what it prints. Their `{}` is for the opening one."""
    silencing: Sequence[Replacement]
    """Edits after which it prints nothing, but still works out its arguments."""


class Piece(NamedTuple):
    """A stretch of output."""

    source: int | None
    """The index of the print that wrote it, if that was one of those marked."""
    text: str


def prints_in(program: Program) -> list[Print]:
    """Empty for a program that is run by the user's own command."""
    solution, code = program.solution, code_of(program.solution)
    finders = {
        allowances.C: _in_c,
        allowances.CPP: _in_c,
        allowances.JAVA: _in_java,
        allowances.NODE: _in_javascript,
    }
    find = (
        _in_python
        if isinstance(program, PythonProgram)
        else program.allowance and finders.get(program.allowance)
    )
    return sorted(find(solution, code)) if find else []


def marked(solution: Solution, prints: Sequence[Print]) -> Solution:
    """A copy whose output `pieces` can take apart. Its lines may be numbered otherwise."""
    edits = [
        edit._replace(text=edit.text.replace("{}", _OPEN.format(index)))
        for index, each in enumerate(prints)
        for edit in each.marking
    ]
    head = _STREAM_MARKER * any("GridvizMark" in edit.text for edit in edits)
    return replace(solution, source=head + replaced(solution.source, edits))


def silenced(solution: Solution, prints: Iterable[Print]) -> Solution:
    """A copy in which these print nothing. Every line keeps its number."""
    edits = [edit for each in prints for edit in each.silencing]
    return replace(solution, source=replaced(solution.source, edits))


def pieces(output: str) -> list[Piece]:
    """The output of a `marked` copy, each stretch given to the innermost print under way."""
    first, *rest = _MARK.split(output)
    found, under_way = [Piece(None, first)], list[int]()
    for opened, text in zip(rest[::2], rest[1::2], strict=True):
        if opened:
            under_way.append(int(opened))
        else:
            del under_way[-1:]
        found.append(Piece(under_way[-1] if under_way else None, text))
    return [piece for piece in found if piece.text]


def _calls(pattern: re.Pattern[str], code: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each match, which ends with a call's opening bracket, and the place of the closing one."""
    return ((call, argument_end(code, call.end(), "")) for call in pattern.finditer(code))


def _around(start: int, end: int, before: str, after: str) -> list[Replacement]:
    """`after` takes the place of the character at `end`."""
    return [Replacement(start, start, before), Replacement(end, end + 1, after)]


def _in_python(solution: Solution, code: str) -> Iterator[Print]:
    put = '__import__("builtins").print(end="{}", flush=True)'
    for call, end in _calls(_PYTHON, code):
        silent = Replacement(*call.span(1), "(lambda *_, **__: None)")
        if call[1] == "input":  # Only its prompt is printed.
            silent = Replacement(call.end(), end, "")
        if silent.start < silent.end:
            marks = _around(call.start(), end, f"({put}, ", f"), {put.format(_CLOSE)})[1]")
            yield Print(line_at(solution, call.start()), marks, [silent])


def _in_c(solution: Solution, code: str) -> Iterator[Print]:
    for call, end in _calls(_C, code):
        marks = _around(call.start(), end, '(printf("{}"), ', f'), printf("{_CLOSE}"))')
        silent = [Replacement(*call.span(), "("), Replacement(end, end, ", 1")]
        yield Print(line_at(solution, call.start()), marks, silent)
    for stream in _COUT.finditer(code):
        marker = f'GridvizMark<decltype({stream[0]})>({stream[0]}, "{{}}").stream'
        yield Print(
            line_at(solution, stream.start()),
            [Replacement(*stream.span(), marker)],
            [Replacement(*stream.span(), "std::ostream(nullptr)")],
        )


def _in_java(solution: Solution, code: str) -> Iterator[Print]:
    writers = "|".join([r"System\s*\.\s*out", "out", *_JAVA_WRITER.findall(code)])
    pattern = re.compile(rf"(?<![\w.$])({writers})\s*\.\s*(?:print(?:ln|f)?|write|newLine)\s*\(")
    for call, end in _calls(pattern, code):
        stop = len(code) - len(code[end + 1 :].lstrip())
        is_lambda = code[: call.start()].rstrip().endswith("->")
        if code[stop : stop + 1] == (")" if is_lambda else ";"):
            opening = f'{{ {call[1]}.append("{{}}"); '
            closing = f'; {call[1]}.append("{_CLOSE}"); }}' + ")" * is_lambda
            silent = Replacement(*call.span(), "java.util.Arrays.asList(")
            marks = _around(call.start(), stop, opening, closing)
            yield Print(line_at(solution, call.start()), marks, [silent])


def _in_javascript(solution: Solution, code: str) -> Iterator[Print]:
    """The edits begin with a name, since a bracket would continue a line that has no semicolon."""
    put = 'process.stdout.write("{}")'
    for call, end in _calls(_JAVASCRIPT, code):
        marks = _around(call.start(), end, f"Boolean(({put}, ", f"), {put.format(_CLOSE)}))")
        yield Print(line_at(solution, call.start()), marks, [Replacement(*call.span(1), "Boolean")])
