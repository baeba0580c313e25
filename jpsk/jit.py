"""The project's numba decorators: `jit` for what Python calls, `inner` for what numba calls."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import overload, register_jitable
from numpy.typing import NDArray

from jpsk.cache import build_folder
from jpsk.errors import JpskError

Array = NDArray[Any]
# Casts for compiled code, where they stand for plain integers. An unsigned index spares numba's
# check for a negative one, but uint64 with int64 gives a signed sum, and a variable that is
# assigned both becomes a float.
i64: Any = np.int64
u64: Any = np.uint64
u32: Any = np.uint32
Function = TypeVar("Function", bound=Callable[..., Any])

# The subpackages whose compiled code or constants each subpackage may use.
_USES = {
    "kernel": (),
    "text": ("trees",),
    "trees": (),
    "formats": ("text", "trees"),
    "lexicon": ("kernel", "text", "trees"),
    "segmenter": ("kernel", "text", "trees", "lexicon"),
    "tagger": ("kernel", "text", "trees", "lexicon", "segmenter"),
    "parser": ("kernel", "text", "trees", "lexicon", "segmenter", "tagger"),
    "integrations": ("text", "trees"),
}
# Without reference counting, passing a tuple of arrays costs nothing, and compiling is quicker.
_INNER_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _CompileNotice(event.Listener):
    """Tells the user, once, why nothing seems to happen. numba calls it only on a cache miss."""

    is_told = False

    def on_start(self, started: Any) -> None:
        if not self.is_told and started.data["dispatcher"].__module__.startswith("jpsk."):
            self.is_told = True
            later = (
                "once" if build_folder("kernel") else "every run, as JPSK_CACHE_DIR is not writable"
            )
            print(f"jpsk: compiling for this machine ({later})...", file=sys.stderr, flush=True)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())


def jit(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    return _cached(function, _INNER_OPTIONS | {"_nrt": True})


def jit_in_place(function: Function) -> Function:
    """Like `jit`, and cheaper to call, for a function that only fills the arrays it is given."""
    return _cached(function, _INNER_OPTIONS)


def _cached(function: Function, options: dict[str, Any]) -> Function:
    config: Any = numba.config
    if config.DISABLE_JIT:
        raise JpskError("jpsk cannot run with NUMBA_DISABLE_JIT set")
    dispatcher = numba.njit(function, nogil=True, **options)
    package = function.__module__.split(".")[1]
    if folder := build_folder(package, *_USES[package]):
        # numba has no folder option for one function; it reads this setting as caching is enabled.
        users_setting, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            config.CACHE_DIR = users_setting
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """Compile a helper for other compiled code. It cannot allocate or return arrays."""
    return cast(Function, register_jitable(**_INNER_OPTIONS)(function))


def inline(function: Function) -> Function:
    """Like `inner`, for a short helper that must melt into a hot loop."""
    return cast(Function, register_jitable(forceinline=True, **_INNER_OPTIONS)(function))


def view(function: Function) -> Function:
    """Like `inline`, for a helper that returns a slice of its argument."""
    return cast(Function, numba.njit(function, inline="always"))


def by_type(implementations: dict[type, Callable[..., Any]]) -> Callable[..., Any]:
    """An inner function that picks its body by the named tuple passed first, as it compiles."""

    def call(first: Any, *rest: Any) -> Any:
        return implementations[type(first)](first, *rest)

    @overload(call, jit_options=_INNER_OPTIONS | {"forceinline": True}, strict=False)
    def _choose(first: Any, *rest: Any) -> Any:
        chosen = implementations[first.instance_class]
        return lambda first, *rest: chosen(first, *rest)

    return call


def specialized(function: Function) -> Function:
    """A jitted function for callers that always build its arguments with the same types.

    After the first call it skips numba's type dispatch, which costs more than segmenting a
    sentence. Nothing checks the types from then on.
    """
    machine_code = None

    def call(*arguments: Any) -> Any:
        nonlocal machine_code
        if machine_code is None:
            machine_code = cast(Any, function).compile(tuple(map(numba.typeof, arguments)))
        return machine_code(*arguments)

    return cast(Function, call)
