"""Writes the lines of a recording. Each goes out at once, since the program may die at any time."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable

_LONGEST_BITS = 4096


class Writer:
    def __init__(self, path: str) -> None:
        self.size = 0
        """In bytes."""
        self._file = open(path, "wb", buffering=0)  # noqa: SIM115 (it is closed by exiting)
        self._pieces = _encoder()

    def write(self, content: Any, prefix: str = "") -> None:
        try:
            text = "".join(self._pieces(content, 0))
        except ValueError:  # Python refuses to spell a very long number.
            text = "".join(self._pieces(_without_long_numbers(content), 0))
        self.size += self._file.write(f"{prefix}{text}\n".encode())

    def show_life(self) -> None:
        self._file.write(b"\n")


def _encoder() -> Callable[[Any, int], Iterable[str]]:
    """What spells JSON in pieces. `json` is slow to import, and makes its encoder for each call."""
    try:
        from _json import encode_basestring_ascii, make_encoder

        options: Any = None, ":", ",", False, False, True
        return make_encoder(None, repr, encode_basestring_ascii, *options)
    except (ImportError, TypeError):  # It is no part of the language, and PyPy has none.
        import json

        encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
        return lambda content, _: [encode(content)]


def _without_long_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_long_numbers(part) for key, part in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(_without_long_numbers, value))
    return {"?": "int"} if type(value) is int and value.bit_length() > _LONGEST_BITS else value
