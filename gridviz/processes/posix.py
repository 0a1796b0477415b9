"""Starting, limiting and ending a process and its children on Linux and macOS."""

import sys

assert sys.platform != "win32"

import errno
import os
import resource
import signal
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from gridviz.processes.executables import reserved_stack_bytes
from gridviz.processes.gauge import MemoryGauge
from gridviz.processes.program import STACK_MIB

_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
_COUNTING_ERROR = 4 << 20
"""The kernel's count of resident pages is approximate."""
_lending = threading.Lock()


def stack_bytes(executable: str) -> int:
    """The stack that a run gets: the size that it was linked with, or else the system's limit."""
    return reserved_stack_bytes(executable) or _stack_limit()


def _stack_limit() -> int:
    """The bytes of stack that can be asked for at a start. macOS allows about 64 MiB."""
    most = resource.getrlimit(resource.RLIMIT_STACK)[1]
    return STACK_MIB << 20 if most == resource.RLIM_INFINITY else min(most, STACK_MIB << 20)


def _started(command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    """A new process with a deep stack and no core dump. Both are set before it is loaded."""
    if sys.platform == "linux":  # A shell takes as long to start as a small program does to run.
        with suppress(OSError), _lending_limits():  # A script with no `#!` needs the shell.
            return subprocess.Popen(command, **options)
    limits = f"ulimit -S -c 0; ulimit -S -s {_stack_limit() >> 10}"
    return subprocess.Popen(["/bin/sh", "-c", f'{limits}; exec "$@"', "sh", *command], **options)


@contextmanager
def _lending_limits() -> Iterator[None]:
    """Meanwhile this process has the limits of a run, for its child to inherit."""
    wanted = {resource.RLIMIT_CORE: 0, resource.RLIMIT_STACK: _stack_limit()}
    with _lending:
        own = {kind: resource.getrlimit(kind) for kind in wanted}
        try:
            for kind, soft in wanted.items():
                resource.setrlimit(kind, (soft, own[kind][1]))
            yield
        finally:
            for kind, limits in own.items():
                resource.setrlimit(kind, limits)


class ProcessTree:
    """A process, and whatever it starts.

    Its memory is watched rather than capped, because runtimes map far more than they touch. So
    `limited`, which asks for a cap on Windows, changes nothing here.
    """

    def __init__(self, command: Sequence[str], limited: bool, **options: Any) -> None:
        if not os.access(command[0], os.X_OK):  # The shell's refusal would pass for a crash.
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        self.process = _started(command, start_new_session=True, **options)
        self._gauge = MemoryGauge(self.process.pid)

    def wait(self) -> tuple[int, int]:
        _, status, usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        peak = peak_bytes(usage.ru_maxrss)
        # On Linux a child's peak starts out as its parent's, so only a higher one is its own.
        ours = peak_bytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
        inherited = sys.platform == "linux" and peak <= ours + _COUNTING_ERROR
        return self.process.returncode, 0 if inherited else peak

    def memory(self) -> int:
        return self._gauge.resident_bytes()

    def kill(self) -> None:
        kill_group(self.process.pid)


def peak_bytes(maxrss: int) -> int:
    return maxrss * _MAXRSS_UNIT


def kill_group(leader: int) -> None:
    with suppress(OSError):
        os.killpg(leader, signal.SIGKILL)


def describe_status(status: int, memory: int, executable: str) -> str | None:
    """The name of the crash that an exit status stands for, if it stands for one."""
    # A stack that overflows raises the same signal as a stray pointer, but fills memory first.
    if -status in (signal.SIGSEGV, signal.SIGBUS):
        stack = stack_bytes(executable)
        if abs(memory - stack) < stack / 4:
            return "Stack overflow"
    return signal.strsignal(-status) if -signal.NSIG < status < 0 else None
