"""The start and the end of what a program prints, however much that is."""

import threading
from collections import deque
from io import FileIO
from pathlib import Path
from typing import IO

HEAD_BYTES = 8 << 20
_TAIL_BYTES = 1 << 18
_PIPE_BYTES = 1 << 16
_GOODBYE_SECONDS = 2


def read_head(path: Path) -> str:
    try:
        with FileIO(path) as file:
            data = file.read(_PIPE_BYTES)
            if len(data) == _PIPE_BYTES:
                data += file.read(HEAD_BYTES - _PIPE_BYTES)
            return data.decode(errors="replace")
    except OSError:
        return ""


def read_ends(path: Path) -> tuple[str, str]:
    """The head and the tail. A short file is read once for both."""
    head = read_head(path)
    return head, head.strip() if len(head) < _TAIL_BYTES // 4 else read_tail(path)


def read_tail(path: Path) -> str:
    try:
        with path.open("rb", buffering=0) as file:
            file.seek(max(0, file.seek(0, 2) - _TAIL_BYTES))
            return file.read().decode(errors="replace").strip()
    except OSError:
        return ""


class Drain:
    """Empties a pipe as it fills, and keeps only the tail."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self.count = 0
        self._chunks = deque[bytes]()
        self._thread = threading.Thread(target=self._read, args=[pipe], daemon=True)
        self._thread.start()

    def save(self, path: Path) -> None:
        """Writes the tail, once the writers have ended. One that escaped is not waited for."""
        self._thread.join(_GOODBYE_SECONDS)
        path.write_bytes(b"".join(self._chunks.copy()))

    def _read(self, pipe: IO[bytes]) -> None:
        held = 0
        with pipe:
            while chunk := pipe.read(_PIPE_BYTES):
                self._chunks.append(chunk)
                self.count += len(chunk)
                held += len(chunk)
                while held - len(self._chunks[0]) >= _TAIL_BYTES:
                    held -= len(self._chunks.popleft())
