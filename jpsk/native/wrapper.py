"""The LLVM code that lets Python call a compiled function directly, as a builtin."""

from typing import Any

from llvmlite import ir
from numba import types

from jpsk.native.image import ENTRY
from jpsk.native.processors import OBJECT_HEADER

_WORD, _DOUBLE, _POINTER = ir.IntType(64), ir.DoubleType(), ir.IntType(8).as_pointer()
_INT, _VOID = ir.IntType(32), ir.VoidType()
# Offsets in numpy's PyArrayObject, and in PyTypeObject.
_DATA, _SHAPE, _STRIDES = OBJECT_HEADER, OBJECT_HEADER + 16, OBJECT_HEADER + 24
_BASIC_SIZE = OBJECT_HEADER + 16


def wrapper_module(compiled: Any) -> str:
    """A METH_FASTCALL function that unpacks its arguments unchecked, and works without the GIL."""
    context, signature = compiled.target_context, compiled.signature
    module = context.create_module(ENTRY)
    entry = ir.Function(module, ir.FunctionType(_POINTER, [_POINTER, _POINTER, _WORD]), ENTRY)
    builder = ir.IRBuilder(entry.append_basic_block())
    arguments = _unpack_all(context, builder, signature.args, entry.args[1])
    callee = context.declare_function(module, compiled.fndesc)
    thread = _call(builder, "PyEval_SaveThread", _POINTER)
    status, result = context.call_conv.call_function(
        builder, callee, signature.return_type, signature.args, arguments
    )
    _call(builder, "PyEval_RestoreThread", _VOID, thread)
    with builder.if_then(status.is_error, likely=False):
        error = builder.load(ir.GlobalVariable(module, _POINTER, "PyExc_RuntimeError"))
        message = f"{compiled.fndesc.qualname} failed; with JPSK_DISPATCHER=1 it will say why"
        _call(
            builder, "PyErr_SetString", _VOID, error, context.insert_const_string(module, message)
        )
        builder.ret(_POINTER(None))
    builder.ret(context.get_python_api(builder).from_native_value(signature.return_type, result))
    return str(module)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    function = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
    return builder.call(function, arguments)


def _field(builder: Any, base: Any, offset: int, kind: Any = _POINTER) -> Any:
    return builder.load(builder.bitcast(builder.gep(base, [_WORD(offset)]), kind.as_pointer()))


def _unpack_all(context: Any, builder: Any, kinds: Any, items: Any) -> list[Any]:
    return [
        _unpack(context, builder, kind, _field(builder, items, 8 * index))
        for index, kind in enumerate(kinds)
    ]


def _unpack(context: Any, builder: Any, kind: Any, item: Any) -> Any:
    """A Python object as numba's value, borrowed."""
    if isinstance(kind, types.BaseTuple):
        # Where a tuple's items begin differs between Pythons, and one wheel serves them all.
        module, name = builder.module, "PyTuple_Type"
        tuple_type = module.globals.get(name) or ir.GlobalVariable(module, ir.IntType(8), name)
        items = builder.gep(item, [_field(builder, tuple_type, _BASIC_SIZE, _WORD)])
        return context.make_tuple(builder, kind, _unpack_all(context, builder, kind, items))
    if isinstance(kind, types.Array):
        data, shape, strides = (_field(builder, item, at) for at in (_DATA, _SHAPE, _STRIDES))
        array = context.make_array(kind)(context, builder)
        context.populate_array(
            array,
            data=builder.bitcast(data, array.data.type),
            shape=[_field(builder, shape, 8 * axis, _WORD) for axis in range(kind.ndim)],
            strides=[_field(builder, strides, 8 * axis, _WORD) for axis in range(kind.ndim)],
            itemsize=context.get_abi_sizeof(context.get_data_type(kind.dtype)),
            meminfo=None,
        )
        return array._getvalue()
    if isinstance(kind, types.Boolean):
        return builder.trunc(_call(builder, "PyObject_IsTrue", _INT, item), ir.IntType(1))
    if isinstance(kind, types.Float):
        value = _call(builder, "PyFloat_AsDouble", _DOUBLE, item)
        return context.cast(builder, value, types.float64, kind)
    value = _call(builder, "PyLong_AsUnsignedLongLongMask", _WORD, item)
    return context.cast(builder, value, types.int64, kind)
