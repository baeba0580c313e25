"""Where compiled code and the compiled lexicon are kept between runs."""

import hashlib
import os
from functools import cache
from pathlib import Path

import platformdirs


def cache_root() -> Path:
    """`JPSK_CACHE_DIR`, or the user's cache folder."""
    return Path(os.environ.get("JPSK_CACHE_DIR") or platformdirs.user_cache_dir("jpsk", False))


@cache
def build_folder(*packages: str) -> Path | None:
    """A folder for what is built from the named subpackages; None if it cannot be written.

    It is named after their sources, because numba notices a change to a function's own file
    but not to the functions that it calls.
    """
    root = Path(__file__).parent
    digest = hashlib.sha256(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    digest.update((root / "jit.py").read_bytes())
    for package in packages:
        for source in sorted((root / package).glob("*.*")):
            digest.update(source.read_bytes())
    folder = cache_root() / "built" / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe = folder / os.urandom(6).hex()  # tempfile retries without end on Windows
        probe.touch()
        probe.unlink()
    except OSError:
        return None
    return folder
