import os
import sys
from pathlib import Path

import pytest

from gridviz.languages import Toolchain, load_solution, prepare


@pytest.fixture(scope="session")
def python():
    """GRIDVIZ_TEST_PYTHON names another interpreter to record on."""
    return os.environ.get("GRIDVIZ_TEST_PYTHON", sys.executable)


@pytest.fixture
def program(python, tmp_path):
    def prepared(source):
        path, folder = Path(tmp_path, "program.py"), tmp_path / "build"
        path.write_text(source, encoding="utf-8")
        folder.mkdir()
        return prepare(load_solution(str(path)), Toolchain(python), folder)

    return prepared
