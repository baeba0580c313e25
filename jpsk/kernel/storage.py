"""The model file: an .npz of plain arrays and one JSON header, with no pickle."""

import json
import math
import mmap
import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import DTypeLike, NDArray

from jpsk.errors import ModelError
from jpsk.files import StrPath, atomic_write

FORMAT_VERSION = 2  # which added models of the expanded form; format 1 is read as it is
ALIGNMENT = 64  # bytes; a cache line, and what .npy pads its own header to
_HEADER = "header"
_PACKAGE = Path(__file__).parents[1]
# A zip member's own header ends with the lengths of its name and extra fields, which follow.
_MEMBER = struct.Struct("<26xHH")
_ZIP64_FIELD, _PADDING_FIELD = 20, struct.Struct("<HH")
_PADDING_ID = 0xD935  # as Android's zipalign writes
# Nested dictionaries whose leaves are arrays, or values that JSON can hold.
Contents = Mapping[str, Any]


class _DamagedError(Exception):
    pass


def require(holds: object, what: str) -> None:
    """Check one thing about a model being read. Compiled code trusts every index in it."""
    if not holds:
        raise _DamagedError(f"a fault in {what}")


class Stored:
    """One level of a model file's contents, read with their types checked."""

    def __init__(self, values: Contents, arrays: Contents, prefix: str = "") -> None:
        self._values, self._arrays, self._prefix = values, arrays, prefix

    def __contains__(self, name: str) -> bool:
        return name in self._values or self._prefix + name in self._arrays

    def part(self, name: str) -> Stored:
        return Stored(self.value(name, dict), self._arrays, f"{self._prefix}{name}.")

    def value(self, name: str, kind: type) -> Any:
        require(type(self._values.get(name)) is kind, self._prefix + name)
        return self._values[name]

    def strings(self, name: str) -> list[str]:
        strings: list[str] = self.value(name, list)
        require(all(isinstance(string, str) for string in strings), self._prefix + name)
        return strings

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Every array in the file, whatever its type."""
        return dict(self._arrays)

    def array(self, name: str, dtype: DTypeLike, ndim: int = 1) -> NDArray[Any]:
        name = self._prefix + name
        require(name in self._arrays, name)
        array = self._arrays[name]
        require(isinstance(array, np.ndarray) and (array.dtype, array.ndim) == (dtype, ndim), name)
        require(array.dtype.kind != "f" or np.isfinite(array).all(), name)
        return np.require(array, requirements=["C", "W", "A"])


def save_model(path: StrPath, kind: str, contents: Contents) -> None:
    """Write a model atomically. The arrays are uncompressed and aligned, so they can be mapped."""
    arrays: dict[str, Any] = {}
    header = {"format": FORMAT_VERSION, "kind": kind, "model": _take_arrays(contents, "", arrays)}
    arrays[_HEADER] = np.frombuffer(json.dumps(header).encode(), np.uint8)
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            member = zipfile.ZipInfo(f"{name}.npy")
            used = _MEMBER.size + len(member.filename.encode()) + _ZIP64_FIELD + _PADDING_FIELD.size
            padding = -(file.tell() + used) % ALIGNMENT
            member.extra = _PADDING_FIELD.pack(_PADDING_ID, padding) + bytes(padding)
            with archive.open(member, "w", force_zip64=True) as stream:
                npy.write_array(stream, array, allow_pickle=False)


def _take_arrays(contents: Contents, prefix: str, arrays: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for name, value in contents.items():
        if isinstance(value, np.ndarray):
            arrays[prefix + name] = value
        elif isinstance(value, Mapping):
            values[name] = _take_arrays(value, f"{prefix}{name}.", arrays)
        else:
            values[name] = value
    return values


def contents_of(path: StrPath) -> Contents:
    """What a model file holds, to be saved as one part of another."""
    header, arrays = _open(path)
    return {**header["model"], **arrays}


def load_model[Model](path: StrPath, readers: Mapping[str, Callable[[Stored], Model]]) -> Model:
    """Open a model of one of the kinds in `readers`, or raise a ModelError that says why not."""
    header, arrays = _open(path)
    if header["format"] > FORMAT_VERSION:
        raise ModelError(
            f"{path} has model format {header['format']}, and this jpsk reads up to "
            f"{FORMAT_VERSION}; upgrade jpsk"
        )
    if header["kind"] not in readers:
        raise ModelError(f"{path} is a {header['kind']} model, not a {' or '.join(readers)} model")
    try:
        return readers[header["kind"]](Stored(header["model"], arrays))
    except (_DamagedError, ValueError) as error:
        raise ModelError(f"{path} is a damaged model: {error}") from error


def _open(path: StrPath) -> tuple[dict[str, Any], dict[str, Any]]:
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise ModelError(f"cannot open the model {path}: {error.strerror}") from error
    # zipfile, zlib, numpy and json between them raise a dozen kinds of error on damaged bytes.
    try:
        with file, zipfile.ZipFile(file) as archive:
            mapping = _mapping(Path(path), file)
            arrays = {
                member.filename.removesuffix(".npy"): _array(archive, member, mapping)
                for member in archive.infolist()
            }
        header = json.loads(arrays.pop(_HEADER).tobytes())
        require(type(header["format"]) is int and header["kind"].isprintable(), _HEADER)
        require(type(header["model"]) is dict, _HEADER)
    except Exception as error:
        raise ModelError(f"{path} is damaged, cut short or not a jpsk model") from error
    return header, arrays


def _mapping(path: Path, file: BinaryIO) -> mmap.mmap | None:
    """The file in memory, if it is to be mapped rather than read.

    Mapping spares a copy and lets processes share one, but gets no huge pages. It is only for the
    package's own files: a user's may be overwritten in place, after they have been checked.
    """
    if os.name == "posix" and path.is_relative_to(_PACKAGE):
        with suppress(OSError):
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    return None


def _array(archive: zipfile.ZipFile, member: zipfile.ZipInfo, mapping: mmap.mmap | None) -> Any:
    with archive.open(member) as stream:
        if mapping and member.compress_type == zipfile.ZIP_STORED:
            lengths = _MEMBER.unpack_from(mapping, member.header_offset)
            start = member.header_offset + _MEMBER.size + sum(lengths)
            if start % ALIGNMENT == 0 and npy.read_magic(stream) == (1, 0):
                data = memoryview(mapping)[start : start + member.file_size]
                require(zlib.crc32(data) == member.CRC, member.filename)
                shape, is_fortran, dtype = npy.read_array_header_1_0(stream)
                array = np.frombuffer(data, dtype, math.prod(shape), stream.tell())
                return array.reshape(shape, order="F" if is_fortran else "C")
            stream.seek(0)
        return npy.read_array(stream, allow_pickle=False)
