"""Loading and calling machine code without numba, which takes as long to import as the rest of start-up does.

This serves the few functions that a long file needs. They are called as numba's own code calls a function: with the
address of the result, the address of an exception, and then each argument taken apart into numbers.
"""

import ctypes
import functools
import os
import pickle
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import numpy as np

# Numba leaves a reference to its function for freeing an array, even in code that owns none.
NEVER_CALLED = "define void @NRT_MemInfo_call_dtor() { ret void }"


def platform() -> str:
    """Everything but the source that decides whether the code is right here: numba's settings and the processor."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_") and "CACHE" not in item[0])
    return repr(("standalone", llvmlite.__version__, llvm.get_process_triple(), features(), settings))


@functools.cache
def features() -> list[str]:
    """The instruction sets that numba compiles for, such as `+avx2`."""
    default = "" if os.environ.get("NUMBA_CPU_NAME", "").lower() == "generic" else None
    named = os.environ.get("NUMBA_CPU_FEATURES", default)
    return (llvm.get_host_cpu_features().flatten() if named is None else named).split(",")


def dumps(code: Any) -> bytes:
    """The object file of what numba has compiled, the name of its function, and how many integers that returns."""
    _, _, (object_file, _) = code.library.serialize_using_object_code()
    return pickle.dumps((object_file, code.fndesc.llvm_func_name, getattr(code.signature.return_type, "count", None)))


def loads(data: bytes | None) -> "Code | None":
    return None if data is None else Code(*pickle.loads(data))


class Code:
    def __init__(self, object_file: bytes, name: str, results: int | None) -> None:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(NEVER_CALLED), machine)
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
        self._engine.finalize_object()
        self.function, self.results = ctypes.CFUNCTYPE(ctypes.c_int)(self._engine.get_function_address(name)), results

    @property
    def entry_point(self) -> "Caller":
        return Caller(self)


class Caller:
    """For one thread. It takes an argument apart again only when it is not the one that it was given last time."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._last: dict[int, tuple[object, list[Any]]] = {}

    def __call__(self, *args: Any) -> Any:
        result = (ctypes.c_int64 * (self._code.results or 1))()
        numbers = [result, ctypes.byref(ctypes.c_void_p())]
        for at, arg in enumerate(args):
            if at not in self._last or self._last[at][0] is not arg:
                self._last[at] = arg, taken_apart(arg)
            numbers += self._last[at][1]
        if self._code.function(*numbers):
            raise RuntimeError("compiled code raised an exception; set NUMBA_DISABLE_JIT=1 to see which")
        return tuple(result) if self._code.results else result[0]


def taken_apart(value: Any) -> list[Any]:
    if isinstance(value, tuple):
        return [number for item in value for number in taken_apart(item)]
    if isinstance(value, np.ndarray):  # The first two are its owners, which borrowed arrays do without.
        layout = 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
        return list(map(ctypes.c_ssize_t, layout))
    return [{bool: ctypes.c_bool, int: ctypes.c_int64, float: ctypes.c_double}[type(value)](value)]
