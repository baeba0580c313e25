"""Files of tensors and plain values. Loading one runs no code from it."""

import pickle
from pathlib import Path
from typing import Any

import torch

from jpsk.errors import ModelError
from jpsk.files import atomic_write

MODEL, CHECKPOINT = "model.pt", "checkpoint.pt"
_FORMAT = "jpsk teacher 1"


def save(path: Path, contents: dict[str, Any]) -> None:
    with atomic_write(path) as file:
        torch.save({"format": _FORMAT, **contents}, file)


def load(path: Path) -> dict[str, Any]:
    try:
        contents = torch.load(path, weights_only=True, mmap=True)
    except (RuntimeError, EOFError, pickle.UnpicklingError) as error:
        raise ModelError(f"{path}: damaged, or not a teacher's file") from error
    if not isinstance(contents, dict) or contents.get("format") != _FORMAT:
        raise ModelError(f"{path}: not a file of this version of the teacher")
    return contents
