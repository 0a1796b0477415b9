"""Runs gridviz the way a user does."""

import json
import subprocess
import sys

from typer.testing import CliRunner

from gridviz.cli.app import build

GRIDVIZ = [sys.executable, "-m", "gridviz"]
HASTY = [
    *(sys.executable, "-c"),
    "from gridviz.cli.app import main; from gridviz.repair import tuning;"
    "from gridviz.languages.python import build;"
    "build.QUICK, tuning.BUDGET.work = 100, 0; main()",
]
"""What the fixtures `fewer_cases` and `no_edit_search` do, for a process of its own."""


def run(*args, input=None):
    """In this process, which is quick."""
    return CliRunner().invoke(build(), list(map(str, args)), input=input, catch_exceptions=False)


def spawn(*args, command=GRIDVIZ, **options):
    """In a process of its own."""
    return subprocess.run([*command, *map(str, args)], capture_output=True, timeout=120, **options)


def check(*args, command="check"):
    """The JSON of a seeded run, whose exit code must go with it."""
    result = run(command, *args, "--seed", 1, "--json")
    found = json.loads(result.stdout)
    assert result.exit_code == (found["verdict"] != "passed"), result.stderr
    if "slow" in found.get("warnings", ()):  # That depends on the machine.
        found["warnings"].remove("slow")
    return found
