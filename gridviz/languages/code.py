"""A solution's text, made fit for searching by pattern in any of the languages.

It goes by patterns, because `check` must work without the optional parser. What a pattern finds is
only a lead, which a run has to bear out.
"""

import re
from collections.abc import Iterator

from gridviz.languages.text import blanked
from gridviz.processes.program import Solution

_TEXT = r'''"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\''''
_PYTHON = re.compile(rf"(?P<comment>#[^\n]*)|'''(?:\\.|[^\\])*?'''|{_TEXT}", re.DOTALL)
_OTHERS = re.compile(
    rf'(?P<comment>//[^\n]*|/\*.*?\*/)|(?<=\bR)"\(.*?\)"|`(?:\\.|[^`\\])*`|{_TEXT}', re.DOTALL
)


def code_of(solution: Solution) -> str:
    """The source with its comments and the insides of its literals blanked out, at equal length."""
    return _pattern(solution).sub(blanked, solution.source)


def literals(solution: Solution) -> Iterator[re.Match[str]]:
    """Each text literal of the source, with its quotes."""
    return (each for each in _pattern(solution).finditer(solution.source) if not each["comment"])


def line_at(solution: Solution, offset: int) -> int:
    return solution.source.count("\n", 0, offset) + 1


def _pattern(solution: Solution) -> re.Pattern[str]:
    return _PYTHON if solution.suffix.lower() in (".py", ".pyw") else _OTHERS
