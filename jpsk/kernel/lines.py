"""Vector instructions on lines: rows of RANK numbers, which as int8 are one cache line.

LLVM splits the vectors to fit any processor. Plain loops take several times as long, because
numba keeps their sums in memory.
"""

from typing import Any

import numpy as np

from jpsk.jit import Array, intrinsic

RANK = 64
_ALIGNMENT = 64  # bytes


def aligned(lines: Array) -> Array:
    """The lines, beginning where a cache line does, so that no int8 line lies across two."""
    if lines.flags.c_contiguous and lines.ctypes.data % _ALIGNMENT == 0:
        return lines
    room = np.empty(lines.nbytes + _ALIGNMENT, np.uint8)
    start = -room.ctypes.data % _ALIGNMENT
    copy = room[start : start + lines.nbytes].view(lines.dtype).reshape(lines.shape)
    copy[...] = lines
    return copy


def _address(context: Any, builder: Any, kind: Any, array: Any, line: Any = None) -> Any:
    """Of an array's first line, or of the one numbered `line`."""
    from llvmlite import ir

    vector = ir.VectorType(context.get_data_type(kind.dtype), RANK)
    data = context.make_array(kind)(context, builder, array).data
    first = builder.bitcast(data, vector.as_pointer())
    return first if line is None else builder.gep(first, [line])


@intrinsic
def sum_lines(_: Any, lines: Any, blocks: Any, picks: Any, total: Any) -> Any:
    """total[:] = lines[blocks[picks[:, 0]] + picks[:, 1]].sum(axis=0).

    The lines are int8 with a total of int16, or both are float32. The numbers are uint32.
    """
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils

    is_float = isinstance(lines.dtype, types.Float)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        firsts = context.make_array(blocks)(context, builder, arguments[1]).data
        pairs = context.make_array(picks)(context, builder, arguments[2])

        def number(array: Any, index: Any) -> Any:
            return builder.load(builder.gep(array, [builder.zext(index, cgutils.intp_t)]))

        wide = ir.VectorType(context.get_data_type(total.dtype), RANK)
        running = cgutils.alloca_once_value(builder, ir.Constant(wide, None))
        with cgutils.for_range(builder, builder.extract_value(pairs.shape, 0)) as loop:
            pick = builder.gep(pairs.data, [builder.add(loop.index, loop.index)])
            block, place = (number(pick, cgutils.intp_t(field)) for field in range(2))
            chosen = builder.zext(builder.add(number(firsts, block), place), cgutils.intp_t)
            line = builder.load(_address(context, builder, lines, arguments[0], chosen), align=1)
            add, line = (
                (builder.fadd, line) if is_float else (builder.add, builder.sext(line, wide))
            )
            builder.store(add(builder.load(running), line), running)
        out = _address(context, builder, total, arguments[3])
        builder.store(builder.load(running), out, align=1)
        return context.get_dummy_value()

    return types.void(lines, blocks, picks, total), generate


@intrinsic
def dot_line(_: Any, lines: Any, number: Any, other: Any) -> Any:
    """lines[number] @ other in float32. It adds by halves, in the same order on any processor."""
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        line = builder.load(_address(context, builder, lines, *arguments[:2]), align=1)
        terms = builder.load(_address(context, builder, other, arguments[2]), align=1)
        terms = builder.fmul(line, terms)
        while (half := terms.type.count // 2) > 0:
            places = ir.VectorType(cgutils.int32_t, half)
            low, high = (
                builder.shuffle_vector(terms, terms, ir.Constant(places, [*range(at, at + half)]))
                for at in (0, half)
            )
            terms = builder.fadd(low, high)
        return builder.extract_element(terms, cgutils.int32_t(0))

    return types.float32(lines, types.intp, other), generate


@intrinsic
def add_to_line(_: Any, lines: Any, number: Any, factor: Any, other: Any) -> Any:
    """lines[number] += factor * other, in float32."""
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, lines, *arguments[:2])
        step = builder.load(_address(context, builder, other, arguments[3]), align=1)
        first = builder.insert_element(
            ir.Constant(step.type, None), arguments[2], cgutils.int32_t(0)
        )
        everywhere = ir.Constant(ir.VectorType(cgutils.int32_t, RANK), None)
        step = builder.fmul(step, builder.shuffle_vector(first, first, everywhere))
        builder.store(builder.fadd(builder.load(address, align=1), step), address, align=1)
        return context.get_dummy_value()

    return types.void(lines, types.intp, types.float32, other), generate
