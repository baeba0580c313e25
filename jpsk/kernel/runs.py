"""Copying short runs of numbers, such as words, whose lengths no processor can predict."""

from typing import Any

from jpsk.jit import Array, inline, intrinsic

CHUNK = 32  # bytes


@intrinsic
def copy_chunk(_: Any, target: Any, at: Any, source: Any, start: Any) -> Any:
    """Fill CHUNK bytes of target[at:] from source[start:], and return how many numbers that is.

    Both hold unsigned integers, and the target's may be wider.
    """
    from llvmlite import ir
    from numba import types

    count = 8 * CHUNK // target.dtype.bitwidth

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def address(kind: Any, array: Any, index: Any) -> Any:
            first = builder.gep(context.make_array(kind)(context, builder, array).data, [index])
            vector = ir.VectorType(context.get_data_type(kind.dtype), count)
            return builder.bitcast(first, vector.as_pointer())

        chunk = builder.load(address(source, *arguments[2:]), align=1)
        chunk = builder.zext(chunk, ir.VectorType(context.get_data_type(target.dtype), count))
        builder.store(chunk, address(target, *arguments[:2]), align=1)
        return context.get_constant(types.intp, count)

    return types.intp(target, types.intp, source, types.intp), generate


@inline
def copy_padded(target: Array, at: int, source: Array, start: int, count: int) -> int:
    """`copy_run`, where both arrays are known to have CHUNK more numbers after the run."""
    done = copy_chunk(target, at, source, start)
    while done < count:
        done += copy_chunk(target, at + done, source, start + done)
    return at + count


@inline
def copy_run(target: Array, at: int, source: Array, start: int, count: int) -> int:
    """target[at : at + count] = source[start : start + count]; return at + count.

    Where there is room it copies whole chunks, and so may overwrite some numbers after the run.
    """
    if start + count + CHUNK <= len(source) and at + count + CHUNK <= len(target):
        return copy_padded(target, at, source, start, count)
    for index in range(count):
        target[at + index] = source[start + index]
    return at + count
