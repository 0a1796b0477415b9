"""The player's speed and memory, each beside its baseline: python -m tests.benchmarks.player"""

import io
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text

from gridviz.core.scene import Fruit, Pile
from gridviz.games import snake, stacks
from gridviz.player.actions import seek
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.render.canvas import Size
from gridviz.terminal.painter import Painter
from gridviz.view.rules import RulesView
from tests.support.commands import GRIDVIZ
from tests.support.large import circling_snake, endless_stacks
from tests.support.paths import example
from tests.support.pty import Terminal
from tests.support.screens import COLOUR

EMPTY_TYPER = [sys.executable, "-c", "import typer; typer.run(lambda: print('q'))"]
RUNS = 21


def ours(replay, size, steps):
    """CPU seconds and bytes a step: making the scene, drawing the whole screen, and painting."""
    state, painter, sent = State(steps.start - 1), Painter(), 0
    painter.paint(draw(state, replay, size, COLOUR)[1])
    replay.timeline.last()
    start = time.process_time()
    for step in steps:
        state, lines = draw(replace(state, step=step), replay, size, COLOUR)
        sent += len(painter.paint(lines).encode())
    return (time.process_time() - start) / len(steps), sent / len(steps)


def table_of(scene):
    table = Table.grid()
    for row, ground in enumerate(scene.ground, 1):
        cells = []
        for column, colour in enumerate(ground, 1):
            sprite = scene.sprites.get((row, column))
            if colour == "floor":
                colour = "red" if isinstance(sprite, Fruit) else "green" if sprite else "black"
            pieces = "".join(p.text for p in sprite.pieces) if isinstance(sprite, Pile) else ""
            cells.append(Text(pieces.ljust(4 if scene.labelled else 2), f"on {colour}"))
        table.add_row(*cells)
    return table


def live_table(replay, size, steps):
    """The same for the board alone, as Rich's Live and Table.grid draw it."""
    out = io.StringIO()
    console = Console(file=out, force_terminal=True, width=size.width, height=size.height)
    scenes = [replay.scene(step) for step in steps]
    with Live(console=console, screen=True, auto_refresh=False) as live:
        start, before = time.process_time(), out.tell()
        for scene in scenes:
            live.update(table_of(scene), refresh=True)
        return (time.process_time() - start) / len(steps), (out.tell() - before) / len(steps)


def time_to_show(command, marker):
    start = time.perf_counter()
    with Terminal(command=command) as terminal:
        terminal.stream.feed = lambda data: b"[6n" in data and terminal.send("\x1b[2;9R")
        terminal.wait_until(lambda: marker in terminal.output)
        return time.perf_counter() - start


def time_to_exit(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def interleaved(*measures):
    """Medians, taken in turn so that a busy moment falls on all alike."""
    runs = [[measure() for measure in measures] for _ in range(RUNS)]
    return [statistics.median(column) for column in zip(*runs, strict=True)]


def seeking(game, case):
    """Seconds for a seek to a random visited step, and for a step to a new one."""
    replay, state = RulesView(game, case, ""), State()

    def time_each(steps):
        start = time.process_time()
        for step in steps:
            replay.timeline[seek(state, replay, step).step]
        return (time.process_time() - start) / len(steps)

    forward = time_each(range(1, 9_000))
    return time_each(random.Random(0).sample(range(9_000), 9_000)), forward


def to_the_end(game, path):
    """Seconds and peak MiB for the real player to show the last frame, under caps."""
    capped = ["bash", "-c", 'ulimit -v 524288 -t 30; exec "$@"', "-", *GRIDVIZ]
    start = time.perf_counter()
    with Terminal(game, path, "--step", command=capped) as terminal:
        terminal.wait_for("quit")
        terminal.send("G")
        terminal.wait_for("Answer")
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return time.perf_counter() - start, int(status.split("VmHWM:")[1].split()[0]) / 1024


def report(what, mine, baseline, unit="ms", scale=1000):
    ratio = f"{baseline / mine:.1f}x less" if mine < baseline else f"{mine / baseline:.2f}x"
    print(f"| {what} | {mine * scale:,.2f} {unit} | {baseline * scale:,.2f} {unit} | {ratio} |")


def main(folder):
    os.environ["COLORTERM"] = "truecolor"
    cases = {
        "snake, official": circling_snake(100, 100, 10_000),
        "stacks, official": endless_stacks(12, 10),
        "snake, half of 10x": circling_snake(1000, 1000, 50_000),
        "snake, 10x": circling_snake(1000, 1000, 100_000),
        "stacks, half of 10x": endless_stacks(120, 50),
        "stacks, 10x": endless_stacks(120, 100),
    }
    commands = {}
    for index, (name, case) in enumerate(cases.items()):
        (folder / str(index)).write_text(str(case))
        commands[name] = [name.split(",")[0], str(folder / str(index))]

    print("| What | gridviz | Baseline | Ratio |\n| --- | --- | --- | --- |")
    replay, size = RulesView(snake.GAME, cases["snake, official"], "case"), Size(240, 110)
    mine, base = ours(replay, size, range(1, 1001)), live_table(replay, size, range(1, 1001, 100))
    report("CPU a step, 100x100 snake on 240x110", mine[0], base[0])
    report("Bytes a step, same", mine[1], base[1], "kB", 0.001)
    replay, size = RulesView(stacks.GAME, cases["stacks, official"], "case"), Size(120, 40)
    mine, base = ours(replay, size, range(1, 501)), live_table(replay, size, range(1, 501, 5))
    report("CPU a step, 12x12 stacks on 120x40", mine[0], base[0])

    answer = [*GRIDVIZ, "snake", example("s1"), "--answer"]
    times = interleaved(lambda: time_to_exit(answer), lambda: time_to_exit(EMPTY_TYPER))
    report("`--answer`, whole process", *times)
    for name in (name for name in cases if "half" not in name):
        times = interleaved(
            lambda name=name: time_to_show([*GRIDVIZ, *commands[name]], b"quit"),
            lambda: time_to_exit(EMPTY_TYPER),
        )
        report(f"First frame, {name}", *times)
    report("Seek, snake", *seeking(snake.GAME, cases["snake, official"]), "µs", 1e6)
    report("Seek, stacks", *seeking(stacks.GAME, cases["stacks, official"]), "µs", 1e6)

    print("\n| Case | To the last frame | Peak memory |\n| --- | --- | --- |")
    for name, command in commands.items():
        print("| {} | {:.1f} s | {:.0f} MiB |".format(name, *to_the_end(*command)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
