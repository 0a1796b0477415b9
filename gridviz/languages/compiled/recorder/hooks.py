"""How a language spells its calls to the recorder."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from gridviz.languages.compiled.recorder.syntax import Expression, Function, Statement, Symbol
from gridviz.languages.facts import Literals
from gridviz.languages.text import Splice


class Around(NamedTuple):
    """Code to put on both sides of something."""

    before: str = ""
    after: str = ""


class Hooks(ABC):
    """Their code has no line breaks. An expression is always true, so `&&` can join it."""

    literals: Literals
    passable = Around()
    """Makes a compiler believe that what follows some statements can be reached."""

    @abstractmethod
    def call(self, name: str, *arguments: object) -> str:
        """An expression."""

    @abstractmethod
    def saw(self, probe: int, value: Expression, user: Expression | None) -> str:
        """An expression that tells a value. `user` is the item or the field that it leads to."""

    @abstractmethod
    def got(self, probe: int, callees: Sequence[Function]) -> Around:
        """Tells what a call returns."""

    @abstractmethod
    def frame(self, function: Function, site: int) -> Around:
        """Statements round a function's body."""

    @abstractmethod
    def declare(self, symbol: Symbol, variable: int, slot: int, is_new: bool) -> str:
        """Statements, after a declaration. `slot` counts its function's variables that are in
        scope before it. If it `is_new`, nothing has been stored in it since.
        """

    @abstractmethod
    def at_start(self, declaration: Statement, code: str) -> list[Splice]:
        """Has statements about a global run before `main`."""

    def entered(self, function: Function, site: int) -> str:
        """An expression, for when its parameters have been declared."""
        return self.call("entered", site)

    def assigned(self, symbol: Symbol, variable: int) -> str:
        """An expression, if the recorder cannot see for itself what a variable is given."""
        return ""

    def keep(self, slots: int) -> str:
        """A statement, if the recorder must know that only so many variables are still alive."""
        return ""

    def finish(self) -> str:
        """A statement before `main` returns, if its variables do not outlive it."""
        return ""

    def indexed(self, subscript: int, item: Expression, tells_size: bool) -> Around:
        """Goes round an index to check it, if that can be done in its place."""
        return Around()

    def checked(self, subscript: int, item: Expression) -> str:
        """An expression that checks it before its item is told, unless the language does."""
        return ""
