"""Tells a solution that it is on Linux, as it will be at the judge. Libraries hear the truth."""

from __future__ import annotations

import os
import sys
from types import CodeType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def pose_as_linux(code: CodeType) -> None:
    home = os.path.dirname(code.co_filename)
    _disguise(sys, home, platform="linux")
    _disguise(os, home, name="posix", linesep="\n")
    if "platform" in code.co_names and sys.platform != "linux":  # It is slow to import.
        _disguise(__import__("platform"), home, system=lambda: "Linux")


def _disguise(module: ModuleType, home: str, **values: object) -> None:
    """Code in the folder `home` sees these values in the module."""
    real = vars(module)

    def attribute(name: str) -> property:
        def get(_: object) -> Any:
            caller = sys._getframe(1).f_code.co_filename
            return values[name] if os.path.dirname(caller) == home else real[name]

        return property(get, lambda _, value: real.update({name: value}))

    if differing := {name: attribute(name) for name in values if real.get(name) != values[name]}:
        module.__class__ = type("module", (ModuleType,), differing)
