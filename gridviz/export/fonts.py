"""The system's fonts. Pillow looks for a bare file name in the usual folders."""

from collections.abc import Iterable
from functools import cache

from PIL import ImageFont

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

_REGULAR = ("DejaVuSansMono.ttf", "consola.ttf", "Menlo.ttc", "LiberationMono-Regular.ttf")
_BOLD = ("DejaVuSansMono-Bold.ttf", "consolab.ttf", "LiberationMono-Bold.ttf")
HANGUL = (
    *("malgun.ttf", "gulim.ttc", "AppleSDGothicNeo.ttc", "AppleGothic.ttf", "NanumGothic.ttf"),
    *("NotoSansCJK-Regular.ttc", "NotoSansCJKkr-Regular.otf", "NotoSansCJK-VF.ttc"),
    *("NotoSansKR-Regular.otf", "NotoSansKR-Regular.ttf", "NanumGothicCoding.ttf"),
    *("SourceHanSans-Regular.ttc", "D2Coding.ttf", "UnDotum.ttf", "wqy-zenhei.ttc"),
)


@cache
def latin(size: int, bold: bool) -> Font:
    names = (*_BOLD, *_REGULAR) if bold else _REGULAR
    return _first(names, size, "a") or ImageFont.load_default(size)


@cache
def hangul(size: int) -> Font | None:
    return _first(HANGUL, size, "뱀")


def has_glyph(font: Font, char: str) -> bool:
    """A font draws what it lacks as it draws a code point that is no character."""
    drawn, missing = (bytes(font.getmask(text)) for text in (char, "\uffff"))
    return drawn != missing and any(drawn)


def _first(names: Iterable[str], size: int, sample: str) -> Font | None:
    for name in names:
        try:
            font = ImageFont.truetype(name, size)
        except OSError:
            continue
        if has_glyph(font, sample):
            return font
    return None
