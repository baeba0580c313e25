"""All that needs numba: its own dispatcher, and the images that run without it."""

import pickle
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from numba import extending, types
from numba.core import caching, serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import infer_global

from jpsk import cache, jit
from jpsk.errors import JpskError
from jpsk.native import image, loader
from jpsk.native.waiting import waiting
from jpsk.native.wrapper import wrapper_module

# Without reference counting, passing a tuple of arrays costs nothing, and compiling is quicker.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_config: Any = numba.config


def _register() -> None:
    """Tell numba of the functions that have been decorated since it was last told."""
    if _config.DISABLE_JIT:
        raise JpskError("jpsk cannot compile with NUMBA_DISABLE_JIT set")
    while jit.unregistered:
        decorator, function, meaning = jit.unregistered.pop()
        if decorator == "intrinsic":
            instruction = extending.intrinsic(meaning)
            cpu_target.typing_context.refresh()
            infer_global(function, cpu_target.typing_context.resolve_value_type(instruction))
            continue
        # Only with reference counting may a function allocate, or return a view.
        allocates = decorator == "entry" and not hasattr(function, "variant")
        options = _OPTIONS | {
            "_nrt": allocates or decorator == "view",
            "forceinline": decorator not in ("inner", "entry"),
        }
        inline: Any = "always" if decorator == "view" else "never"
        overload = extending.overload(function, options, strict=False, inline=inline)
        overload(_chooser(decorator, meaning))


def _chooser(decorator: str, meaning: Any) -> Callable[..., Any]:
    """What numba calls with the arguments' types, to get the function to compile."""
    if decorator == "by_type":

        def choose(first: Any, *rest: Any) -> Any:
            chosen = meaning[first.instance_class]
            return lambda first, *rest: chosen(first, *rest)

        return choose
    return lambda *kinds, **named: meaning


class _Cache(caching.NullCache):
    """numba's own cache misses changes to other files, and stops at a damaged or unwritable one."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def _entry(self, signature: Any, context: Any) -> Path:
        versions = sys.version, numba.__version__, llvm.llvm_version_info, np.__version__
        variant = signature, versions, context.codegen().magic_tuple(), _config.BOUNDSCHECK
        return loader.entry_of(self._function, repr(variant)).with_suffix(".numba")

    def load_overload(self, signature: Any, context: Any) -> Any:
        _register()
        context.refresh()
        if data := cache.load_bytes(self._entry(signature, context)):
            return CompileResult._rebuild(context, *pickle.loads(data))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:
            entry = self._entry(signature, compiled.target_context)
            cache.save_bytes(entry, serialize.dumps(compiled._reduce()))


@global_compiler_lock
def dispatcher(function: Callable[..., Any], allocates: bool) -> Any:
    _register()
    compiled: Any = numba.njit(function, nogil=True, **_OPTIONS | {"_nrt": allocates})
    compiled._cache = _Cache(function)
    # numba calls this only on a cache miss. Its own events would be the whole process's.
    compiled._compiler.compile = waiting(function.__name__)(compiled._compiler.compile)
    return compiled


def _type_of(kind: Any) -> Any:
    if isinstance(kind, np.dtype):
        return numba.from_dtype(kind)
    first, *rest = kind
    if isinstance(first, np.dtype):
        return types.Array(numba.from_dtype(first), *rest)
    return types.BaseTuple.from_types([_type_of(part) for part in rest], first)


@global_compiler_lock
def images(function: Callable[..., Any], kinds: Any, levels: Iterable[str]) -> dict[str, bytes]:
    """The function's image for each level of processor. numba's share of the work is done once."""
    _register()
    signature = tuple(map(_type_of, kinds[1:]))
    lowering: Any = numba.njit(function, **_OPTIONS | {"no_cpython_wrapper": True})
    lowering.compile(signature)
    compiled = lowering.overloads[signature]
    if compiled.library.has_dynamic_globals:  # addresses, which hold only in this process
        return dict.fromkeys(levels, b"")
    module = llvm.parse_assembly(wrapper_module(compiled))
    module.link_in(llvm.parse_assembly(compiled.library.get_llvm_str()))
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != image.ENTRY:
            value.linkage = "internal"
    return {level: image.link(_object_file(module.clone(), level)) for level in levels}


def _object_file(module: Any, level: str) -> bytes:
    target = llvm.Target.from_triple(llvm.get_process_triple())
    machine = target.create_target_machine(level, opt=3, reloc="pic", codemodel="small")
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(3))
    passes.getModulePassManager().run(module, passes)
    # LLVM would turn some conditional moves back into branches, which text makes unpredictable.
    # Its options are the whole process's, so this one is put back.
    llvm.set_option("jpsk", "-x86-cmov-converter=false")
    try:
        return machine.emit_object(module)
    finally:
        llvm.set_option("jpsk", "-x86-cmov-converter=true")
