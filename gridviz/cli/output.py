"""Results go to standard output, and everything else to standard error."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

import typer

from gridviz.core.errors import UserError
from gridviz.core.language import current_language, printable, say
from gridviz.games.plugins import culprit

WRONG_SOLUTION, BAD_INPUT = 1, 2


def prepare_streams() -> None:
    """A character that the output's encoding lacks must not cost the whole message."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            lacks_hangul = current_language() == "ko" and not "뱀".encode(stream.encoding, "ignore")
            stream.reconfigure(encoding="utf-8" if lacks_hangul else None, errors="replace")


def print_json(value: object) -> None:
    print(json.dumps(value))


def inform(message: str) -> None:
    print(message, file=sys.stderr)


def warn(message: str) -> None:
    _tell(say("warning:"), "yellow", message)


def complain(message: str) -> None:
    _tell(say("error:"), "red", message)


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Runs a command. Its user's errors become messages, and a closed pipe a quiet end."""
    try:
        yield
        sys.stdout.flush()
    except UserError as error:
        complain(str(error))
        raise typer.Exit(BAD_INPUT) from None
    except OSError as error:
        _point_at_nothing(sys.stdout)
        if not _is_closed_pipe(error):
            complain(printable(str(error)))
            raise typer.Exit(BAD_INPUT) from None
    except Exception as error:
        if not (plugin := culprit(error)):
            raise
        reason = printable(f"{type(error).__name__}: {error}")
        complain(say("the plug-in {name} failed: {reason}", name=plugin, reason=reason))
        raise typer.Exit(BAD_INPUT) from None


@contextmanager
def outlasting_readers() -> Iterator[None]:
    """Runs a command whose exit code is a verdict, which a closed pipe must not change."""
    out, err = (cast(TextIO, _Unread(stream)) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(err):
        yield
        out.flush()


class _Unread:
    """A stream that drops what is written to it once its reader has gone."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, writing: Callable[[], object]) -> None:
        try:
            writing()
        except OSError as error:
            if not _is_closed_pipe(error):
                raise
            _point_at_nothing(self._stream)


def _point_at_nothing(stream: TextIO) -> None:
    """Redirects a closed stream, or Python would try to flush it once more on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _is_closed_pipe(error: OSError) -> bool:
    invalid_argument = 22  # what Windows makes of it
    return isinstance(error, BrokenPipeError) or (
        sys.platform == "win32" and error.errno == invalid_argument and not error.filename
    )


def _tell(label: str, colour: str, message: str) -> None:
    if sys.stderr.isatty() and sys.platform != "win32" and not os.environ.get("NO_COLOR"):
        label = typer.style(label, fg=colour, bold=True)
    print(label, message, file=sys.stderr)
