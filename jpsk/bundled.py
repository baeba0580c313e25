"""Opening model files once for each process, and sharing a model between threads."""

import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from jpsk.errors import ModelError
from jpsk.files import StrPath

FOLDER = Path(__file__).with_name("models")
Model = TypeVar("Model")


class PerThread(threading.local):
    """A model's compiled form, which holds scratch space, so each thread makes its own."""

    value: Any = None

    def get(self, make: Callable[[], Model]) -> Model:
        if self.value is None:
            self.value = make()
        return cast(Model, self.value)

    def __reduce__(self) -> tuple[Any, ...]:
        return PerThread, ()


def open_model(
    kind: type[Model], given: StrPath | Model | None, bundled: str
) -> tuple[Model, Path | Model | None]:
    """The model, shared if its file is unchanged, and what another process needs to open it."""
    if isinstance(given, kind):
        return given, given
    path = FOLDER / bundled if given is None else Path(cast(StrPath, given))
    try:
        status = path.stat()
    except OSError as error:
        raise ModelError(f"cannot open the model {path}: {error.strerror}") from error
    identity = path.resolve(), status.st_ino, status.st_size, status.st_mtime_ns
    return _load(cast(Any, kind), path, identity), None if given is None else identity[0]


@lru_cache(maxsize=8)
def _load(kind: Any, path: Path, identity: object) -> Any:
    return kind.load(path)
