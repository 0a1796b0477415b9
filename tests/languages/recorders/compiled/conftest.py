from dataclasses import replace
from functools import cache

import pytest

from gridviz.languages import Toolchain, load_solution, prepare
from gridviz.languages.compiled.sources import SourceFile
from gridviz.languages.java.rewrite import java_names
from tests.support.confirming import need_compiler

EMPTY = {".java": "public class Main { public static void main(String[] a) {} }"}


@pytest.fixture(scope="session")
def empty_program(tmp_path_factory):
    @cache
    def prepared(suffix):
        path = tmp_path_factory.mktemp("source") / f"Main{suffix}"
        path.write_text(EMPTY.get(suffix, "int main() {}"))
        return prepare(load_solution(str(path)), Toolchain(), tmp_path_factory.mktemp("build"))

    return prepared


@pytest.fixture
def compiled(empty_program, tmp_path, no_sanitizers):
    """The recorder needs only a program's sources and its compiler, so the judge builds none."""

    def with_source(name, source):
        (path := tmp_path / name).write_text(source, encoding="utf-8")
        need_compiler(path.suffix)
        own = {"solution": load_solution(str(path)), "sources": [SourceFile(name, source, path)]}
        program = replace(empty_program(path.suffix), file_name=name, **own)
        if path.suffix != ".java":
            return program
        java = *program.java, "-XX:TieredStopAtLevel=1"  # No run is long enough for more to pay.
        return replace(program, java=java, main_class=java_names(source).main_class)

    return with_source
