"""What an interrupted run leaves behind, filed under the data and settings that produced it."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from jpsk.errors import ModelError
from jpsk.files import atomic_write
from jpsk.kernel.scoring.support import SupportVectors


class Checkpoints:
    def __init__(self, folder: Path, *inputs: Any) -> None:
        """`inputs` are arrays, or values with a stable repr."""
        digest = hashlib.sha256()
        for part in inputs:
            digest.update(part.tobytes() if isinstance(part, np.ndarray) else repr(part).encode())
        self.folder = folder / digest.hexdigest()[:16]
        self.folder.mkdir(parents=True, exist_ok=True)

    def within(self, *inputs: Any) -> Checkpoints:
        """For results that depend on more inputs than these do."""
        return Checkpoints(self.folder, *inputs)

    def machine(self, train: Callable[[], SupportVectors]) -> SupportVectors:
        path = self.folder / "svm.npz"
        with suppress(ModelError):
            return SupportVectors.load(path)
        svm = train()
        svm.save(path)
        return svm

    def record(self, name: str, measure: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        path = self.folder / f"{name}.json"
        with suppress(FileNotFoundError, ValueError):
            return dict(json.loads(path.read_bytes()))
        record = measure()
        with atomic_write(path) as file:
            file.write(json.dumps(record).encode())
        return record
