"""A progress bar on standard error, for work that takes a moment."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    """Call the result with a stage, the amount done, and the total if it is known."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    columns = TextColumn("{task.description}"), BarColumn(), TextColumn("{task.fields[count]}")
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:

        def show(stage: str, done: int, total: int | None) -> None:
            if [task.description for task in bar.tasks] != [stage]:
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(stage, total=total, count="")
            count = f"{done:,}/{total:,}" if total else ""
            bar.update(bar.task_ids[0], completed=done, count=count)

        yield show
