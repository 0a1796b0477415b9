"""Connects `--export` to the terminal: its progress, its warnings, and what was written."""

from collections.abc import Callable
from dataclasses import dataclass

from gridviz.cli import output
from gridviz.cli.playing import past_the_end
from gridviz.cli.progress import progress_bar
from gridviz.core.language import printable, say
from gridviz.export.request import ExportRequest
from gridviz.export.saving import save
from gridviz.view.view import View


@dataclass(frozen=True)
class Exporter:
    request: ExportRequest

    def write(self, make_view: Callable[[], View]) -> None:
        request, label = self.request, say("Exporting")
        with progress_bar() as progress:
            saved = save(request, make_view, lambda done, total: progress(label, done, total))
        if request.opening and saved.steps[-1] < request.opening:
            output.warn(past_the_end(request.opening, saved.steps[-1]))
        for warning in saved.warnings:
            output.warn(warning)
        name, kilobytes = printable(request.path), -(-saved.size // 1000)
        output.inform(say("Wrote {name} ({size:,} kB).", name=name, size=kilobytes))
