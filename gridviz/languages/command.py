"""Any other language, run by the user's own command."""

import glob
import shlex
import shutil
from contextlib import suppress
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.languages.gridviz_stand_in import StandIn
from gridviz.languages.language import Language, Toolchain
from gridviz.languages.tools import SLOW, WINDOWS
from gridviz.processes.program import Program, Solution


class CommandLanguage(Language[Program]):
    suffixes = ()
    grammar = "javascript"
    """Most languages write comments and strings as this one does."""
    program_type = Program

    def build(self, solution: Solution, tools: Toolchain, folder: Path) -> Program:
        return _prepare(solution, tools.command or "", folder)


def _prepare(solution: Solution, command: str, folder: Path) -> Program:
    """No shell reads it. The solution, and any file beside it that is named, is given as a copy."""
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
    return Program(solution, tuple(words if named else [*words, path]), SLOW)


def _located(word: str, solution: Solution, stand_in: StandIn) -> str:
    """A word that names a file is made absolute, since the command runs elsewhere."""
    with suppress(OSError, ValueError):
        if word and (file := Path(word).absolute()).exists():
            if not (file.is_file() and file.parent.samefile(solution.path.parent)):
                return str(file)
            stand_in.copy_named(f'"{file.name}"')
            return str(Path(stand_in.path).with_name(file.name))
    return word
