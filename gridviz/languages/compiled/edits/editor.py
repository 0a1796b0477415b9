"""Edits of a program in C, C++ or Java.

A compile takes as long as a thousand runs of a small case. So many edits are compiled together, as
a schema, and only one that passes the quick test is compiled by itself.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from gridviz.languages.build_folder import BuildFolder
from gridviz.languages.c.build import Native
from gridviz.languages.compiled.edits.schema import Branches, Schema
from gridviz.languages.compiled.edits.source import CompiledSource
from gridviz.languages.compiled.edits.switches import Spot, Switches
from gridviz.languages.compiled.sources import SourceFile, write_sources
from gridviz.languages.editing.edit import Edit, edited
from gridviz.languages.editing.editor import Batch, Editor
from gridviz.languages.editing.patches import Patch
from gridviz.languages.errors import blamed_lines
from gridviz.languages.java.build import Java
from gridviz.processes.program import CompileError

Compiled = TypeVar("Compiled", Native, Java)

_SCHEMA_CHARACTERS = 60_000
"""A method of Java may have 64 KiB of code."""
_SWITCH_CHARACTERS = 10
"""What the test of an edit's number adds to that."""


class CompiledEditor(Editor[Compiled]):
    is_compiled = True

    @property
    @abstractmethod
    def source(self) -> CompiledSource: ...

    @abstractmethod
    def _schema(self, branches: Branches) -> Schema: ...

    @abstractmethod
    def _build_host(self, schema: Schema) -> tuple[str, ...]:
        """The command that starts a host of its edits. Raises `CompileError`."""

    @cached_property
    def _switches(self) -> Switches:
        return Switches(self.source, has_constant_statics=False)

    @cached_property
    def _text(self) -> str:
        """The solution as it was compiled."""
        return next(one.text for one in self.program.sources if one.name == self.program.file_name)

    def load(self, patches: Sequence[Patch]) -> Batch:
        branches: dict[int, Mapping[Spot, str]] = {}
        apart: list[Patch] = []
        broken: list[Patch] = []
        characters = 0
        for number, patch in enumerate(patches, 1):
            if characters > _SCHEMA_CHARACTERS:
                break
            if found := self._switches.branches(patch):
                branches[number] = found
                characters += sum(len(text) + _SWITCH_CHARACTERS for text in found.values())
            else:
                apart.append(patch)
        while branches:
            schema = self._schema(branches)
            try:
                ready = {patches[number - 1]: str(number) for number in branches}
                return Batch(self._build_host(schema), ready, {*broken}, {*apart})
            except CompileError as error:
                blamed = schema.blamed(blamed_lines(error, self.program.file_name))
            broken += (patches[number - 1] for number in blamed)
            # Where the errors do not tell which edits they are due to, the dearer half has to wait.
            for number in blamed or list(branches)[len(branches) // 2 :]:
                del branches[number]
        return Batch((), {}, {*broken}, {*apart, patches[0]}.difference(broken))

    def _edited(self, edits: Sequence[Edit]) -> tuple[Compiled, str]:
        """The program as it is once built with these edits, and the text to compile."""
        solution = self.program.solution
        text = edited(replace(solution, source=self._text), edits).source
        sources = self._sources_with(text)
        return replace(self.program, solution=edited(solution, edits), sources=sources), text

    def _sources_with(self, text: str) -> tuple[SourceFile, ...]:
        name = self.program.file_name
        return tuple(replace(s, text=text) if s.name == name else s for s in self.program.sources)

    def _folder_with(self, text: str) -> BuildFolder:
        """A new folder for one compile, with this text for the solution."""
        self.compiles += 1
        write_sources([*self._sources_with(text)], path := self._new_folder())
        return BuildFolder(path, self._is_stopped)
