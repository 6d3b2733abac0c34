"""Slow results kept on disk by content. Safe to delete, damage or share between builds."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress

from pnp import __version__
from pnp.base import limits
from pnp.base.folders import cache_folder

_SEAL_BYTES = 32


def digest(*parts: str | bytes) -> str:
    """A short key that changes when any part does."""
    sha = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        sha.update(len(data).to_bytes(8))
        sha.update(data)
    return sha.hexdigest()[:32]


def cached(key: str, make: Callable[[], bytes]) -> bytes:
    """`make()`, or what it gave last time. `key` must cover all that the result depends on."""
    path = cache_folder() / digest(__version__, key)
    with suppress(OSError):
        stored = path.read_bytes()
        seal, data = stored[:_SEAL_BYTES], stored[_SEAL_BYTES:]
        if seal == digest(path.name, data).encode():
            os.utime(path)
            return data
    data = make()
    # No staging is needed, since the seal gives away a file that was cut short.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(digest(path.name, data).encode() + data)
    return data


def trim() -> None:
    """Drop the entries used longest ago until the cache is within its limit."""
    with suppress(OSError), os.scandir(cache_folder()) as folder:
        entries = [(entry.stat(), entry.name) for entry in folder if entry.is_file()]
        room = limits.CACHE_BYTES
        for stat, name in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            room -= stat.st_size
            if room < 0:
                (cache_folder() / name).unlink(missing_ok=True)
