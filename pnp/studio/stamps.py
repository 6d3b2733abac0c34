"""Telling cheaply whether any file of a deck has changed."""

import os
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

Stamps = dict[str, tuple[int, int, int]]
"""By path: when the file was changed, its size, and which file it is."""

# A table may lie in a folder such as Downloads, which is too large to go through.
_MOST_ENTRIES = 3_000
_NOT_THE_DECK = ("output", "earlier", "node_modules")


def stamps_of(paths: Iterable[Path]) -> Stamps:
    """Of these files, and of those in these folders, the nearest first."""
    stamps: Stamps = {}
    waiting, seen = deque(dict.fromkeys(map(str, paths))), set()
    while waiting:
        if (path := waiting.popleft()) in seen:
            continue
        seen.add(path)
        with suppress(OSError, ValueError):
            if not os.path.isdir(path):  # noqa: PTH112 - a Path for each would double the time
                facts = os.stat(path)  # noqa: PTH116
                stamps[path] = (facts.st_mtime_ns, facts.st_size, facts.st_ino)
            elif len(seen) + len(waiting) < _MOST_ENTRIES:
                with os.scandir(path) as entries:
                    waiting += sorted(each.path for each in entries if _matters(each.name))
    return stamps


def _matters(name: str) -> bool:
    # Excel keeps ~$cards.xlsx beside a workbook that is open.
    return not (name.startswith((".", "~$")) or name.endswith(".pdf") or name in _NOT_THE_DECK)
