"""Where compiled code and the compiled lexicon are kept between runs."""

import hashlib
import os
import re
import sys
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import platformdirs

# Compiled code sees only a module's globals, so indented imports do not count. Parsing the
# sources properly would add a tenth of a second to every start.
_IMPORT = re.compile(r"^(?:from (\S+) )?import (\([^)]*\)|.*)", re.MULTILINE)


def cache_root() -> Path:
    """`JPSK_CACHE_DIR`, or the user's cache folder."""
    return Path(os.environ.get("JPSK_CACHE_DIR") or platformdirs.user_cache_dir("jpsk", False))


@cache
def build_folder(module: str, *data: Path) -> Path | None:
    """A folder for what is built from a module and some data files; None if it cannot be written.

    It is named after all that the module imports, because numba notices a change to a function's
    own file, but not to the functions and constants that it takes from others.
    """
    digest = hashlib.sha256(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    for path in (*sources_of(module), *data):
        digest.update(_contents(path))
    folder = cache_root() / "built" / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe = folder / os.urandom(6).hex()  # tempfile retries without end on Windows
        probe.touch()
        probe.unlink()
    except OSError:
        return None
    return folder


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
