"""Reads `[GAME] SOLUTION ...` for `check` and `debug`, and tells or asks which game it is."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from gridviz import games
from gridviz.cli import output
from gridviz.cli.progress import progress_bar
from gridviz.core.errors import UserError
from gridviz.core.game import AnyGame
from gridviz.core.installation import gridviz_command
from gridviz.core.language import printable, say
from gridviz.core.shell import as_argument
from gridviz.games.naming import named_by
from gridviz.judge.build import Build
from gridviz.judge.job import Job, require_timeout
from gridviz.judge.languages import Toolchain
from gridviz.judge.program import CompileError
from gridviz.judge.recognise import Choice, recognise
from gridviz.terminal import capabilities


@dataclass(frozen=True)
class Submission:
    job: Job
    build: Build
    cases: Sequence[str]
    choice: Choice | None
    """None for a program that does not compile, which is so whatever the job's game."""

    def to_json(self) -> dict[str, object]:
        choice = self.choice
        return {"game": choice and choice.game.name, "game_from": choice and choice.source}


def split(*arguments: str | None) -> tuple[str | None, str, list[str]]:
    """The game, the solution and its cases. A game's name is the game, if anything follows it."""
    words = [word for word in arguments if word is not None]
    first, *rest = words or [""]
    is_game = any(entry.is_called(first) for entry in games.registered())
    if not words or (is_game and not rest and not Path(first).is_file()):
        raise UserError(say("the argument {name} is missing", name="SOLUTION"))
    if rest and (is_game or not (Path(first).suffix or Path(first).is_file())):
        return first, rest[0], rest[1:]
    return None, first, rest


@contextmanager
def submitted(
    command: str, arguments: tuple[str | None, str, list[str]], tools: Toolchain, timeout: float
) -> Iterator[Submission]:
    name, path, cases = arguments
    require_timeout(timeout)
    with Build(path, tools) as build:
        try:
            choice = _named(name) if name is not None else _worked_out(command, build, timeout)
        except CompileError:
            yield Submission(Job(_judged()[0], path, tools, timeout), build, (), None)
        else:
            yield Submission(Job(choice.game, path, tools, timeout), build, cases, choice)


def _named(name: str) -> Choice:
    """Whoever wants a problem judged that we do not have may still have an accepted program."""
    try:
        return Choice(games.find(name), "argument")
    except UserError as error:
        advice = say("For any other problem, compare your program with an accepted one:")
        example = gridviz_command("compare", "PROGRAM", "REFERENCE", "INPUT")
        raise UserError(f"{error}\n{advice}\n  {example}") from None


def _judged() -> list[AnyGame]:
    return [game for entry in games.registered() if (game := games.find(entry.name)).exam]


def _worked_out(command: str, build: Build, timeout: float) -> Choice:
    with progress_bar() as progress:
        found = recognise(build, _judged(), named_by(Path(build.path)), timeout, progress)
    if isinstance(found, Choice):
        output.inform(_reason(found))
        return found
    doubt = say("cannot tell which game {name} is for", name=printable(build.path))
    if asked := _ask(doubt, found or _judged()):
        return asked
    raise UserError("\n".join([doubt, *_ways_out(command, as_argument(build.path), found)]))


def _reason(choice: Choice) -> str:
    title = next(entry.title for entry in games.registered() if entry.name == choice.game.name)
    if choice.source == "name":
        return say("Game: {title}, by the file's name or folder.", title=title)
    return say("Game: {title}, by the program's answers to a few cases of each game.", title=title)


def _ask(doubt: str, candidates: Sequence[AnyGame]) -> Choice | None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()) or capabilities.in_notebook():
        return None
    output.warn(doubt)
    titles = {entry.name: entry.title for entry in games.registered()}
    menu = {str(number): game.name for number, game in enumerate(candidates, 1)}
    for number, name in menu.items():
        output.inform(f"  {number}  {name:<12}{titles[name]}")
    while True:
        print(say("Which one? (Enter for none of these)"), end=" ", file=sys.stderr, flush=True)
        if not (word := sys.stdin.readline().strip()):
            return None
        with suppress(UserError):
            return Choice(games.find(menu.get(word, word)), "asked")


def _ways_out(command: str, path: str, candidates: Sequence[AnyGame]) -> Iterator[str]:
    if candidates:
        yield say("It may be for one of these:")
    else:
        yield say(
            "If it is for one of {games}, say so:", games=", ".join(g.name for g in _judged())
        )
    for name in [game.name for game in candidates] or ["GAME"]:
        yield "  " + gridviz_command(command, name, path)
    yield say("For any other problem, replay it, or compare it with an accepted program:")
    yield "  " + gridviz_command("run", path, "INPUT")
    yield "  " + gridviz_command("compare", path, "REFERENCE", "INPUT")
