"""Tells a piece of code's language, and a whole program from an excerpt."""

import ast
import re
import warnings

from gridviz.languages.c.rewrite import has_main
from gridviz.languages.code import Code

_LABELS = {
    ".py": "py python pypy ipython",
    ".c": "c",
    ".cpp": "cpp c++ cc cxx",
    ".java": "java",
    ".js": "js javascript node nodejs cjs",
}
_JAVA_MAIN = re.compile(r"\bvoid\s+main\s*\(\s*(?:final\s+)?String\b")
_INCLUDE = re.compile(r"^\s*#\s*include\s*<", re.MULTILINE)
_ONLY_CPP = re.compile(r"#\s*include\s*<(?:\w+|bits/.*)>|\busing\s+namespace\b")
_NODE_INPUT = re.compile(r"\b(?:readFileSync|createInterface|process\.stdin)\b")
_NODE_OUTPUT = re.compile(r"\b(?:console\.log|process\.stdout)\b")
_PYTHON_INPUT, _PYTHON_OUTPUT = {"input", "stdin", "open"}, {"print", "stdout"}


def labelled(label: str) -> str | None:
    """The suffix of the language that a fence or a kernel names, if it is one that we judge."""
    word = label.lower().lstrip(".").rstrip("0123456789")
    return next((suffix for suffix, words in _LABELS.items() if word in words.split()), None)


def whole_program(code: str, label: str = "") -> str | None:
    """The suffix of code that has a `main`, or reads and prints. Labels are often wrong."""
    bare = Code(code, "javascript").bare
    if _NODE_INPUT.search(bare) and _NODE_OUTPUT.search(bare):  # It may be valid Python too.
        return ".js"
    if tree := python_tree(code):
        words = {getattr(node, "id", "") or getattr(node, "attr", "") for node in ast.walk(tree)}
        return ".py" if words & _PYTHON_INPUT and words & _PYTHON_OUTPUT else None
    if _JAVA_MAIN.search(bare):
        return ".java"
    if has_main(code) and (_INCLUDE.search(code) or labelled(label) in (".c", ".cpp")):
        return (
            ".c"
            if labelled(label) != ".cpp" and not _ONLY_CPP.search(Code(code, "cpp").bare)
            else ".cpp"
        )
    # A program with a syntax error is still the program, and its error is what to report.
    words = set(re.findall(r"\w+", code))
    is_python = labelled(label) == ".py" and words & _PYTHON_INPUT and words & _PYTHON_OUTPUT
    return ".py" if is_python else None


def python_tree(code: str) -> ast.Module | None:
    try:
        return parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def parse(code: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(code)
