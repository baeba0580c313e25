"""Processor instructions on 64-bit words that numba does not offer."""

from typing import Any

from numba import extending, types

intrinsic: Any = extending.intrinsic  # it hides the first argument, which mypy cannot tell


@intrinsic
def count_bits(_: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), generate


@intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    """The index of the lowest set bit; 64 if there is none."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), generate
