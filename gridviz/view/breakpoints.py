"""What `--break` accepts."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeGuard

from gridviz.core.errors import UserError
from gridviz.core.grid import Cell
from gridviz.core.language import printable, say
from gridviz.core.scene import Scene
from gridviz.games.base.situations import Tag

_CELL = re.compile(r"\(?(\d{1,9}),(\d{1,9})\)?")
_VALUE = re.compile(r"([a-z-]+)=(\d{1,9})")


def parse_breakpoints(
    texts: Iterable[str], names: Mapping[str, range | None], scene: Scene
) -> frozenset[Tag]:
    return frozenset(_parse("".join(text.lower().split()), names, scene) for text in texts)


def is_cell(tag: Tag) -> TypeGuard[Cell]:
    return not isinstance(tag[0], str)


def describe(tag: Tag) -> str:
    if isinstance(tag, str):
        return tag
    return f"{tag[0]}{'=' if isinstance(tag[0], str) else ','}{tag[1]}"


def _parse(text: str, names: Mapping[str, range | None], scene: Scene) -> Tag:
    if text in names and names[text] is None:
        return text
    if match := _CELL.fullmatch(text):
        row, column = map(int, match.groups())
        if 1 <= row <= scene.rows and 1 <= column <= scene.columns:
            return row, column
        raise UserError(
            say(
                "--break {text} is off the board, which runs from 1,1 to {rows},{columns}",
                text=text,
                rows=scene.rows,
                columns=scene.columns,
            )
        )
    if (match := _VALUE.fullmatch(text)) and int(match[2]) in (names.get(match[1]) or ()):
        return match[1], int(match[2])
    known = [
        f"{name}={values[0]}..{values[-1]}" if values else name for name, values in names.items()
    ]
    raise UserError(
        say(
            'cannot break on "{text}"; expected {known}, or a cell such as 3,4',
            text=printable(text),
            known=", ".join(known),
        )
    )
