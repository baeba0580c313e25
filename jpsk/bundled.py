"""Opening model files once for each process."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from jpsk.errors import ModelError
from jpsk.files import StrPath

FOLDER = Path(__file__).with_name("models")
Model = TypeVar("Model")


def open_model(load: Callable[[Path], Model], path: StrPath) -> Model:
    """Load a model, or share the one loaded from the same file if that has not changed."""
    path = Path(path)
    try:
        status = path.stat()
    except OSError as error:
        raise ModelError(f"cannot open the model {path}: {error.strerror}") from error
    identity = path.resolve(), status.st_ino, status.st_size, status.st_mtime_ns
    return cast(Model, _load(load, path, identity))


@lru_cache(maxsize=8)
def _load(load: Callable[[Path], Any], path: Path, identity: object) -> Any:
    return load(path)
