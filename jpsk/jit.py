"""The decorators of compiled code: `jit` for what Python calls, `inner` for what numba calls.

None imports numba, which waits until something must be compiled.
"""

import os
from collections.abc import Callable
from functools import cache, partial, update_wrapper, wraps
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from jpsk.native import loader
from jpsk.native.loader import kind_of

Array = NDArray[Any]
# Casts for compiled code, where they stand for plain integers. An unsigned index spares numba's
# check for a negative one, but uint64 with int64 gives a signed sum, and a variable that is
# assigned both becomes a float.
i64: Any = np.int64
u64: Any = np.uint64
u32: Any = np.uint32

# What numba has yet to be told: the decorator's name, the function, and what it stands for.
unregistered: list[tuple[str, Callable[..., Any], Any]] = []


def jit[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that allocates. It releases the GIL, and running it imports numba."""
    dispatcher = cache(lambda: loader.dispatcher(function, allocates=True))
    return _entry_point(function, lambda *arguments: dispatcher()(*arguments))


def jit_in_place[Function: Callable[..., Any]](function: Function) -> Function:
    """Like `jit`, for a function that only fills the arrays it is given. It runs without numba.

    It takes arrays, numbers and tuples of them, and returns numbers or nothing.
    """
    variant = cache(partial(loader.load, function))
    call: Any = _entry_point(function, lambda *arguments: variant(kind_of(arguments))(*arguments))
    call.variant = variant
    return cast(Function, call)


def _entry_point[Function: Callable[..., Any]](
    function: Function, call: Callable[..., Any]
) -> Function:
    unregistered.append(("entry", wraps(function)(call), function))
    return cast(Function, call)


def specialized[Function: Callable[..., Any]](function: Function) -> Function:
    """A `jit_in_place` function for callers that always build its arguments with the same types.

    After the first call it skips the look at their types, which costs more than segmenting a
    sentence. Nothing checks them from then on, unless JPSK_CHECK_TYPES is set, as in tests.
    """
    variant = cast(Any, function).variant
    first_kinds: list[Any] = []

    def call_first(*arguments: Any) -> Any:
        machine_code = variant(kind_of(arguments))
        # From now on the partial leads straight there, with no Python frame between.
        call.__setstate__((machine_code, (), {}, vars(call)))
        return machine_code(*arguments)

    def call_checked(*arguments: Any) -> Any:
        kinds = kind_of(arguments)
        first_kinds[:] = first_kinds or kinds
        for expected, given in zip(first_kinds, kinds, strict=True):
            if given != expected:
                raise TypeError(f"{function.__name__} was compiled for {expected}, not {given}")
        return variant(kinds)(*arguments)

    call: Any = partial(call_checked if os.environ.get("JPSK_CHECK_TYPES") else call_first)
    return cast(Function, update_wrapper(call, function))


def inner[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a helper for other compiled code. It cannot allocate or return arrays."""
    unregistered.append(("inner", function, function))
    return function


def inline[Function: Callable[..., Any]](function: Function) -> Function:
    """Like `inner`, for a short helper that must melt into a hot loop."""
    unregistered.append(("inline", function, function))
    return function


def view[Function: Callable[..., Any]](function: Function) -> Function:
    """Like `inline`, for a helper that returns a slice of its argument."""
    unregistered.append(("view", function, function))
    return function


def intrinsic(definition: Callable[..., Any]) -> Any:
    """numba's `intrinsic`. The definition imports numba and llvmlite itself.

    What it generates must suit every processor, so it may use none of LLVM's `llvm.x86` names.
    """

    def call(*arguments: Any) -> Any:
        raise TypeError(f"only compiled code can call {definition.__name__}")

    unregistered.append(("intrinsic", call, definition))
    return call


def hint(definition: Callable[..., Any]) -> Any:
    """An `intrinsic` that only makes code faster, and so does nothing when Python calls it."""

    def call(*arguments: Any) -> None:
        return None

    unregistered.append(("intrinsic", call, definition))
    return call


def by_type(implementations: dict[type, Callable[..., Any]]) -> Callable[..., Any]:
    """An inner function that picks its body by the named tuple passed first, as it compiles."""

    def call(first: Any, *rest: Any) -> Any:
        return implementations[type(first)](first, *rest)

    unregistered.append(("by_type", call, implementations))
    return call
