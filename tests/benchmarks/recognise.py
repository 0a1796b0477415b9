"""How well `check` tells a program's game: python -m tests.benchmarks.recognise FOLDER...

Each FOLDER holds a folder of programs for each problem, called by a game's name or by the problem's
number. Only a program's answers are used, never its name or its folder's.
"""

import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from gridviz import games
from gridviz.core.errors import UserError
from gridviz.judge.build import Build
from gridviz.judge.recognise import GameChoice, recognise
from gridviz.languages import Toolchain
from gridviz.languages.c import build as native

SUFFIXES = (".py", ".c", ".cc", ".cpp", ".java", ".js")
GAMES = [games.find(entry.name) for entry in games.built_in()]


def recognised(path):
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(path, Path(folder, "mine" + path.suffix))
        with Build(str(copy), Toolchain()) as build:
            try:
                return recognise(build, GAMES, [], 5, lambda *_: None)
            except UserError:
                return GameChoice(GAMES[0], None)


def outcome(found, truth):
    """`truth` is the game's name, or None for a problem that is not ours."""
    if not isinstance(found, GameChoice):
        return "asked" if truth else "pointed elsewhere"
    if found.source is None:
        return "does not compile"
    if truth is None:
        return "taken for ours"
    return "right game" if found.game.name == truth else "wrong game"


def main(*folders):
    native._Builder._checked = lambda *_: None  # The build with sanitizers plays no part in this.
    counts, start = Counter(), time.perf_counter()
    paths = [p for f in folders for p in sorted(Path(f).glob("*/*")) if p.suffix in SUFFIXES]
    for path in paths:
        truth = next((entry.name for entry in games.built_in(path.parent.name)), None)
        found = recognised(path)
        result = outcome(found, truth)
        counts[bool(truth), result] += 1
        if result not in ("right game", "pointed elsewhere"):
            names = [found.game] if isinstance(found, GameChoice) else found
            offered = [game.name for game in names if result != "does not compile"]
            print(f"{path}: {result}", *offered, flush=True)
    for is_ours, title, results in (
        (True, "Our games", ("right game", "asked", "wrong game")),
        (False, "Other problems", ("pointed elsewhere", "taken for ours")),
    ):
        figures = [f"{each} {counts[is_ours, each]}" for each in (*results, "does not compile")]
        print(f"{title}: {', '.join(figures)}")
    print(f"{(time.perf_counter() - start) / len(paths):.1f} s a program")


if __name__ == "__main__":
    main(*sys.argv[1:])
