"""Every sentence is there in both languages."""

import ast
import plistlib
import re
import tomllib
from pathlib import Path
from string import Formatter
from unittest.mock import Mock

import pytest
from rich.cells import cell_len

from gridviz import games
from gridviz.cli.app import main
from gridviz.core.grid import one_based
from gridviz.core.language import say, speaking, system_language
from gridviz.core.particles import KoreanFormatter
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.render.canvas import Size
from tests.support.commands import run, spawn
from tests.support.paths import ROOT, example
from tests.support.screens import COLOUR, assert_snapshot, replay_of, screen_text
from tests.support.solutions import edited

PACKAGES = sorted(path.parent for path in (ROOT / "gridviz").rglob("__init__.py"))
HANGUL = re.compile("[가-힣]")


def sentences(package):
    for path in package.glob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        if path.name == "mistakes.py":  # A rule that several mistakes break is a constant there.
            constants = (node.value for node in tree.body if isinstance(node, ast.Assign))
            yield from (c.value for c in constants if isinstance(getattr(c, "value", 0), str))
        for node in ast.walk(tree):
            is_said = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say"
            if is_said and isinstance(node.args[0], ast.Constant):
                assert placeholders(node.args[0].value) == {word.arg for word in node.keywords}
                yield node.args[0].value
            elif isinstance(node, ast.Call):
                yield from declared(node)
            elif isinstance(node, ast.ClassDef) and path.name == "rules.py":
                yield from told(node)


def declared(call):
    """The sentences in a game's declarations, which are translated when they are used."""
    name = getattr(call.func, "id", "") or getattr(call.func, "attr", "")
    parts = (
        call.args[:1]
        if name in ("Int", "Choice", "Word", "Place", "Repeats", "Number", "called")
        else []
    )
    parts += call.args[1:] if name == "mistake" else []
    parts += call.args[1:2] if name in ("When", "_edge", "_meeting") else []
    yield from (part.value for part in parts if isinstance(part, ast.Constant) and part.value)


def told(declaration):
    """The sentences of a game or of an event."""
    for node in declaration.body:
        if isinstance(node, ast.Assign):
            [left], right = node.targets, node.value
            pairs = (
                zip(left.elts, right.elts, strict=True)
                if hasattr(left, "elts")
                else [(left, right)]
            )
            texts = ("says", "logs", "opening", "closing", "title")
            yield from (value.value for name, value in pairs if name.id in texts)
        elif getattr(node, "name", "") == "sentence":
            yield from (each.value.value for each in ast.walk(node) if isinstance(each, ast.Return))


def korean(package):
    path = package / "ko.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def placeholders(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


@pytest.mark.parametrize("package", PACKAGES, ids=lambda path: path.name)
def test_each_sentence_has_its_korean_with_the_same_placeholders(package):
    assert set(sentences(package)) == set(korean(package))
    for english, translation in korean(package).items():
        assert placeholders(english) == placeholders(translation), english
        with speaking("ko"):
            values = dict.fromkeys(placeholders(english), 1)
            assert say(english, **values) == KoreanFormatter().format(translation, **values)


@pytest.mark.parametrize(
    ("template", "value", "expected"),
    [
        ("{:을}", "(1,3)", "(1,3)을"),
        ("{:을}", "(1,2)", "(1,2)를"),
        ("{:으로}", "(4,1)", "(4,1)로"),
        ("{:으로}", "(4,6)", "(4,6)으로"),
        ("{:으로}", "(4,10)", "(4,10)으로"),
        ("{:은}", 1000, "1000은"),
        ("{:은}", -1, "-1은"),
        ("{:이어야}", 9, "9여야"),
        ("{:이}", "크기 N", "크기 N이"),
        ("{:이}", "개수 K", "개수 K가"),
        ("{:으로}", "왼쪽", "왼쪽으로"),
    ],
)
def test_particles_follow_the_last_sound(template, value, expected):
    assert KoreanFormatter().format(template, value) == expected


@pytest.mark.parametrize("name", ["s1", "g1", "g4"])
@pytest.mark.parametrize("size", [Size(80, 24), Size(41, 13), Size(133, 40)])
def test_korean_screens_stay_aligned(name, size):
    replay = replay_of(name)
    with speaking("ko"):
        for state in [State(helping=True), *map(State, range(32))]:
            lines = draw(state, replay, size, COLOUR)[1]
            assert {cell_len("".join(s.text for s in line)) for line in lines} == {size.width}


def test_a_sentence_has_one_translation():
    """The tables are merged, so a second one would silently replace the first."""
    merged = {}
    for package in PACKAGES:
        for english, translation in korean(package).items():
            assert merged.setdefault(english, translation) == translation, english


@pytest.mark.parametrize("entry", games.built_in(), ids=lambda entry: entry.name)
def test_no_number_runs_into_the_step_number_before_it(entry):
    game = games.find(entry.name)
    stem = {"snake": "s", "stacks": "g"}.get(entry.name, entry.name)
    case = game.parse(Path(example(f"{stem}1")).read_text())
    with speaking("ko"):
        summaries = [game.rules.of(frame).summarize(one_based) for frame in game.frames(case)]
    assert [summary for summary in summaries[1:] if summary[:1].isdigit()] == []


def test_a_korean_screen():
    with speaking("ko"):
        assert_snapshot("korean", screen_text(replay_of("g1"), State(16)))


@pytest.fixture
def printed(monkeypatch, capsys):
    """All that a command prints. It goes through `main`, which is what chooses the language."""

    def run_main(*arguments):
        monkeypatch.setattr("sys.argv", ["gridviz", *arguments])
        with pytest.raises(SystemExit):
            main()
        return "".join(capsys.readouterr())

    return run_main


@pytest.mark.parametrize(
    ("flags", "variables", "is_korean"),
    [
        ([], {"LC_ALL": "ko_KR.UTF-8"}, True),
        ([], {"LC_ALL": "kok_IN.UTF-8"}, False),
        ([], {"LC_ALL": "ko_KR.UTF-8", "GRIDVIZ_LANG": "en"}, False),
        (["--lang", "ko"], {"GRIDVIZ_LANG": "en"}, True),
        (["--lang=en"], {"GRIDVIZ_LANG": "ko"}, False),
        ([], {"GRIDVIZ_LANG": "ko"}, True),
    ],
)
def test_the_flag_beats_the_variable_and_the_locale(
    flags, variables, is_korean, monkeypatch, printed
):
    monkeypatch.delenv("GRIDVIZ_LANG")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert bool(HANGUL.search(printed("snake", example("s2"), *flags))) == is_korean


def test_korean_is_printed_whatever_the_encoding(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert HANGUL.search(spawn("snake", example("s2"), "--lang", "ko").stdout.decode())


@pytest.mark.parametrize(
    "arguments",
    [["--help"], ["debug", "--help"], ["check"], [__file__]],
    ids=" ".join,
)
def test_help_and_usage_errors_are_korean(arguments, printed):
    text = printed(*arguments, "--lang", "ko")
    assert HANGUL.search(text)
    assert not re.search("Usage|Options|Missing|Invalid|No such|Show|required|default", text)


@pytest.mark.parametrize("platform", ["win32", "darwin"])
@pytest.mark.parametrize(
    ("desktop", "variables", "expected"),
    [
        ("ko", {}, "ko"),
        ("ko", {"LANG": "en_US.UTF-8", "TERM_PROGRAM": "vscode"}, "ko"),
        ("ko", {"LANG": "en_US.UTF-8"}, "en"),
        ("ko", {"LC_ALL": "en_US.UTF-8", "TERM_PROGRAM": "vscode"}, "en"),
        ("en", {"LANG": "en_US.UTF-8", "TERM_PROGRAM": "vscode"}, "en"),
        ("en", {"LANG": "ko_KR.UTF-8", "TERM_PROGRAM": "vscode"}, "ko"),
    ],
)
def test_vs_code_does_not_hide_a_korean_desktop(
    platform, desktop, variables, expected, monkeypatch, tmp_path
):
    windows = Mock()
    windows.kernel32.GetUserDefaultUILanguage.return_value = {"ko": 0x412, "en": 0x409}[desktop]
    (tmp_path / "mac").write_bytes(plistlib.dumps({"AppleLanguages": [f"{desktop}-KR", "ko"]}))
    monkeypatch.setattr("ctypes.windll", windows, raising=False)
    monkeypatch.setattr("gridviz.core.language._MAC_SETTINGS", tmp_path / "mac")
    monkeypatch.setattr("gridviz.core.language.sys", Mock(platform=platform))
    monkeypatch.setattr("gridviz.core.language.os", Mock(environ=variables))
    assert system_language() == expected


@pytest.mark.usefixtures("few_cases")
def test_json_is_the_same_in_both(tmp_path):
    wrong = edited("snake_deque.py", tmp_path, "print(t)", "print(q); print(t); exit(t == 4)")
    command = ["check", "snake", wrong, "--json", "--seed", 1, "--cases", 0]
    english = run(*command).stdout
    with speaking("ko"):
        assert run(*command).stdout == english
    assert '"runtime-error"' in english
