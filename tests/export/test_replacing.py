"""An export replaces an earlier export, and nothing else."""

import os
import shutil
import sys

import pytest
from PIL import Image

from gridviz.export import saving
from tests.support.commands import run
from tests.support.paths import CASES, example

SUFFIXES = [".html", ".gif", ".png", ".cast"]
TEXTS = {
    ".html": '<!doctype html>\n<html lang="en">\n<title>gridviz</title>\n<p>My notes on gridviz',
    ".cast": '{"version": 2, "width": 80, "height": 24, "title": "gridviz demo"}\n[0, "o", "$"]\n',
}


def export(path, *options, case="s2"):
    return run("snake", example(case), "--export", path, *options)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_another_file_in_the_same_format_is_refused(suffix, tmp_path):
    path = tmp_path / f"notes{suffix}"
    if suffix in TEXTS:
        path.write_text(TEXTS[suffix])
    else:
        Image.new("RGB", (800, 420), (16, 19, 26)).save(path, loop=0)
    before, result = path.read_bytes(), export(path)
    assert (result.exit_code, "not recognised as a gridviz export" in result.stderr) == (2, True)
    assert (os.listdir(tmp_path), path.read_bytes()) == ([path.name], before)


@pytest.mark.parametrize("options", [[], ["--board-only", "--lang", "ko"]])
@pytest.mark.parametrize("suffix", [*SUFFIXES, ".PNG"])
def test_an_earlier_export_is_replaced(suffix, options, tmp_path):
    path, fresh = tmp_path / f"a{suffix}", tmp_path / f"b{suffix}"
    export(path, *options, *["--light"] * (bool(options) and suffix != ".cast"), case="s3")
    assert (export(path).exit_code, export(fresh).exit_code) == (0, 0)
    assert path.read_bytes() == fresh.read_bytes()


@pytest.mark.parametrize("old", sorted((CASES / "exports").iterdir()), ids=lambda path: path.name)
def test_an_export_of_the_first_release_is_replaced(old, tmp_path):
    path = tmp_path / old.name
    shutil.copyfile(old, path)
    assert (export(path).exit_code, path.read_bytes() == old.read_bytes()) == (0, False)


@pytest.mark.parametrize("name", ["notes.html", "folder.html", "nowhere/a.html"])
@pytest.mark.parametrize(
    "command", [["run", "a.py"], ["debug", "snake", "a.py"], ["compare", "a.py", "b.py", "a.in"]]
)
def test_the_refusal_comes_before_the_program_is_even_read(command, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.html").write_text("mine")
    (tmp_path / "folder.html").mkdir()
    result = run(*command, "--export", name)
    assert (result.exit_code, name in result.stderr) == (2, True)


def test_a_file_that_turns_up_during_the_export_is_kept(tmp_path, monkeypatch):
    path = tmp_path / "a.cast"
    monkeypatch.setattr(saving, "write_cast", lambda *_: path.write_text("mine"))
    assert (export(path).exit_code, os.listdir(tmp_path)) == (2, ["a.cast"])
    assert path.read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="a link takes a privilege")
def test_a_link_stays_and_what_it_points_to_decides(tmp_path):
    link, target = tmp_path / "link.html", tmp_path / "target.html"
    link.symlink_to(target)
    assert (export(link).exit_code, link.is_symlink(), target.is_file()) == (0, True, True)
    target.write_text("mine")
    assert (export(link).exit_code, target.read_text()) == (2, "mine")
