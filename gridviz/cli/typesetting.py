"""A page of the manual, as a terminal shows it."""

import re
from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, MarkdownElement, TableElement
from rich.table import Table

from gridviz.core.installation import gridviz_command


class _WholeTable(TableElement):
    """Rich's own cuts a long word short, and with collapsed padding crops a full line's end."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            if isinstance(table, Table):
                table.collapse_padding, table.padding = False, (0, 1, 0, 0)
                table.pad_edge = True
                for column in table.columns:
                    column.overflow = "fold"
            yield table


class Page(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = {
        **Markdown.elements,
        "table_open": _WholeTable,
    }

    def __init__(self, markdown: str) -> None:
        # A link to another page becomes the command that shows it.
        link = r"\[([^]]+)\]\((?:\.\./)?(\w+)\.md[^)]*\)"
        manual = gridviz_command("manual")
        text = re.sub(link, lambda found: f"{found[1]} (`{manual} {found[2]}`)", markdown)
        super().__init__(text, code_theme="ansi_dark")
