"""A game's `Exam`: the cases that programs are tested on, and the mistakes that they make."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from gridviz.core.frames import Answer
from gridviz.core.matching import Matching

C = TypeVar("C")


class Survey(NamedTuple):
    """How a case goes under the rules."""

    answer: Answer
    steps: int
    """How many there are to watch before the answer is known."""
    rules: frozenset[str] = frozenset()
    """The rules that come into play."""
    matching: Matching = Matching()
    """How closely an output must match an `answer` that is a text."""


class Limits(NamedTuple):
    """What a problem allows for one case, before the judge adds to it for a slower language."""

    seconds: float
    megabytes: int


class Mistake(NamedTuple):
    id: str
    rule: str
    """The rule that it breaks, in a sentence."""
    habit: str
    """What the program does instead, in a sentence."""
    variants: tuple[type, ...]
    """Subclasses of the game's rules. There are several where programs differ in a detail."""


@dataclass(frozen=True)
class Catalogue(Generic[C]):
    """The known mistakes, and how to play a case by rules that have them."""

    mistakes: Callable[[], Sequence[Mistake]]
    answer: Callable[[C, Any], Answer]
    frames: Callable[[C, Any], Iterator[Any]]


@dataclass(frozen=True)
class Exam(Generic[C]):
    """A program reads `str(case)`. Only `generate` is required."""

    generate: Callable[[Random], C]
    """A case within the official limits."""
    built_in: Callable[[], Iterable[C]] = tuple
    """Cases that chance would miss."""
    simpler: Callable[[C], Iterable[C]] = lambda case: ()
    """Cases like this one that may be lighter, the boldest cuts first. They need not be valid."""
    bulk: Callable[[C], tuple[int, ...]] = lambda case: ()
    """Orders the cases that take equally many steps."""
    survey: Callable[[C], Survey] | None = None
    """For a game that can do this faster than by making frames."""
    rule_words: Callable[[], Mapping[str, str]] = dict
    """How the report words each of a survey's `rules`."""
    catalogue: Catalogue[C] | None = None
    heaviest: Callable[[], Iterable[tuple[C, Survey]]] | None = None
    """The slowest official cases, where they are too slow to be `built_in`. Only a program that
    passes the rest gets them. Each comes with its survey, so that the rules need not play it."""
    limits: Limits | None = None
    """The official ones, if the game has any."""
