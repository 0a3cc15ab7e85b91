"""Random numbers for compiled code, the same for a seed on every machine and thread: Marsaglia's xorshift128."""

import numpy as np

LOW_32 = (1 << 32) - 1


def new_rng(*seed: object) -> np.ndarray:
    """A generator's state, which any change to the seed's parts changes entirely."""
    import hashlib  # It loads OpenSSL, which would slow the start of every command.

    return np.frombuffer(hashlib.sha256(repr(seed).encode()).digest()[:16], "<u4").astype(np.int64)


def below(rng: np.ndarray, bound: int) -> int:
    """A number from 0 up to `bound`, which is less than 2 ** 31."""
    oldest, newest = rng[0] ^ rng[0] << 11 & LOW_32, rng[3]
    rng[0], rng[1], rng[2] = rng[1], rng[2], newest
    rng[3] = newest ^ newest >> 19 ^ oldest ^ oldest >> 8
    return rng[3] * bound >> 32


def shuffle(rng: np.ndarray, items: np.ndarray) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = below(rng, last + 1)
        items[last], items[other] = items[other], items[last]
