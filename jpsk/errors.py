"""The errors that a user can mend. The command prints each as one line."""

from importlib import import_module
from types import ModuleType


class JpskError(Exception):
    """A fault in the user's input or set-up, with a message that names the cause."""


class InputError(JpskError, ValueError):
    """Text, a corpus, a word list or an argument that cannot be used."""


class ModelError(JpskError, ValueError):
    """A model file that is missing, damaged, of another kind or too new."""


class MissingExtraError(JpskError, ImportError):
    """An optional dependency that is not installed."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f'this needs {error.name}; in a clone of jpsk, run: pip install ".[{extra}]"'
        ) from error
