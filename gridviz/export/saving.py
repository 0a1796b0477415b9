"""Carries out a request: writes a whole file, or none."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from gridviz.core.errors import UserError
from gridviz.core.language import current_language, say, speaking
from gridviz.core.signals import exiting_on_signals
from gridviz.export.cast import write_cast
from gridviz.export.film import Film, Shot
from gridviz.export.marks import require_replaceable, unwritable
from gridviz.export.page.document import page
from gridviz.export.request import ExportRequest
from gridviz.view.view import View

OnProgress = Callable[[int, int], None]
"""Is told how many frames are done, and of how many."""


class Saved(NamedTuple):
    steps: range
    size: int
    """In bytes."""
    warnings: list[str]


def save(request: ExportRequest, make_view: Callable[[], View], on_progress: OnProgress) -> Saved:
    """The view is made here, since its words depend on which language can be drawn."""
    language = _language(request)
    with speaking(language):
        view = make_view()
    steps, characters = request.range_in(view), set[str]()
    if request.board_only and not view.panes(steps.start).boards:
        raise UserError(say("no grid was found, so --board-only has nothing to show"))
    with _replacing(request.path) as file, speaking(language):
        if request.suffix == ".html":
            file.write(page(request, view, steps, on_progress))
        else:
            film = Film(view, steps, request.speed, request.board_only, request.light)
            _writer(request)(film, _watched(film, on_progress, characters), file)
        size = file.tell()
    warnings = list(_font_warnings(language, characters)) if request.is_picture else []
    return Saved(steps, size, warnings)


def _watched(film: Film, on_progress: OnProgress, characters: set[str]) -> Iterator[Shot]:
    """The film's shots, whose characters are collected on the way."""
    total = len(film.shown)
    for index, shot in enumerate(film.shots()):
        on_progress(index, total)
        characters.update(*(segment.text for line in shot.lines for segment in line))
        yield shot


def _writer(request: ExportRequest) -> Callable[[Film, Iterable[Shot], BinaryIO], None]:
    if not request.is_picture:
        return write_cast
    from gridviz.export import pictures  # It needs Pillow.

    return pictures.write_gif if request.suffix == ".gif" else pictures.write_png


@contextmanager
def _replacing(path: str) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))  # A link is the user's, and stays.
    draft = target.with_name(f".gridviz-{os.getpid()}.part")
    try:
        with exiting_on_signals(), draft.open("wb") as file:
            yield file
        require_replaceable(path)  # The name may have been taken meanwhile.
        draft.replace(target)
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _language(request: ExportRequest) -> str:
    if current_language() == "en" or not request.is_picture:
        return current_language()
    from gridviz.export import fonts

    return "ko" if fonts.hangul(16) else "en"


def _font_warnings(language: str, characters: set[str]) -> Iterator[str]:
    from gridviz.export.glyphs import is_drawable
    from gridviz.export.pictures import GIF_CELL

    if language != current_language():
        yield say("no font with Hangul was found, so the captions are in English")
    if missing := "".join(sorted(c for c in characters if not is_drawable(c, GIF_CELL))):
        yield say("no font has {text}, so Latin letters stand in", text=missing[:20])
