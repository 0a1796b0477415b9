"""Builds the edited copies of a program in Java."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from gridviz.languages.compiled.edits import rules as compiled_rules
from gridviz.languages.compiled.edits.editor import CompiledEditor
from gridviz.languages.compiled.edits.schema import Branches, Schema
from gridviz.languages.compiled.edits.source import CompiledSource
from gridviz.languages.editing.edit import Edit
from gridviz.languages.editing.rules import rules_in
from gridviz.languages.java.build import Java
from gridviz.languages.java.edits import rules as own_rules
from gridviz.languages.java.edits.schema import JavaSchema
from gridviz.languages.java.edits.spelling import JavaSpelling
from gridviz.languages.java.rewrite import java_package

_HOST = Path(__file__).with_name("GridvizEdits.java")
_JVM_OPTIONS = (
    *("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UnlockDiagnosticVMOptions"),
    # The classes are loaded anew for each run. The standard output is for replies.
    *("-XX:-BytecodeVerificationRemote", "-XX:+DisplayVMOutputToStderr"),
)


class JavaEditor(CompiledEditor[Java]):
    rules = rules_in(compiled_rules, own_rules)

    @cached_property
    def source(self) -> CompiledSource:
        return CompiledSource(self._text, "java", JavaSpelling(self._text))

    def _build(self, edits: Sequence[Edit]) -> Java:
        program, text = self._edited(edits)
        folder = self._folder_with(text)
        program.compile_copy(folder, [source.name for source in program.sources])
        command, warm = (
            tuple(word.replace(str(program.classes), str(folder.path)) for word in words)
            for words in (program.command, program.warm)
        )
        return replace(program, command=command, warm=warm, classes=folder.path)

    def _schema(self, branches: Branches) -> Schema:
        return JavaSchema(self.source, branches)

    def _build_host(self, schema: Schema) -> tuple[str, ...]:
        """The host joins the program's package, so that the schema can name it."""
        program, folder = self.program, self._folder_with(schema.text)
        package = ".".join(java_package(self._text))
        head = f"package {package};" if package else ""
        host = head + _HOST.read_text(encoding="utf-8")
        (folder.path / _HOST.name).write_text(host, encoding="utf-8")
        names = [source.name for source in program.sources]
        program.compile_copy(folder, [*names, _HOST.name], "-g:none")
        classes, start = str(folder.path), f"{package}.{_HOST.stem}".lstrip(".")
        return *program.java, *_JVM_OPTIONS, "-cp", classes, start, classes, program.main_class
