"""The answers that a file states, and whether the rules agree with them."""

from collections.abc import Sequence

from gridviz.core.matching import Matching
from gridviz.core.text_lines import is_number, lines_of

Tokens = tuple[str, ...]
"""What a judge would compare: the tokens of an output."""


def as_answer(output: object) -> Tokens:
    return tuple(str(output).split())


def same(stated: Tokens, right: Tokens, matching: Matching = Matching()) -> bool:
    return matching.agree(*(" ".join(map(_canonical, each)) for each in (right, stated)))


def answers_in(text: str) -> Tokens:
    """All that an output file states, without its headings and labels."""
    found: list[str] = []
    lines = lines_of(text)
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if line.tokens:
            found += () if line.is_heading() else line.tokens
        elif line.label and line.label.value:
            is_title = line.label.may_be_title and following and following.is_number
            found += () if is_title else [line.label.value]
    return tuple(found) or as_answer(text)


def share_out(stated: Tokens, right: Sequence[Tokens]) -> list[Tokens] | None:
    """One run of answers, cut into one for each case. None if there are too many or too few."""
    if len(right) == 1:
        return [stated]
    if len(stated) != sum(map(len, right)):
        return None
    tokens = iter(stated)
    return [tuple(next(tokens) for _ in answer) for answer in right]


def _canonical(token: str) -> str:
    return token.lstrip("0") if is_number(token) else token
