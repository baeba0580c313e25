"""Where compiled code and the lexicon are kept: in the wheel, and in the user's cache.

The cache can never stop a run. What is damaged is built again, and a failed write is passed over.
"""

import hashlib
import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

from jpsk.files import StrPath, atomic_write

SHIPPED = Path(__file__).with_name("prebuilt")  # only a wheel has it
_DIGEST_SIZE = 16
_FOLDER = re.compile(r"(?:(.+)-)?[0-9a-f]{16}")  # 0.1.0 left out the module
_VERSIONS_KEPT, _SECONDS_KEPT = 3, 30 * 24 * 3600
_STARTED = time.time()
unsaved: list[Path] = []  # the entries that this process failed to keep
# Compiled code sees only a module's globals, so indented imports do not count. Parsing the
# sources properly would add a tenth of a second to every start.
_IMPORT = re.compile(r"\n(?:from (\S+) )?import (\([^)]*\)|.*)")
_NAME = re.compile(r"[\w.]+")


def cache_root() -> Path:
    """`JPSK_CACHE_DIR`, or the user's cache folder."""
    if given := os.environ.get("JPSK_CACHE_DIR"):
        return Path(given)
    import platformdirs  # which a run from the wheel's own code never needs

    return Path(platformdirs.user_cache_dir("jpsk", False))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@cache
def folder_for(module: str, *data: Path) -> Path:
    """The folder, in the wheel or the cache, for what is built from a module and some files.

    It is named after all that the module imports, so nothing stale is ever found.
    """
    contents = b"".join(map(_contents, (*_sources(module), *data)))
    return Path(f"{module}-{digest(contents)}")


def load[Built](entry: Path, read: Callable[[Path], Built]) -> Built | None:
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
        if not path.parent.is_dir():
            path.parent.mkdir(parents=True, exist_ok=True)
            prune()
        write(path)
        return
    unsaved.append(entry)


def prune() -> None:
    """Keep each module's last few versions, for environments that share the cache, for a month."""
    import shutil

    with suppress(OSError):
        versions: dict[str, int] = {}
        folders = [(folder.stat().st_mtime, folder) for folder in _built().iterdir()]
        for used, folder in sorted(folders, reverse=True):
            if match := _FOLDER.fullmatch(folder.name):
                versions[match[1]] = versions.get(match[1], 0) + 1
                if versions[match[1]] > _VERSIONS_KEPT or time.time() - used > _SECONDS_KEPT:
                    shutil.rmtree(folder, ignore_errors=True)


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


def is_writable() -> bool:
    with suppress(OSError):
        _built().mkdir(parents=True, exist_ok=True)
    return _built().is_dir() and os.access(_built(), os.W_OK)


def _built() -> Path:
    return cache_root() / "built"


def _sources(module: str) -> list[str]:
    """The files of a loaded module, and of all that it imports from jpsk or its own package."""
    packages, found, waiting = ("jpsk", module.partition(".")[0]), {}, [module]
    while waiting:
        name = waiting.pop()
        if name not in found and (file := getattr(sys.modules.get(name), "__file__", None)):
            found[name] = file
            waiting += _imports(name, file, packages)
    return [found[name] for name in sorted(found)]


@cache
def _contents(file: StrPath) -> bytes:
    """A file edited while this process runs may not be what it imported, so it matches nothing."""
    with open(file, "rb", buffering=0) as source:  # noqa: PTH123 - pathlib takes twice as long
        data, changed = source.read(), os.fstat(source.fileno()).st_mtime
    return data + os.urandom(8).hex().encode() if _STARTED < changed <= time.time() else data


@cache
def _imports(module: str, file: str, packages: tuple[str, ...]) -> list[str]:
    """Names in these packages that may be modules: `from a import b` gives both a and a.b."""
    names = []
    for origin, imported in _IMPORT.findall("\n" + _contents(file).decode()):
        members = _NAME.findall(imported)
        if origin:
            origin = resolve_name(origin, sys.modules[module].__package__)
            members = [origin, *(f"{origin}.{member}" for member in members)]
        names += members
    return [name for name in names if name.partition(".")[0] in packages]
