"""What the search for a fix needs of a language."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar, cast

from gridviz.languages.editing.edit import Edit, edited
from gridviz.languages.editing.host import EditHost
from gridviz.languages.editing.patches import Patch
from gridviz.languages.editing.rules import Rule
from gridviz.languages.editing.source import Source
from gridviz.processes.program import Program

Built = TypeVar("Built", bound=Program)


class Batch(NamedTuple):
    """Patches that have been made ready to run. Any that it does not name has to wait."""

    command: tuple[str, ...]
    """Starts a host of them."""
    ready: Mapping[Patch, str]
    """How each is named in a request to the host."""
    broken: Collection[Patch] = ()
    """Those that do not compile."""
    apart: Collection[Patch] = ()
    """Those that no host can run, so that each takes a build of its own."""


class Editor(ABC, Generic[Built]):
    """Reads one program, and builds and runs edited copies of it.

    Whatever builds raises `Cancelled` once `is_stopped` says so.
    """

    rules: ClassVar[Sequence[Rule]]
    """The language's own."""
    is_compiled: ClassVar[bool]
    """Whether a build takes about a second, and a tick next to nothing."""

    def __init__(self, program: Built, scratch: Path, is_stopped: Callable[[], bool]) -> None:
        self.program, self._scratch, self._is_stopped = program, scratch, is_stopped
        self.compiles = 0
        """How many builds it has started."""

    @property
    @abstractmethod
    def source(self) -> Source:
        """The program as it is run. Its lines are the user's, but for any that were rewritten."""

    @abstractmethod
    def load(self, patches: Sequence[Patch]) -> Batch:
        """Deals with as many of these as it can at once, from the first on."""

    @abstractmethod
    def _build(self, edits: Sequence[Edit]) -> Built: ...

    def build(self, edits: Sequence[Edit]) -> Built:
        """A copy with these edits, to be judged or recorded. Raises `CompileError`.

        One that any editor of the program has built is used again, for as long as its files last.
        """
        copies, source = self.program.copies, edited(self.program.solution, edits).source
        if source not in copies or not copies[source][0].exists():
            copies[source] = self._scratch, replace(self._build(edits), copies=copies)
        return cast(Built, copies[source][1])

    def after(self, edits: Sequence[Edit]) -> Self:
        """An editor of the edited copy. Raises `CompileError`."""
        return type(self)(self.build(edits), self._scratch, self._is_stopped)

    def host(self, batch: Batch) -> EditHost:
        return EditHost(batch.command, self._new_folder())

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))
