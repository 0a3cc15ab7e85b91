"""Machine code on disk: one self-contained file for each digest, so no entry depends on another."""

import contextlib
import hashlib
import os
import pickle
import sys
import tempfile
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

MOST_FILES = 200
SEAL_SIZE = hashlib.sha256().digest_size
# Numba links recursive calls while compiling, and cannot link them again on loading.
RECURSIVE_CALL = b".numba.unresolved$"


def path_for(name: str, digest: str) -> Path:
    folder = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir()) / "backtrack"
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    settings = numba.config.BOUNDSCHECK, int(numba.config.OPT), cpu_target.target_context.codegen().magic_tuple()
    return folder / f"{name}-{hashlib.sha256(repr((digest, versions, settings)).encode()).hexdigest()[:32]}.jit"


@global_compiler_lock
def load(path: Path) -> Any:
    """The code saved there, or None if the file is missing or damaged."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    seal, payload = data[:SEAL_SIZE], data[SEAL_SIZE:]
    if seal != hashlib.sha256(payload).digest():
        return None
    with contextlib.suppress(OSError):
        path.touch()
    rtsys.initialize(cpu_target.target_context)
    try:
        return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(payload))
    except (ImportError, AttributeError):  # it names a class that has since moved
        return None


def save(path: Path, code: Any) -> None:
    """Keep the code if that is possible, and drop the entries unused for longest."""
    if code.library.has_dynamic_globals:
        return
    payload = serialize.dumps(code._reduce())
    if RECURSIVE_CALL in payload:
        return
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".jit", delete=False) as draft:
            draft.write(hashlib.sha256(payload).digest() + payload)
        os.replace(draft.name, path)
        for unused in sorted(path.parent.glob("*.jit"), key=os.path.getmtime)[:-MOST_FILES]:
            unused.unlink()
