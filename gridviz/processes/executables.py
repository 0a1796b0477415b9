"""What an executable's header says about the memory that it needs."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_HEADER_BYTES = 1 << 16
_ELF_64, _MACH_O_64, _PE = b"\x7fELF\x02\x01", b"\xcf\xfa\xed\xfe", b"MZ"
_ELF_LOAD, _MACH_O_SEGMENT, _MACH_O_MAIN = 1, 0x19, 0x80000028
_PE_32 = 0x10B


def image_bytes(path: str) -> int:
    """An executable's size once loaded, global arrays included. 0 for an unknown format."""
    header = _header(path)
    with suppress(struct.error):
        if header.startswith(_ELF_64):
            return sum(_elf_segments(header))
        if header.startswith(_MACH_O_64):
            return sum(_mach_o_segments(header))
        if header.startswith(_PE):
            return _field("I", header, _pe_optional_header(header) + 56)  # SizeOfImage
    return 0


def reserved_stack_bytes(path: str) -> int:
    """The stack that a program for Windows or macOS was linked with. 0 where none was set."""
    header = _header(path)
    with suppress(struct.error):
        if header.startswith(_PE):
            options = _pe_optional_header(header)
            width = "I" if _field("H", header, options) == _PE_32 else "Q"
            return _field(width, header, options + 72)  # SizeOfStackReserve
        if header.startswith(_MACH_O_64):
            for command in _mach_o_commands(header, _MACH_O_MAIN):
                return _field("Q", header, command + 16)  # stacksize
    return 0


def _header(path: str) -> bytes:
    with suppress(OSError), Path(path).open("rb") as file:
        return file.read(_HEADER_BYTES)
    return b""


def _field(kind: str, header: bytes, offset: int) -> int:
    return int(struct.unpack_from("<" + kind, header, offset)[0])


def _elf_segments(header: bytes) -> Iterator[int]:
    """The `p_memsz` of each program header, found by `e_phoff`, `e_phentsize` and `e_phnum`."""
    first, size, count = _field("Q", header, 32), _field("H", header, 54), _field("H", header, 56)
    for entry in (first + index * size for index in range(count)):
        if _field("I", header, entry) == _ELF_LOAD:
            yield _field("Q", header, entry + 40)


def _mach_o_segments(header: bytes) -> Iterator[int]:
    """The `vmsize` of each segment."""
    for command in _mach_o_commands(header, _MACH_O_SEGMENT):
        # The 4 GiB at address zero are a segment too, but one with no access rights.
        if _field("I", header, command + 60):
            yield _field("Q", header, command + 32)


def _mach_o_commands(header: bytes, kind: int) -> Iterator[int]:
    """The offset of each load command of a kind."""
    command = 32
    for _ in range(_field("I", header, 16)):
        if _field("I", header, command) == kind:
            yield command
        command += _field("I", header, command + 4)


def _pe_optional_header(header: bytes) -> int:
    return _field("I", header, 60) + 24
