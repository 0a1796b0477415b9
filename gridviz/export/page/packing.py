"""A page's data as JSON, compressed and in base 64.

The patches are packed as they come, since those of a vast board would fill memory.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Mapping
from io import BytesIO
from itertools import islice
from typing import Any

_ENCODER = json.JSONEncoder(separators=(",", ":"))
_PIECES_AT_ONCE = 10_000


class Packing:
    def __init__(self, patches: Iterable[Any]) -> None:
        """Packs the patches, of which there must be at least one."""
        self._packed = BytesIO()
        self._file = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6, mtime=0)
        remaining = iter(patches)
        self._file.write(b'{"patches":[')
        # The first has whole boards, so it is encoded in the slow way, a piece at a time.
        pieces = _ENCODER.iterencode(next(remaining))
        while text := "".join(islice(pieces, _PIECES_AT_ONCE)):
            self._file.write(text.encode())
        self._file.writelines(f",{_ENCODER.encode(each)}".encode() for each in remaining)

    def finish(self, data: Mapping[str, Any]) -> str:
        """The whole object: `patches`, and the keys of `data`, of which there must be some."""
        with self._file:
            self._file.write(f"],{_ENCODER.encode(data)[1:]}".encode())
        return b64encode(self._packed.getvalue()).decode()
