"""The one program in a notebook or a Markdown write-up."""

from pathlib import Path

from gridviz.languages.documents import markdown, notebook
from gridviz.processes.program import Solution

_READERS = {".md": markdown.read, ".markdown": markdown.read, ".ipynb": notebook.read}


def is_document(path: Path) -> bool:
    return path.suffix.lower() in _READERS


def program_in(document: Solution) -> Solution:
    """The document's one program. Raises `UserError` if there is none, or several."""
    return _READERS[document.path.suffix.lower()](document)
