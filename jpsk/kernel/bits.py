"""Processor instructions that numba does not offer, and loading with their help."""

from typing import Any

from jpsk.jit import Array, hint, inline, intrinsic, u32, u64

_AHEAD = 48  # loads that `gather` has on their way at once


@intrinsic
def count_bits(_: Any, word: Any) -> Any:
    from numba import types

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), generate


@intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    """The index of the lowest set bit; 64 if there is none."""
    from numba import types

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), generate


@hint
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start loading array[index] into the cache, without waiting for it."""
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # read, keep, data
        return context.get_dummy_value()

    return types.void(array, types.uint64), generate


@hint
def assume(_: Any, condition: Any) -> Any:
    """Tell the compiler what must hold, such as a table's width, which it then need not load."""
    from numba import types

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.assume(arguments[0])
        return context.get_dummy_value()

    return types.void(types.boolean), generate


@inline
def gather(table: Array, places: Array, out: Array) -> None:
    """out[:] = table[places[: len(out)]], for a table that is larger than the processor's cache."""
    count, ahead = len(out), places[_AHEAD:]
    for index in range(min(count, _AHEAD)):
        prefetch(table, u64(u32(places[index])))
    for index in range(count - _AHEAD):
        prefetch(table, u64(u32(ahead[index])))
        out[index] = table[u32(places[index])]
    for index in range(max(count - _AHEAD, 0), count):
        out[u64(index)] = table[u32(places[u64(index)])]
