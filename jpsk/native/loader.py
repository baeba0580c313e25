"""Finding a function's machine code: in the wheel, in the cache, or by compiling it."""

import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from jpsk import cache as store
from jpsk.native import image, processors

_COMPILER = [Path(__file__).with_name(name) for name in ("compiler.py", "wrapper.py")]
_LOCK = threading.RLock()
# Levels to compile for beside this processor's. The wheel's build asks for all.
more_levels: list[str] = []


def kind_of(value: Any) -> Any:
    """What decides the machine code. Whether an array may be written does not."""
    if isinstance(value, np.ndarray):
        flags = value.flags
        return value.dtype, value.ndim, "C" if flags.c_contiguous else "A"
    if isinstance(value, tuple):
        return type(value), *map(kind_of, value)
    kind: Any = type(value)
    return _number_kind(kind)


@cache
def _number_kind(kind: type) -> np.dtype[Any]:
    dtype = np.dtype(int if issubclass(kind, int) and kind is not bool else kind)  # IntEnum too
    if dtype.kind not in "biuf":
        raise TypeError(f"compiled code cannot take a {kind.__name__}")
    return dtype


def _spelled(kind: Any) -> str:
    if isinstance(kind, tuple):
        return f"({','.join(map(_spelled, kind))})"
    if isinstance(kind, np.dtype):
        return f"{kind.descr}{kind.isalignedstruct}" if kind.names else kind.str
    return f"{kind}{getattr(kind, '_fields', '')}"


def entry_of(function: Callable[..., Any], variant: str) -> Path:
    """Where in the cache one variant of a function belongs."""
    details = store.digest(f"{function.__code__.co_firstlineno}{variant}".encode())
    return store.folder_for(function.__module__, *_COMPILER) / f"{function.__name__}-{details}"


@cache
def dispatcher(function: Callable[..., Any], allocates: bool) -> Callable[..., Any]:
    from jpsk.native import compiler

    return compiler.dispatcher(function, allocates)


def _compile(function: Any, kinds: Any, entry: Path, levels: set[str]) -> dict[str, bytes]:
    from jpsk.native import compiler, waiting

    with waiting.waiting(function.__name__):
        images = compiler.images(function, kinds, levels)
    for level, code in images.items():
        store.save_bytes(entry.with_suffix(f".{level}"), code)
    return images


def load(function: Callable[..., Any], kinds: Any) -> Callable[..., Any]:
    """The function for arguments of these kinds, which the caller must keep to."""
    if level := processors.level():
        entry = entry_of(function, _spelled(kinds))
        with _LOCK:
            code = store.load_bytes(entry.with_suffix(f".{level}"))
            if code is None:
                code = _compile(function, kinds, entry, {level, *more_levels})[level]
        if code and (builtin := image.as_builtin(code, function.__name__)):
            return builtin
    return dispatcher(function, allocates=False)
