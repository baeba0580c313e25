"""Arrays that are slow to build: the wheel holds them, and failing that the cache."""

from collections.abc import Callable
from pathlib import Path

from jpsk import cache
from jpsk.jit import Array
from jpsk.kernel.storage import Stored, load_model, save_model

_KIND = "arrays"


def built_arrays(build: Callable[[], dict[str, Array]], *data: Path) -> dict[str, Array]:
    """What `build` returns. It runs again when its module, its imports or a data file changes."""
    entry = cache.folder_for(build.__module__, *data) / f"{build.__name__}.npz"
    arrays = cache.load(entry, lambda path: load_model(path, {_KIND: Stored.arrays}))
    if arrays is None:
        from jpsk.native.waiting import announce

        announce()
        arrays = build()
        cache.save(entry, lambda path: save_model(path, _KIND, arrays))
    return arrays
