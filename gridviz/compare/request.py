"""What the user has asked to compare."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gridviz.core.matching import USUAL_TOLERANCE
from gridviz.judge.languages import Toolchain


@dataclass(frozen=True)
class CompareRequest:
    path: str
    reference: str
    inputs: Sequence[str] = ()
    """Files and folders."""
    generator: str | None = None
    cases: int | None = None
    """How many inputs to make, if the user has said."""
    seed: int = 0
    timeout: float = 5
    tools: Toolchain = field(default_factory=Toolchain)
    """Its command is for the user's own program, and any other with that unknown suffix."""
    tolerance: float = USUAL_TOLERANCE
