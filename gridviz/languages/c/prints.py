"""Finds the prints of a program in C or C++."""

import re
from collections.abc import Iterator

from gridviz.languages.code import Code
from gridviz.languages.prints import CLOSE, Print, around
from gridviz.languages.text import Splice

_PRINTS = r"(?:std::)?(?:f?printf(?:_s)?|f?puts|f?putc|putchar)"
_COUT = re.compile(r"(?<![\w.])(?:std::)?cout(?=\s*<<)")
_STREAM_MARKER = f"""template <class Stream> struct GridvizMark {{
    Stream &stream;
    GridvizMark(Stream &out, const char *mark) : stream(out) {{ put(mark); }}
    ~GridvizMark() {{ put("{CLOSE}"); }}
    void put(const char *mark) {{ while (*mark) stream.put(*mark++); }}
}};
"""
"""A temporary, so that the closing mark comes wherever the chain of `<<` ends."""


def prints_in(code: Code) -> Iterator[Print]:
    for _, node, brackets in code.calls(_PRINTS):
        start, end = node.byte_range
        marks = around(start, end, '(printf("{}"), ', f'), printf("{CLOSE}"))')
        silent = [Splice(start, brackets.start_byte + 1, "("), Splice.at(end - 1, ", 1")]
        yield Print(code.line(start), marks, silent)
    for stream in _COUT.finditer(code.bare):
        marker = f'GridvizMark<decltype({stream[0]})>({stream[0]}, "{{}}").stream'
        yield Print(
            code.line(stream.start()),
            [Splice.at(0, _STREAM_MARKER), Splice(*stream.span(), marker)],
            [Splice(*stream.span(), "std::ostream(nullptr)")],
        )
