import shutil

import pytest

from gridviz.judge.languages import Toolchain, load_solution, prepare

TOOLS = {".c": "gcc", ".cpp": "g++", ".java": "javac"}


@pytest.fixture
def compiled(tmp_path, no_sanitizers):
    def build(name, source):
        path = tmp_path / name
        if not shutil.which(TOOLS[path.suffix]):
            pytest.skip(f"needs {TOOLS[path.suffix]}")
        path.write_text(source, encoding="utf-8")
        (tmp_path / "build").mkdir()
        return prepare(load_solution(str(path)), Toolchain(), tmp_path / "build")

    return build
