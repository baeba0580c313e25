"""The project's numba decorators: `jit` for what Python calls, `inner` for what numba calls."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable
from numpy.typing import NDArray

from jpsk.cache import build_folder

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# The subpackages whose compiled code or constants each subpackage may use.
_USES = {
    "kernel": (),
    "text": (),
    "trees": (),
    "formats": ("text", "trees"),
    "lexicon": ("kernel", "text", "trees"),
    "segmenter": ("kernel", "text", "trees", "lexicon"),
    "tagger": ("kernel", "text", "trees", "lexicon", "segmenter"),
    "parser": ("kernel", "text", "trees", "lexicon", "segmenter", "tagger"),
    "integrations": ("text", "trees"),
    "experiments": ("kernel", "text", "trees", "lexicon", "segmenter", "tagger", "parser"),
}
# Without reference counting, passing a tuple of arrays costs nothing, and compiling is quicker.
INNER_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def jit(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    dispatcher = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    package = function.__module__.split(".")[1]
    if folder := build_folder(package, *_USES[package]):
        # numba has no folder option for one function; it reads this setting as caching is enabled.
        users_setting, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = users_setting
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """Compile a helper for other compiled code. It cannot allocate or return arrays."""
    return cast(Function, register_jitable(**INNER_OPTIONS)(function))


def inline(function: Function) -> Function:
    """Like `inner`, for a short helper that must melt into a hot loop."""
    return cast(Function, register_jitable(forceinline=True, **INNER_OPTIONS)(function))
