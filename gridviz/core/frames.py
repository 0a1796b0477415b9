"""What the frames of all games have in common."""

from collections.abc import Collection, Set
from dataclasses import fields, is_dataclass
from typing import Any, Protocol, TypeVar

from gridviz.core.events import Event
from gridviz.core.language import say

Answer = int | str
"""A number; or else the whole output, which may be several lines or none."""


def brief(answer: Answer | None) -> str:
    """An output of several lines, on one."""
    text = " ".join(str(answer).split()) or say("no output")
    return text if len(text) <= 24 else text[:21] + "..."


class Frame(Protocol):
    """The game after `step` steps. Only the last frame has an answer."""

    @property
    def step(self) -> int: ...
    @property
    def events(self) -> tuple[Event, ...]: ...
    @property
    def answer(self) -> Answer | None: ...


F = TypeVar("F", bound=Frame)


def parts_of(value: object) -> Collection[object]:
    """What is directly inside a frame or a part of one. A frame's case is no part of it."""
    if isinstance(value, tuple | frozenset):
        return value
    own = fields(value) if is_dataclass(value) else ()
    return [getattr(value, field.name) for field in own if not field.name.startswith("_")]


def as_json(value: Any) -> Any:
    """Records become objects, and sets sorted lists."""
    if is_dataclass(value):
        return {field.name: as_json(getattr(value, field.name)) for field in fields(value)}
    if hasattr(value, "_asdict"):
        return {name: as_json(part) for name, part in value._asdict().items()}
    if isinstance(value, Set | tuple):
        return list(map(as_json, sorted(value) if isinstance(value, Set) else value))
    return value
