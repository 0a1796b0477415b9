"""How to add an optional package to this very installation of gridviz."""

import sys
from importlib.util import find_spec
from pathlib import Path

from gridviz.core.shell import command_line

_PACKAGES = {"gif": ["pillow"], "compiled": ["tree-sitter", "tree-sitter-cpp", "tree-sitter-java"]}


def install_command(extra: str) -> str:
    """A bare `pip` may well belong to some other Python."""
    packages, home = _PACKAGES[extra], Path(sys.prefix)
    if (home / "pipx_metadata.json").exists():
        return command_line(["pipx", "inject", home.name, *packages])
    if find_spec("pip") is None:  # uv makes its environments without.
        return command_line(["uv", "pip", "install", "--python", sys.executable, *packages])
    return command_line([sys.executable, "-m", "pip", "install", *packages])
