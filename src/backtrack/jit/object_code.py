"""Loading and calling machine code without numba, which takes as long to import as the rest of start-up does.

This serves the few functions that long files and counts need. They are called as numba's own code calls a function:
with the address of the result, the address of an exception, and then each argument taken apart into numbers.
"""

import ctypes
import functools
import os
import pickle
import struct
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import numpy as np
from llvmlite import ir

WORD = ir.IntType(64)


def platform() -> str:
    """Everything but the source that decides whether the code is right here: numba's settings and the processor."""
    settings = [os.environ.get(f"NUMBA_{name}") for name in ("BOUNDSCHECK", "CPU_NAME", "ENABLE_AVX", "OPT")]
    return repr(("standalone", llvmlite.__version__, llvm.get_process_triple(), features(), settings))


@functools.cache
def features() -> list[str]:
    """The instruction sets that numba compiles for, such as `+avx2`."""
    default = "" if os.environ.get("NUMBA_CPU_NAME", "").lower() == "generic" else None
    named = os.environ.get("NUMBA_CPU_FEATURES", default)
    return (llvm.get_host_cpu_features().flatten() if named is None else named).split(",")


@functools.cache
def _target() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_triple(llvm.get_process_triple())


def dumps(code: Any) -> bytes:
    """The object files of what numba has compiled and of its `call`, and how many integers it returns."""
    from backtrack.jit.internals import object_file_of

    compiled, name, kind, results = object_file_of(code)
    call = _target().create_target_machine(jit=True).emit_object(llvm.parse_assembly(_call_module(name, kind)))
    return pickle.dumps(((compiled, call), results))


def _call_module(name: str, kind: Any) -> str:
    """The function `call(result, exception, words)`, which takes each other argument from a word of 8 bytes."""
    module = ir.Module()
    call = ir.Function(module, ir.FunctionType(kind.return_type, [*kind.args[:2], WORD.as_pointer()]), "call")
    builder, (result, exception, words) = ir.IRBuilder(call.append_basic_block()), call.args
    args = [
        builder.load(builder.bitcast(builder.gep(words, [WORD(at)]), each.as_pointer()))
        for at, each in enumerate(kind.args[2:])
    ]
    builder.ret(builder.call(ir.Function(module, kind, name), [result, exception, *args]))
    # Numba leaves a reference to its function for freeing an array, even in code that owns none.
    never_called = ir.Function(module, ir.FunctionType(ir.VoidType(), []), "NRT_MemInfo_call_dtor")
    ir.IRBuilder(never_called.append_basic_block()).ret_void()
    return str(module)


def loads(data: bytes | None) -> "Code | None":
    return None if data is None else Code(*pickle.loads(data))


class Code:
    def __init__(self, object_files: tuple[bytes, ...], results: int | None) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target().create_target_machine(jit=True))
        for each in object_files:
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(each))
        self._engine.finalize_object()
        self.call, self.results = ctypes.CFUNCTYPE(ctypes.c_int)(self._engine.get_function_address("call")), results

    @property
    def entry_point(self) -> "Caller":
        return Caller(self)


class Caller:
    """For one thread. It takes an argument apart again only when it is not the one that it was given last time."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._result, self._exception = (ctypes.c_int64 * (code.results or 1))(), (ctypes.c_void_p * 1)()
        self._args: dict[int, object] = {}
        self._words: dict[int, bytes] = {}

    def __call__(self, *args: Any) -> Any:
        for at, arg in enumerate(args):
            if self._args.get(at) is not arg:
                self._args[at], self._words[at] = arg, as_words(arg)
        if self._code.call(self._result, self._exception, b"".join(self._words.values())):
            raise RuntimeError("compiled code raised an exception; set NUMBA_DISABLE_JIT=1 to see which")
        return tuple(self._result) if self._code.results else self._result[0]


def as_words(value: Any) -> bytes:
    if isinstance(value, tuple):
        return b"".join(map(as_words, value))
    if isinstance(value, np.ndarray):  # The first two words are its owners, which a borrowed array does without.
        layout = 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
        return struct.pack(f"{len(layout)}q", *layout)
    return struct.pack({bool: "?7x", int: "q", float: "d"}[type(value)], value)
