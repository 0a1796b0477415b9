"""Which package may import which."""

import ast

import pytest

from tests.support.paths import ROOT

ALLOWED = {
    "core": set(),
    "games": {"core"},
    "judge": {"core"},
    "diagnose": {"core", "judge", "record", "run"},
    "record": {"core", "judge"},
    "run": {"core", "judge", "record"},
    "compare": {"core", "judge", "record", "run", "diagnose"},
    "render": {"core"},
    "terminal": {"core", "render"},
    "player": {"core", "render", "terminal", "run", "diagnose", "compare", "judge"},
    "export": {"core", "render", "terminal", "player"},
    "plugin": {"core", "games", "render", "player"},
}


@pytest.mark.parametrize("package", ALLOWED)
def test_imports_point_one_way(package):
    imported = {
        node.module.split(".")[1]
        for path in (ROOT / "gridviz" / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("gridviz.")
    }
    assert imported - {package} <= ALLOWED[package]
