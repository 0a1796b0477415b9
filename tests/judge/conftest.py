import pytest


@pytest.fixture
def no_shrinking(monkeypatch):
    """The lightest failure that the search met is the one shown."""
    monkeypatch.setattr("gridviz.judge.tuning.SHRINK.work", 0)
