"""Where compiled code and the compiled lexicon are kept between runs."""

import hashlib
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import TypeVar

import platformdirs

from jpsk.files import atomic_write

SHIPPED = Path(__file__).with_name("prebuilt")  # only a wheel has it
Built = TypeVar("Built")
_DIGEST_SIZE = 16
# Compiled code sees only a module's globals, so indented imports do not count. Parsing the
# sources properly would add a tenth of a second to every start.
_IMPORT = re.compile(r"^(?:from (\S+) )?import (\([^)]*\)|.*)", re.MULTILINE)


def cache_root() -> Path:
    """`JPSK_CACHE_DIR`, or the user's cache folder."""
    return Path(os.environ.get("JPSK_CACHE_DIR") or platformdirs.user_cache_dir("jpsk", False))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@cache
def folder_for(module: str, *data: Path) -> Path:
    """The folder, in the wheel or the cache, for what is built from a module and some files.

    It is named after all that the module imports, so nothing stale is ever found.
    """
    return Path(f"{module}-{digest(b''.join(map(_contents, (*sources_of(module), *data))))}")


def load(entry: Path, read: Callable[[Path], Built]) -> Built | None:
    """The first copy that `read` accepts; None if it has yet to be built, or built again."""
    with suppress(OSError, ValueError):
        return read(SHIPPED / entry)
    with suppress(OSError, ValueError):
        path = _built() / entry
        found = read(path)
        with suppress(OSError):
            os.utime(path.parent)  # which keeps it from `prune`
        return found
    return None


def save(entry: Path, write: Callable[[Path], object]) -> None:
    """Keep what was built. A failure only costs the next run some time."""
    with suppress(OSError):
        path = _built() / entry
        path.parent.mkdir(parents=True, exist_ok=True)
        write(path)


def load_bytes(entry: Path) -> bytes | None:
    def read(path: Path) -> bytes:
        data = path.read_bytes()
        if data[:_DIGEST_SIZE] != digest(data[_DIGEST_SIZE:]).encode():
            raise ValueError(f"{path} is damaged")
        return data[_DIGEST_SIZE:]

    return load(entry, read)


def save_bytes(entry: Path, data: bytes) -> None:
    def write(path: Path) -> None:
        with atomic_write(path) as file:
            file.write(digest(data).encode() + data)

    save(entry, write)


@cache
def announce_wait() -> None:
    """Tell the user, once, why nothing seems to happen."""
    try:
        _built().mkdir(parents=True, exist_ok=True)
        is_kept = os.access(_built(), os.W_OK)
    except OSError:
        is_kept = False
    later = "once" if is_kept else "every run, as JPSK_CACHE_DIR is not writable"
    print(f"jpsk: compiling for this machine ({later})...", file=sys.stderr, flush=True)


def _built() -> Path:
    return cache_root() / "built"


def sources_of(module: str) -> list[Path]:
    """The files of a loaded module, and of all that it imports from jpsk or its own package."""
    packages, found, waiting = {"jpsk", module.partition(".")[0]}, {}, [module]
    while waiting:
        name = waiting.pop()
        if name not in found and name.partition(".")[0] in packages and (file := _file_of(name)):
            found[name] = file
            waiting += _imports(name, file)
    return sorted(found.values())


def _file_of(module: str) -> Path | None:
    file = getattr(sys.modules.get(module), "__file__", None)
    return Path(file) if file else None


@cache
def _contents(path: Path) -> bytes:
    """The file as it was first seen, which is the version that this process runs."""
    return path.read_bytes()


@cache
def _imports(module: str, file: Path) -> list[str]:
    """Names that may be modules: `from a import b` gives both a and a.b."""
    names = []
    for origin, imported in _IMPORT.findall(_contents(file).decode()):
        members = re.findall(r"[\w.]+", imported)
        if origin:
            origin = resolve_name(origin, sys.modules[module].__package__)
            members = [origin, *(f"{origin}.{member}" for member in members)]
        names += members
    return names
