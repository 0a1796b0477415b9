"""Which package may import which, and that no modules import each other."""

import ast
import re
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from gridviz.languages import LANGUAGES
from tests.support.paths import ROOT

STAGES = {"trace", "align", "blame", "repair"}
BELOW_STAGES = {"core", "processes", "languages", "problems", "games", "judge"}
ALLOWED = {
    "core": set(),
    "processes": {"core"},
    "languages": {"core", "processes"},
    "problems": {"core", "processes", "languages"},
    "games": {"core", "processes", "languages", "problems"},
    "judge": BELOW_STAGES,
    "trace": BELOW_STAGES,
    "align": BELOW_STAGES | {"trace"},
    "blame": BELOW_STAGES | {"trace", "align"},
    "repair": BELOW_STAGES,
    "pipeline": BELOW_STAGES | STAGES,
    "render": {"core"},
    "view": BELOW_STAGES | STAGES | {"pipeline", "render"},
    "terminal": {"core", "render"},
    "player": {"core", "processes", "languages", "pipeline", "render", "view", "terminal"},
    "export": {"core", "render", "terminal", "view", "player"},
    "plugin": {"core", "processes", "games", "render", "view", "player"},
    "cli": {path.name for path in (ROOT / "gridviz").iterdir()} - {"plugin"},
}
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
    for path in (ROOT / "gridviz").rglob("*.py")
}
DYNAMIC = ("import_module", "__import__")
MODULES = {name.removesuffix(".__init__") for name in SOURCES}


@cache
def imports(name, source):
    """Our modules that it names in any form, also inside a function or only for types."""
    package, named = name.rpartition(".")[0], set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            named.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            named.update(f"{base}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(DYNAMIC):
            first = node.args[0]
            text = first.values[0] if isinstance(first, ast.JoinedStr) else first
            named.add(str(getattr(text, "value", "")).rstrip("."))
    found = (each if each in MODULES else each.rpartition(".")[0] for each in named)
    return MODULES.intersection(found) - {name.removesuffix(".__init__"), "gridviz"}


@pytest.mark.parametrize(
    "source",
    [
        "import gridviz.games",
        "import os, gridviz.games as g",
        "from gridviz import games",
        "from gridviz.games import find",
        "from .. import games",
        "def f():\n    from ..games import find",
        "if TYPE_CHECKING:\n    from gridviz.games import *",
        "importlib.import_module(f'gridviz.games.{name}')",
        "__import__('gridviz.games')",
    ],
)
def test_every_form_of_import_is_seen(source):
    assert imports("gridviz.core.grid", source) == {"gridviz.games"}


def test_every_package_has_its_rule():
    assert {name.split(".")[1] for name in SOURCES if name.count(".") > 1} == set(ALLOWED)


@pytest.mark.parametrize("package", ALLOWED)
def test_imports_point_one_way(package):
    own = (name for name in SOURCES if name.startswith(f"gridviz.{package}."))
    imported = {module.split(".")[1] for name in own for module in imports(name, SOURCES[name])}
    assert imported - {package} <= ALLOWED[package]


def test_there_is_no_circle_of_imports():
    graph = {name.removesuffix(".__init__"): imports(name, text) for name, text in SOURCES.items()}
    assert set(TopologicalSorter(graph).static_order()) == MODULES


OWN_PACKAGES = [path.parent.name for path in ROOT.glob("gridviz/languages/*/language.py")]
SUFFIXES = {suffix for language in LANGUAGES for suffix in language.suffixes}


def languages_named(name, source):
    """The ways in which a module singles out a language. Sentences and `--python` may."""
    private = "|".join([*OWN_PACKAGES, "compiled", "command", "parsing"])
    found = {m for m in imports(name, source) if re.match(rf"gridviz\.languages\.({private})\b", m)}
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.alias(name="ast" | "tree_sitter") | ast.ImportFrom("ast" | "tree_sitter"):
                found.add(ast.unparse(node))
            case ast.Attribute(owner, "python") if not re.search(
                "tools|request|options", ast.unparse(owner)
            ):
                found.add(ast.unparse(node))
            case ast.Constant(str(text)) if text.split() and SUFFIXES.issuperset(text.split()):
                found.add(text)
    return found


@pytest.mark.parametrize(
    "source",
    [
        "from gridviz.languages.c.build import Native",
        "from gridviz.languages import java",
        "import gridviz.languages.compiled.sources",
        "import ast",
        "from ast import parse",
        "program.python",
        "path.suffix in ('.js', '.txt')",
        "{'.cpp .cc': 1}",
    ],
)
def test_every_way_to_name_a_language_is_seen(source):
    assert len(languages_named("gridviz.judge.job", source)) == 1


@pytest.mark.parametrize("package", sorted(ALLOWED.keys() - {"languages"}))
def test_no_other_package_names_a_language(package):
    own = (name for name in SOURCES if name.startswith(f"gridviz.{package}."))
    assert {(name, way) for name in own for way in languages_named(name, SOURCES[name])} == set()


def test_every_language_has_its_package():
    homes = [type(language).__module__.split(".")[2] for language in LANGUAGES]
    assert sorted(homes) == sorted(OWN_PACKAGES)
