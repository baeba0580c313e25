"""The model file: an .npz of plain arrays and one JSON header, with no pickle."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from jpsk.errors import ModelError
from jpsk.files import StrPath, atomic_write

FORMAT_VERSION = 2  # which added models of the expanded form; format 1 is read as it is
_HEADER = "header"
Model = TypeVar("Model")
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

    def part(self, name: str) -> "Stored":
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
    """Write a model atomically. The arrays are not compressed, so that they load quickly."""
    arrays: dict[str, Any] = {}
    header = {"format": FORMAT_VERSION, "kind": kind, "model": _take_arrays(contents, "", arrays)}
    arrays[_HEADER] = np.frombuffer(json.dumps(header).encode(), np.uint8)
    with atomic_write(path) as file:
        np.savez(file, **arrays)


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


def load_model(path: StrPath, readers: Mapping[str, Callable[[Stored], Model]]) -> Model:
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
        with file, np.load(file, allow_pickle=False) as archive:
            arrays = dict(archive)
        header = json.loads(arrays.pop(_HEADER).tobytes())
        require(type(header["format"]) is int and header["kind"].isprintable(), _HEADER)
        require(type(header["model"]) is dict, _HEADER)
    except Exception as error:
        raise ModelError(f"{path} is damaged, cut short or not a jpsk model") from error
    return header, arrays
