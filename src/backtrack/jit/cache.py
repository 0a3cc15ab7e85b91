"""Machine code on disk: one self-contained file for each digest, so no entry depends on another.

The cache is only a saving. If its folder cannot be read or written, everything still works, and every run compiles.
"""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from backtrack.jit.dependencies import Dependencies

MOST_FILES = 400
CHECKSUM_SIZE = hashlib.sha256().digest_size


def folder() -> Path:
    import platformdirs

    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir()) / "backtrack"


def check_writable() -> None:
    """Raise `OSError` if nothing can be saved."""
    folder().mkdir(parents=True, exist_ok=True)
    (folder() / "writable").touch()


def path_for(dependencies: Dependencies, platform: str) -> Path:
    """`platform` describes the processor and the versions that the code is for."""
    return folder() / f"{_stem(dependencies)}-{hashlib.sha256(platform.encode()).hexdigest()[:16]}.jit"


def probably_has(dependencies: Dependencies) -> bool:
    """Whether it has this code for some platform. Learning which is ours would take as long as loading the code."""
    return any(folder().glob(f"{_stem(dependencies)}-*.jit"))


def drop_drafts(dependencies: Dependencies) -> None:
    """Remove what a process that was killed had begun to write."""
    for draft in folder().glob(f"{_stem(dependencies)}-*.draft"):
        with contextlib.suppress(OSError):
            draft.unlink()


def lost_seconds(dependencies: Dependencies) -> int:
    """Those spent on compiling this code in runs that ended too soon. Their file has a byte for each."""
    return sum(path.stat().st_size for path in folder().glob(f"{_stem(dependencies)}.lost"))


def add_lost_seconds(dependencies: Dependencies, seconds: int) -> None:
    with contextlib.suppress(OSError), (folder() / f"{_stem(dependencies)}.lost").open("ab") as file:
        file.write(b"." * seconds)


def _stem(dependencies: Dependencies) -> str:
    return f"{dependencies.name}-{dependencies.digest[:32]}"


def read(path: Path) -> bytes | None:
    """What was saved there, or None if the file is missing or damaged."""
    try:
        saved = path.read_bytes()
    except OSError:
        return None
    checksum, data = saved[:CHECKSUM_SIZE], saved[CHECKSUM_SIZE:]
    with contextlib.suppress(OSError):
        path.touch()
    return data if checksum == hashlib.sha256(data).digest() else None


def write(path: Path, data: bytes) -> None:
    """Save an entry whose lock is held, and drop the entries that have been unused for longest."""
    with contextlib.suppress(OSError):
        draft = path.with_suffix(".draft")
        draft.write_bytes(hashlib.sha256(data).digest() + data)
        draft.replace(path)
        for unused in sorted(path.parent.glob("*.jit"), key=os.path.getmtime)[:-MOST_FILES]:
            unused.unlink()
            unused.with_suffix(".lock").unlink(missing_ok=True)


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from compiling this entry meanwhile. The system frees the lock if its holder dies."""
    import filelock

    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError, NotImplementedError):  # no folder, or a file system that has no locks
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(filelock.FileLock(path.with_suffix(".lock")))
        yield
