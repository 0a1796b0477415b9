"""`--install-completion`. In PowerShell, Typer's own would change the execution policy."""

import codecs
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

import typer
from typer import completion

from gridviz.cli import output
from gridviz.core.errors import UserError
from gridviz.core.installation import gridviz_command
from gridviz.core.language import printable, say

_POWERSHELLS = ("powershell", "pwsh")
_POLICIES_WITHOUT_PROFILES = ("Restricted", "AllSigned")
_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def install(context: Any, parameter: Any, value: bool | str) -> None:
    """In place of the option's own callback, which still serves the other shells."""
    if gridviz_command() != "gridviz":
        output.warn(
            say(
                "completion works once `gridviz` is on the PATH, and this one is not. "
                "Add {folder} to the PATH, or install gridviz with uv or pipx",
                folder=printable(sysconfig.get_path("scripts")),
            )
        )
    shell = value if isinstance(value, str) else completion._get_shell_name()  # type: ignore[attr-defined]
    if shell not in _POWERSHELLS:
        completion.install_callback(context, parameter, value)
        return
    script = completion.get_completion_script(  # type: ignore[attr-defined]
        prog_name="gridviz", complete_var="_GRIDVIZ_COMPLETE", shell=shell
    )
    with output.reporting_errors():
        _install_in_profile(shell, script)
    raise typer.Exit


def _install_in_profile(shell: str, script: str) -> None:
    profile = _ask(shell, "$profile")
    if not profile:
        raise UserError(say("{shell} did not say where its profile is", shell=shell))
    _append(Path(profile), script)
    print(say("Completion is in {name}, and works in new terminals.", name=printable(profile)))
    if (policy := _ask(shell, "Get-ExecutionPolicy")) in _POLICIES_WITHOUT_PROFILES:
        output.warn(
            say(
                "PowerShell will not load it while its execution policy is {policy}. "
                "To allow your own scripts: {command}",
                policy=policy,
                command="Set-ExecutionPolicy RemoteSigned -Scope CurrentUser",
            )
        )


def _ask(shell: str, expression: str) -> str:
    """As UTF-8 bytes, since a console's code page may lack the letters of a user's name."""
    command = (
        f"$b = [Text.Encoding]::UTF8.GetBytes([string]({expression})); "
        "[Console]::OpenStandardOutput().Write($b, 0, $b.Length)"
    )
    result = subprocess.run([shell, "-NoProfile", "-Command", command], capture_output=True)
    return result.stdout.decode(errors="replace").strip() if result.returncode == 0 else ""


def _append(profile: Path, script: str) -> None:
    """Once, and in the profile's own encoding: Windows PowerShell writes UTF-16."""
    before = profile.read_bytes() if profile.exists() else b""
    encoding = _ENCODINGS.get(before[:2], "ascii")
    if script.splitlines()[-1].encode(encoding) not in before:
        profile.parent.mkdir(parents=True, exist_ok=True)
        with profile.open("ab") as file:
            file.write(f"\n{script}\n".encode(encoding))
