"""`--export`: checks what was asked for, and writes a whole file or none."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from gridviz.cli import output
from gridviz.cli.playing import Viewing, past_the_end
from gridviz.cli.progress import progress_bar
from gridviz.core.errors import UserError
from gridviz.core.extras import install_command
from gridviz.core.language import current_language, printable, say, speaking
from gridviz.core.signals import exiting_on_signals
from gridviz.export.cast import write_cast
from gridviz.export.film import Film, Shot, stride
from gridviz.player.playable import Playable

_MOST_SHOTS = {".gif": 1000, ".cast": 20_000, ".png": 1}
_APPROACH = 40

Writer = Callable[[Film, Iterable[Shot], BinaryIO], None]


@dataclass(frozen=True)
class Export:
    path: str
    steps: str | None
    viewing: Viewing

    def __post_init__(self) -> None:
        name = printable(self.path)
        if self.suffix not in _MOST_SHOTS:
            raise UserError(say("{name}: expected a name ending in .gif, .png or .cast", name=name))
        if self.suffix != ".cast" and not find_spec("PIL"):
            raise UserError(
                say(
                    "pictures need Pillow; to install it: {command}", command=install_command("gif")
                )
            )
        if self.steps is not None and self.suffix == ".png":
            raise UserError(say("a PNG is of one step, which --at chooses"))
        self._bounds()

    @property
    def suffix(self) -> str:
        return Path(self.path).suffix.lower()

    def write(self, make_replay: Callable[[], Playable]) -> None:
        """The replay is made here, since its words depend on which language can be drawn."""
        with speaking(self._language()):
            replay = make_replay()
        film = Film(replay, self._range(replay), self.viewing.speed)
        if len(film.shown) > _MOST_SHOTS[self.suffix]:
            raise UserError(
                say(
                    "this replay is too long to export whole: the limit is {limit:,} pictures. "
                    "Choose a range, as in --steps {first}-{last}, or a --speed above 50",
                    limit=_MOST_SHOTS[self.suffix],
                    first=film.steps.start,
                    last=film.steps.start + 100,
                )
            )
        self._save(film)

    def _bounds(self) -> tuple[int | None, int | None]:
        found = re.fullmatch(r"(\d{0,9})[-:](\d{0,9})", self.steps or "-")
        if not found or (all(found.groups()) and int(found[1]) > int(found[2])):
            text = printable(self.steps or "")
            raise UserError(say('--steps is "{text}"; expected a range such as 10-50', text=text))
        return int(found[1]) if found[1] else self.viewing.at, int(found[2]) if found[2] else None

    def _range(self, replay: Playable) -> range:
        """Looks no further than it takes to know that there are too many steps."""
        start, stop = self._bounds()
        if self.suffix == ".png":
            start = stop = replay.opening_step if start is None else start
        elif fault := replay.opening_step:  # The way to the departure, or to the crash.
            start = max(0, fault - _APPROACH) if start is None else start
            stop = fault if stop is None and start <= fault else stop
        first = replay.timeline.clamp(start or 0)
        if start and first < start:
            output.warn(past_the_end(start, first))
        most = _MOST_SHOTS[self.suffix] * stride(self.viewing.speed)
        last = replay.timeline.clamp(first + most if stop is None else min(stop, first + most))
        return range(first, max(first, last) + 1)

    def _language(self) -> str:
        if current_language() == "en" or self.suffix == ".cast":
            return current_language()
        from gridviz.export import fonts

        return "ko" if fonts.hangul(16) else "en"

    def _save(self, film: Film) -> None:
        target, language, label = Path(self.path), self._language(), say("Exporting")
        draft = target.with_name(f".gridviz-{os.getpid()}.part")
        characters: set[str] = set()

        def shots() -> Iterator[Shot]:
            total = len(film.shown)
            for index, shot in enumerate(film.shots()):
                progress(label, index, total)
                characters.update(*(segment.text for line in shot.lines for segment in line))
                yield shot

        try:
            with (
                exiting_on_signals(),
                progress_bar() as progress,
                draft.open("wb") as file,
                speaking(language),
            ):
                self._writer()(film, shots(), file)
            draft.replace(target)
        except OSError as error:
            name, why = printable(self.path), error.strerror
            message = say("{name}: cannot be written: {reason}", name=name, reason=why)
            raise UserError(message) from None
        finally:
            with suppress(OSError):
                draft.unlink()
        self._warn_of_fonts(language, characters)
        kilobytes = -(-target.stat().st_size // 1000)
        output.inform(say("Wrote {name} ({size:,} kB).", name=printable(self.path), size=kilobytes))

    def _writer(self) -> Writer:
        if self.suffix == ".cast":
            return write_cast
        from gridviz.export import pictures

        return pictures.write_gif if self.suffix == ".gif" else pictures.write_png

    def _warn_of_fonts(self, language: str, characters: set[str]) -> None:
        if self.suffix == ".cast":
            return
        from gridviz.export.glyphs import is_drawable
        from gridviz.export.pictures import GIF_CELL

        if language != current_language():
            output.warn(say("no font with Hangul was found, so the captions are in English"))
        if missing := "".join(sorted(c for c in characters if not is_drawable(c, GIF_CELL))):
            output.warn(say("no font has {text}, so Latin letters stand in", text=missing[:20]))
