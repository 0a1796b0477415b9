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


MOST_GENEROUS = Allowance("", time_factor=3, extra_seconds=2)
"""No language gets more time than this."""
