import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A background job ignores Ctrl+C, and would pass that on to the programs that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch, tmp_path_factory):
    for name in ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "GRIDVIZ_GLYPHS", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("UV", raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("GRIDVIZ_LANG", "en")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path_factory.getbasetemp()))


@pytest.fixture
def fewer_cases(monkeypatch):
    """A tenth of the generated cases, for commands that are run in this process."""
    for name, count in {"python.QUICK": 100, "native.QUICK": 100, "javascript.SLOW": 10}.items():
        monkeypatch.setattr(f"gridviz.judge.languages.{name}", count)


@pytest.fixture
def no_edit_search(monkeypatch):
    """For a test of `debug` that asks for no confirmed cause."""
    monkeypatch.setattr("gridviz.diagnose.confirm.SEARCH_SECONDS", 0)
