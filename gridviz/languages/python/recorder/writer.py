"""Writes the lines of a recording. Each goes out at once, since the program may die at any time."""

from __future__ import annotations

import json
from typing import Any

_LONGEST_BITS = 4096


class Writer:
    def __init__(self, path: str) -> None:
        self.size = 0
        """In bytes."""
        self._file = open(path, "wb", buffering=0)  # noqa: SIM115 (it is closed by exiting)
        self._encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

    def write(self, content: Any, prefix: str = "") -> None:
        try:
            text = self._encode(content)
        except ValueError:  # Python refuses to spell a very long number.
            text = self._encode(_without_long_numbers(content))
        self.size += self._file.write(f"{prefix}{text}\n".encode())

    def show_life(self) -> None:
        self._file.write(b"\n")


def _without_long_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_long_numbers(part) for key, part in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(_without_long_numbers, value))
    return {"?": "int"} if type(value) is int and value.bit_length() > _LONGEST_BITS else value
