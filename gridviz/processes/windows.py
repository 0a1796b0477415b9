"""Starting, limiting and ending a process and its children on Windows, by a job object."""

import sys

assert sys.platform == "win32"

import ctypes
import subprocess
import weakref
from collections.abc import Sequence
from ctypes import wintypes
from typing import Any

from gridviz.processes.executables import reserved_stack_bytes
from gridviz.processes.gauge import MemoryGauge
from gridviz.processes.program import MEMORY_MIB

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE
_resume = ctypes.WinDLL("ntdll").NtResumeProcess

_USUAL_STACK = 1 << 20
_SUSPENDED = 0x4
_EXTENDED_LIMITS = 9
_JOB_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x200, 0x400, 0x2000
_CRASHES = {
    0xC0000005: "Access violation",
    0xC0000094: "Integer division by zero",
    0xC00000FD: "Stack overflow",
    0xC0000374: "Heap corruption",
}


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
    )


class _Limits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("io", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("job_memory", ctypes.c_size_t),
        ("peaks", ctypes.c_size_t * 2),
    )


def stack_bytes(executable: str) -> int:
    """The stack that a run gets, which was fixed when the program was linked."""
    return reserved_stack_bytes(executable) or _USUAL_STACK


class ProcessTree:
    """A process, and whatever it starts. It is held still until it is in the job."""

    def __init__(self, command: Sequence[str], limited: bool, **options: Any) -> None:
        self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        weakref.finalize(self, _kernel.CloseHandle, self._job)
        flags = _JOB_MEMORY * limited | _NO_CRASH_DIALOG | _KILL_ON_CLOSE
        limits = _Limits(_BasicLimits(flags=flags), job_memory=MEMORY_MIB << 20)
        _kernel.SetInformationJobObject(
            self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        creation = _SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        self.process = subprocess.Popen(command, creationflags=creation, **options)
        handle = wintypes.HANDLE(self.process._handle)  # type: ignore[attr-defined]
        _kernel.AssignProcessToJobObject(self._job, handle)
        _resume(handle)
        self._gauge = MemoryGauge(self.process.pid)

    def wait(self) -> tuple[int, int]:
        return self.process.wait(), self.memory()

    def memory(self) -> int:
        """The job's peak of committed bytes, or what is resident where the job counts none."""
        limits = _Limits()
        _kernel.QueryInformationJobObject(
            self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits), None
        )
        return int(limits.peaks[1]) or self._gauge.resident_bytes()

    def kill(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)
        self.process.kill()


def describe_status(status: int, memory: int, executable: str) -> str | None:
    """The name of the crash that an exit status stands for, if it stands for one."""
    return _CRASHES.get(status)
