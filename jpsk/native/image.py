"""An image: one function's machine code, laid out so that it only has to be copied into memory.

llvmlite could load LLVM's object files itself, but importing it takes more time and memory than
all the rest of `jpsk segment`.
"""

import ctypes
import marshal
import mmap
import struct
from collections.abc import Callable
from typing import Any, NamedTuple

ENTRY = "jpsk_entry"
_ADDRESS, _DISTANCE = struct.Struct("<Q"), struct.Struct("<i")
_JUMP = b"\xff\x25\0\0\0\0"  # to the address that follows it

# From the System V ABI and its x86-64 supplement.
_SECTION, _SYMBOL, _RELOCATION = map(struct.Struct, ("<IIQQQQIIQQ", "<IBBHQQ", "<QIIq"))
_PROGRAM, _SYMBOLS, _RELOCATIONS, _ALLOCATED = 1, 2, 4, 2
_ABSOLUTE, _RELATIVE, _CALL, _THROUGH_TABLE = 1, 2, 4, (9, 41, 42)
_FASTCALL = 0x80


class _Section(NamedTuple):
    name: int
    kind: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    target: int
    alignment: int
    entry_size: int


class _Method(ctypes.Structure):  # PyMethodDef
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("code", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


_process = ctypes.PyDLL(None) if hasattr(mmap, "PROT_EXEC") else ctypes.pythonapi


def link(elf: bytes) -> bytes:
    """The image of a position-independent object file; empty if it needs more than Python has."""
    table, count = struct.unpack_from("<Q12xH", elf, 0x28)
    sections = [
        _Section(*row) for row in _SECTION.iter_unpack(elf[table:][: count * _SECTION.size])
    ]
    contents = [elf[section.offset : section.offset + section.size] for section in sections]
    code, starts = bytearray(), {}
    for number, section in enumerate(sections):
        if section.kind == _PROGRAM and section.flags & _ALLOCATED:
            code += bytes(-len(code) % section.alignment)
            starts[number] = len(code)
            code += contents[number]

    # A hole is a place, and what belongs there: a symbol's address, or the image's, plus a number.
    places, holes, entry = [], [], 0
    symbols = next(number for number, section in enumerate(sections) if section.kind == _SYMBOLS)
    for name_at, _, _, home, value, _ in _SYMBOL.iter_unpack(contents[symbols]):
        name = contents[sections[symbols].link][name_at:].partition(b"\0")[0].decode()
        places.append(starts[home] + value if home in starts else None)
        if name == ENTRY:
            entry = starts[home] + value
        elif name and not home:
            if not hasattr(_process, name):
                return b""
            places[-1] = len(code)
            holes.append((len(code) + len(_JUMP), name, 0))
            code += _JUMP + bytes(_ADDRESS.size)

    imported = {at - len(_JUMP) for at, _, _ in holes}
    for section, rows in zip(sections, contents, strict=True):
        if section.kind == _RELOCATIONS and section.target in starts:
            for offset, how, symbol, addend in _RELOCATION.iter_unpack(rows):
                at, place = starts[section.target] + offset, places[symbol]
                if place is None:
                    return b""
                if place in imported and how in _THROUGH_TABLE:
                    _DISTANCE.pack_into(code, at, place + len(_JUMP) + addend - at)
                elif how == _CALL or (how == _RELATIVE and place not in imported):
                    _DISTANCE.pack_into(code, at, place + addend - at)
                elif how == _ABSOLUTE and place not in imported:
                    holes.append((at, "", place + addend))
                else:
                    return b""
    return marshal.dumps((bytes(code), entry, holes), 2)


def as_builtin(image: bytes, name: str) -> Callable[..., Any] | None:
    """The image as a function; None if the system forbids that."""
    code, entry, holes = marshal.loads(image)
    memory = mmap.mmap(-1, len(code), mmap.MAP_PRIVATE)
    memory.write(code)
    start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    for at, symbol, addend in holes:
        base = ctypes.c_void_p.from_buffer(_process[symbol]).value if symbol else start
        _ADDRESS.pack_into(memory, at, base + addend)
    if _process.mprotect(ctypes.c_void_p(start), len(code), mmap.PROT_READ | mmap.PROT_EXEC):
        return None
    method = _Method(name.encode(), start + entry, _FASTCALL, None)
    # Never freed, since a daemon thread may still be running it as Python exits.
    _process.Py_IncRef(ctypes.py_object((memory, method)))
    new = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)(
        ("PyCFunction_NewEx", _process)
    )
    return new(ctypes.addressof(method), None, None)
