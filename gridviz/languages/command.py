"""Any other language, run by the user's own command. No shell reads that."""

import glob
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.languages.compiled.capacity import largest_side
from gridviz.languages.gridviz_stand_in import StandIn
from gridviz.languages.language import Idioms, Language, Toolchain
from gridviz.languages.tools import SLOW, WINDOWS
from gridviz.processes.crashes import CrashWords
from gridviz.processes.program import Program, Solution

_STATE_PRINTS = {
    ".ts": 'console.error("@", JSON.stringify(state));',
    ".kt .kts": 'System.err.println("@ $state")',
    ".go": 'fmt.Fprintln(os.Stderr, "@", state)',
    ".rs": 'eprintln!("@ {:?}", state);',
    ".rb": 'warn "@ #{state}"',
    ".swift": r'FileHandle.standardError.write(Data("@ \(state)\n".utf8))',
    ".cs": 'Console.Error.WriteLine("@ " + string.Join(" ", state));',
}


class CommandLanguage(Language[Program]):
    """The command may run any language, so it has the words of all that are known."""

    suffixes = ()
    grammar = "javascript"
    """Most languages write comments and strings as this one does."""
    program_type = Program

    def __init__(self, known: Sequence[Language[Any]]) -> None:
        self.idioms = Idioms(*_any_of([each.idioms for each in known]))
        crashes = [each.program_type.crash_words for each in known]
        self._crash_words = CrashWords(*_any_of([*crashes, CrashWords(error="panic")]))

    def build(self, solution: Solution, tools: Toolchain, folder: Path) -> Program:
        command = _command(solution, tools.command or "", folder)
        return Program(solution, command, SLOW, crash_words=self._crash_words)

    def largest_side(self, solution: Solution) -> int | None:
        return largest_side(self.parse(solution).bare)

    def state_print(self, solution: Solution) -> str:
        suffix = solution.suffix.lower()
        return next((code for each, code in _STATE_PRINTS.items() if suffix in each.split()), "")


def _any_of(tables: Sequence[Sequence[str]]) -> Iterator[str]:
    """For each column of patterns, one that matches where any of them does."""
    return map("|".join, zip(*tables, strict=True))


def _command(solution: Solution, command: str, folder: Path) -> tuple[str, ...]:
    """The words to run. The solution, and any file beside it that is named, is given as a copy."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if WINDOWS else command)
    except ValueError as error:
        raise UserError(say("--command cannot be read: {reason}", reason=error)) from None
    stand_in = StandIn(str(folder), str(solution.path))
    path, stem = stand_in.path, solution.path.stem
    stand_in.fetch(path)
    # A runtime may look for its settings beside the program, as .NET does.
    namesakes = (each.name for each in solution.path.parent.glob(f"{glob.escape(stem)}.*"))
    stand_in.copy_named("\n".join([solution.source, *(f'"{name}"' for name in namesakes)]))
    stand_in.link_packages()
    words = [word.replace("{}", path) for word in words]
    executable = shutil.which(words[0]) if words else None
    if executable is None:
        name = printable("".join(words[:1]))
        raise UserError(say('--command: there is no program called "{name}"', name=name))
    words = [_located(word, solution, stand_in) for word in (executable, *words[1:])]
    named = any(path in word for word in words)
    return tuple(words if named else [*words, path])


def _located(word: str, solution: Solution, stand_in: StandIn) -> str:
    """A word that names a file is made absolute, since the command runs elsewhere."""
    with suppress(OSError, ValueError):
        if word and (file := Path(word).absolute()).exists():
            if not (file.is_file() and file.parent.samefile(solution.path.parent)):
                return str(file)
            stand_in.copy_named(f'"{file.name}"')
            return str(Path(stand_in.path).with_name(file.name))
    return word
