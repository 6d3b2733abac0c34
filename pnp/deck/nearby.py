"""Pictures that a table names without their folder."""

import os
import unicodedata
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pnp.deck.headings import meaning_of

PICTURE_SUFFIXES = (
    ".jpg", ".jpeg", ".png", ".webp", ".heic", ".tif", ".tiff", ".gif", ".svg", ".bmp", ".avif",
)  # fmt: skip
_DEPTH = 3
_ENTRIES = 20_000
_NOT_SOURCES = ("output", "node_modules", "venv")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class Nearby:
    """The pictures in a table's folder, in those inside it, and in picture folders beside it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find(self, name: str) -> list[str]:
        """Where a picture of this name may be, from the table's folder."""
        name = name.replace("\\", "/")
        if os.path.isfile(self._folder / name):  # noqa: PTH113 - Path's raises for a long name
            return [name]
        folder, _, file = _folded(name).rpartition("/")
        paths = self._by_name.get(file, [])
        beside = [path for path in paths if _folded(path.rpartition("/")[0]) == folder]
        if beside:
            return [name]
        if name.startswith("/"):
            # A web page names its pictures from the top of its site.
            return [path for path in paths if f"/{_folded(path)}".endswith(_folded(name))]
        return [] if folder else paths

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in sorted(self._pictures()):
            file = _folded(path.rpartition("/")[2])
            for name in (file, file.rpartition(".")[0]):
                by_name.setdefault(name, []).append(path)
        return by_name

    def _pictures(self) -> Iterator[str]:
        waiting, seen = deque([("", 0), ("../", 0)]), 0
        while waiting and seen < _ENTRIES:
            folder, depth = waiting.popleft()
            with suppress(OSError), os.scandir(self._folder / folder) as entries:
                for entry in entries:
                    if (seen := seen + 1) > _ENTRIES:
                        break
                    if entry.name.lower().endswith(PICTURE_SUFFIXES) and entry.name[0] != ".":
                        yield from [folder + entry.name] if folder != "../" else ()
                    elif depth < _DEPTH and self._is_worth_opening(entry, folder):
                        waiting.append((f"{folder}{entry.name}/", depth + 1))

    def _is_worth_opening(self, entry: os.DirEntry[str], folder: str) -> bool:
        if entry.name[0] == "." or entry.name in _NOT_SOURCES or not entry.is_dir():
            return False
        for_pictures = meaning_of(entry.name) == "image" or entry.name.lower() == "assets"
        return folder != "../" or (for_pictures and entry.name != self._folder.name)
