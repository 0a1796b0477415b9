"""Plug-ins for this process, and for those that a test starts."""

import os
import sys
from functools import cache

from gridviz.games import plugins


def install(site, monkeypatch, sources):
    """What pip would leave in a new folder for these modules, each of which has a `GAME`."""
    info = site / f"{site.name}-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {site.name}\nVersion: 1\n")
    points = "".join(f"{name} = {name}:GAME\n" for name in sources)
    (info / "entry_points.txt").write_text(f"[gridviz.games]\n{points}")
    for name, source in sources.items():
        (site / f"{name}.py").write_text(source, encoding="utf-8")
        sys.modules.pop(name, None)
    use(site, monkeypatch)


def use(site, monkeypatch):
    """The plug-ins in this folder are found until the test ends."""
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.syspath_prepend(site)
    monkeypatch.setattr(plugins, "load", cache(plugins.load.__wrapped__))
