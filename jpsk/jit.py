"""The project's numba decorators: `jit` for what Python calls, `inner` for what numba calls."""

import os
import sys
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
import numpy as np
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

# Without reference counting, passing a tuple of arrays costs nothing, and compiling is quicker.
_INNER_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def _announce(is_cached: bool) -> None:
    """Tell the user, once, why nothing seems to happen."""
    later = "once" if is_cached else "every run, as JPSK_CACHE_DIR is not writable"
    print(f"jpsk: compiling for this machine ({later})...", file=sys.stderr, flush=True)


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
    dispatcher: Any = numba.njit(function, nogil=True, **options)
    folder, compile_afresh = build_folder(function.__module__), dispatcher._compiler.compile

    def compile_with_notice(*signature: Any) -> Any:
        _announce(folder is not None)
        return compile_afresh(*signature)

    # numba calls this only on a cache miss. Its own events would be the whole process's.
    dispatcher._compiler.compile = compile_with_notice
    if folder:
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
    sentence. Nothing checks the types from then on, unless JPSK_CHECK_TYPES is set, as in tests.
    """
    machine_code = None
    first_types: tuple[Any, ...] = ()

    def call(*arguments: Any) -> Any:
        nonlocal machine_code, first_types
        if machine_code is None:
            first_types = tuple(map(numba.typeof, arguments))
            machine_code = cast(Any, function).compile(first_types)
        return machine_code(*arguments)

    def call_checked(*arguments: Any) -> Any:
        for expected, given in zip(first_types, map(numba.typeof, arguments), strict=False):
            if given != expected:
                raise TypeError(f"{function.__name__} was compiled for {expected}, not {given}")
        return call(*arguments)

    return cast(Function, call_checked if os.environ.get("JPSK_CHECK_TYPES") else call)
