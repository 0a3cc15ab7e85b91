"""Plain Python functions in, machine code out.

Code that runs fast is written with no decorator. `compiled` follows a function to every helper, method and
global that it reaches, and compiles them as one unit, so the same code also runs as plain Python.

    mode                 how code is to run just now
    tiers                when to run a function plain, and when compiled
    beside               compiling in a child process meanwhile
    plain                running it plain, with the arithmetic that it has when compiled
    loader               getting its machine code: from memory, from the cache, or by compiling
    dependencies         what goes into a function, and a digest of that
    cache                where machine code is kept on disk
    translate            making the copy of each function that is compiled
    inheritance          `super()`, which numba lacks
    integers             exact arithmetic on unsigned integers, for users' code
    failures             why numba could not compile something, in one line
    internals            all that depends on the insides of numba
    object_code          loading and calling machine code without numba
    bits, vector         operations that are single instructions when compiled
    instructions, simd   those operations in LLVM

This compiler is private, and its scope is fixed: it serves NamedTuples of arrays and numbers, with their methods and
plain functions. What numba cannot compile gets an error with a remedy, and not a translation.

Nothing outside this package imports numba, and nothing here does until machine code is needed.
"""

from backtrack.jit.bits import copy_array, unsigned, window
from backtrack.jit.loader import compiled, compiling, dependencies_of, loading, once
from backtrack.jit.mode import Mode, compile_late, compile_now, current_mode, using
from backtrack.jit.plain import lookup_table, unoptimised
from backtrack.jit.tiers import Runner, run

__all__ = [
    "Mode",
    "Runner",
    "compile_late",
    "compile_now",
    "compiled",
    "compiling",
    "copy_array",
    "current_mode",
    "dependencies_of",
    "loading",
    "lookup_table",
    "once",
    "run",
    "unoptimised",
    "unsigned",
    "using",
    "window",
]
