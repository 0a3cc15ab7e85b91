"""Plain Python functions in, machine code out.

Code that runs fast is written with no decorator. `compiled` follows a function to every helper, method and
global that it reaches, and compiles them as one unit, so the same code also runs as plain Python.

    tiers                when to run a function plain, and when compiled
    plain                running it plain, with the arithmetic that it has when compiled
    loader               getting its machine code: from memory, from the cache, or by compiling
    records              its arguments, and what the machine code assumes about them
    reach                what goes into a function, and a digest of that
    cache                where machine code is kept on disk
    translate            compiling, with numba
    integers             exact arithmetic on unsigned integers, for users' code
    inheritance          `super()`, which numba lacks
    arguments            how arguments are passed inside compiled code
    failures             why numba could not compile something, in one line
    serial               machine code to bytes and back
    object_code          the same for a `standalone` function, and calling it, without numba
    bits, vector         operations that are single instructions when compiled
    instructions, simd   those operations in LLVM

Nothing outside this package imports numba, and nothing here does until machine code is needed.
"""

from backtrack.jit.bits import copy_array, unsigned, window
from backtrack.jit.loader import compiled, compiling, loading, once, reach_of, standalone
from backtrack.jit.plain import lookup_table
from backtrack.jit.records import by_reference
from backtrack.jit.tiers import Runner, Tier, always_compiled, run

__all__ = [
    "Runner",
    "Tier",
    "always_compiled",
    "by_reference",
    "compiled",
    "compiling",
    "copy_array",
    "loading",
    "lookup_table",
    "once",
    "reach_of",
    "run",
    "standalone",
    "unsigned",
    "window",
]
