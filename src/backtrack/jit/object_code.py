"""Loading and calling machine code without numba, which takes as long to import as the rest of start-up does.

This serves all code that allocates nothing and calls no library. It is called as numba's own code calls a function:
with the address of the result, the address of an exception, and then each argument taken apart into numbers.
"""

import ctypes
import functools
import os
import pickle
import struct
from typing import Any, NamedTuple

import llvmlite
import llvmlite.binding as llvm
import numpy as np

RETURNED = 0, -2  # the statuses of a function that has returned a value, or None


def platform() -> str:
    """Everything but the source that decides whether the code is right here: numba's settings and the processor."""
    settings = [os.environ.get(f"NUMBA_{name}") for name in ("BOUNDSCHECK", "CPU_NAME", "ENABLE_AVX", "OPT")]
    return repr((llvmlite.__version__, llvm.get_process_triple(), features(), settings))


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


class Files(NamedTuple):
    """A function as it is saved."""

    function: bytes  # an object file
    call: bytes  # another, from `call_of`
    result: tuple[type | None, int]  # None, bool, int or tuple, and how many words that takes


def call_of(name: str, kind: Any) -> bytes:
    """The function `call(result, exception, words)`, which takes each other argument from a word of 8 bytes.

    It calls the function of this name and LLVM type.
    """
    from llvmlite import ir

    module, word = ir.Module(), ir.IntType(64)
    call = ir.Function(module, ir.FunctionType(kind.return_type, [*kind.args[:2], word.as_pointer()]), "call")
    builder, (result, exception, words) = ir.IRBuilder(call.append_basic_block()), call.args
    args = [
        builder.load(builder.bitcast(builder.gep(words, [word(at)]), each.as_pointer()))
        for at, each in enumerate(kind.args[2:])
    ]
    builder.ret(builder.call(ir.Function(module, kind, name), [result, exception, *args]))
    # Numba leaves a reference to its function for freeing an array, even in code that owns none.
    never_called = ir.Function(module, ir.FunctionType(ir.VoidType(), []), "NRT_MemInfo_call_dtor")
    ir.IRBuilder(never_called.append_basic_block()).ret_void()
    return _target().create_target_machine(opt=0, jit=True).emit_object(llvm.parse_assembly(str(module)))


class Code:
    def __init__(self, files: Files) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target().create_target_machine(jit=True))
        for each in files.function, files.call:
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(each))
        self._engine.finalize_object()
        self.call = ctypes.CFUNCTYPE(ctypes.c_int)(self._engine.get_function_address("call"))
        self.result_type, self.result_words = files.result

    @property
    def entry_point(self) -> "Caller":
        return Caller(self)


class Raised(ctypes.Structure):
    """An exception in machine code: a pickle of its class, its arguments and its place."""

    _fields_ = ("pickle", ctypes.c_void_p), ("size", ctypes.c_int)

    def exception(self) -> BaseException:
        kind, args, place = pickle.loads(ctypes.string_at(self.pickle, self.size))
        error: BaseException = kind(*args)
        if not place:
            return error
        name, file, line = place
        try:  # A traceback can only be made by raising, so this raises from a line that has the right name and number.
            exec(compile("\n" * (line - 1) + "raise error", file, "exec").replace(co_name=name), {"error": error})
        except BaseException:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        return error


class Caller:
    """For one thread. It takes an argument apart again only when it is not the one that it was given last time."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._result, self._raised = (ctypes.c_int64 * code.result_words)(), (ctypes.POINTER(Raised) * 1)()
        self._args: dict[int, object] = {}
        self._words: dict[int, bytes] = {}

    def __call__(self, *args: Any) -> Any:
        for at, arg in enumerate(args):
            if self._args.get(at) is not arg:
                self._args[at], self._words[at] = arg, as_words(arg)
        if self._code.call(self._result, self._raised, b"".join(self._words.values())) not in RETURNED:
            raise self._raised[0].contents.exception()
        kind = self._code.result_type
        return kind and kind(self._result if kind is tuple else self._result[0])


def as_words(value: Any) -> bytes:
    if isinstance(value, tuple):
        return b"".join(map(as_words, value))
    if isinstance(value, np.ndarray):  # The first two words are its owners, which a borrowed array does without.
        layout = 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
        return struct.pack(f"{len(layout)}q", *layout)
    if isinstance(value, np.generic):
        return value.tobytes().ljust(8, b"\0")
    return struct.pack("d" if isinstance(value, float) else "q", value)
