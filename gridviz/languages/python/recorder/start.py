"""Starts the recorder on the user's interpreter.

    start.py HOSTS once|serve COPY PATH

HOSTS is the folder of `gridviz_host`, which takes the other three.
"""

import sys
from importlib import import_module
from types import ModuleType

if __name__ == "__main__":
    # This folder becomes a package under a name that no module of the user's will have.
    package = sys.modules["_gridviz"] = ModuleType("_gridviz")
    package.__path__, sys.path[0] = [sys.path[0]], sys.argv[1]
    sys.dont_write_bytecode = False  # Compiling it would take longer than most recordings.
    runtime = import_module("_gridviz.runtime")
    sys.dont_write_bytecode = True
    sys.exit(runtime.main(*sys.argv[2:]))
