"""Starting, limiting and ending a process and its children on Linux and macOS."""

import sys

assert sys.platform != "win32"

import os
import resource
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from gridviz.judge.program import MEMORY_MIB


class Tree:
    """A process, and whatever it starts."""

    def __init__(self, command: Sequence[str], limited: bool, **options: Any) -> None:
        self.process = subprocess.Popen(command, start_new_session=True, **options)
        if sys.platform == "linux" and limited:
            with suppress(OSError, ValueError):  # It has ended already, or has a lower limit.
                resource.prlimit(self.process.pid, resource.RLIMIT_CORE, (0, 0))
                # Unlike address space, this leaves out what a runtime only reserves.
                resource.prlimit(self.process.pid, resource.RLIMIT_DATA, (MEMORY_MIB << 20,) * 2)

    def wait(self) -> tuple[int, int]:
        _, status, usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        return self.process.returncode, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)

    def kill(self) -> None:
        kill_group(self.process.pid)


def kill_group(leader: int) -> None:
    with suppress(OSError):
        os.killpg(leader, signal.SIGKILL)


def describe_status(status: int) -> str | None:
    return signal.strsignal(-status) if -signal.NSIG < status < 0 else None
