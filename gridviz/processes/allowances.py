"""The extra time and memory that the judge gives each language (help.acmicpc.net/language/info)."""

from typing import NamedTuple

USUAL_TIMEOUT = 5
"""The seconds that a case is given, unless the user says otherwise."""


class Limits(NamedTuple):
    """What a problem allows for one case, before the judge adds to it for a slower language."""

    seconds: float
    megabytes: int


class Allowance(NamedTuple):
    language: str
    time_factor: int = 1
    extra_seconds: int = 0
    memory_factor: int = 1
    extra_megabytes: int = 0

    def widen(self, limits: Limits) -> Limits:
        seconds, megabytes = limits
        return Limits(
            seconds * self.time_factor + self.extra_seconds,
            megabytes * self.memory_factor + self.extra_megabytes,
        )


C = Allowance("C")
CPP = Allowance("C++")
JAVA = Allowance("Java", 2, 1, 2, 16)
NODE = Allowance("Node", 3, 2, 2, 0)
PYTHON = Allowance("Python", 3, 2, 2, 32)
PYPY = Allowance("PyPy", 3, 2, 2, 128)
