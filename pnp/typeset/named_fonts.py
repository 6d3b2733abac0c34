"""Fonts found by the name that a word processor shows, among a deck's or the computer's."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from pnp.base.errors import PnpError
from pnp.typeset.fonts import FILE_SUFFIXES, Face, FontFile, faces_in
from pnp.typeset.typecase import shipped_folders

_USUAL_WIDTH, _REGULAR = 100, 400


class Named(NamedTuple):
    """One design, and the files of its family."""

    path: Path
    face: int
    family: tuple[Path, ...]


class _Entry(NamedTuple):
    path: Path
    face: int
    names: tuple[str, ...]
    """The family's first."""
    weights: tuple[float, float]
    unusual: tuple[bool, float]
    """Whether it is italic, and how far from the usual width."""


def _entry(face: Face) -> _Entry:
    weights = face.nearest_weight(0), face.nearest_weight(1000)
    unusual = face.italic, abs(face.stretch - _USUAL_WIDTH)
    return _Entry(face.path, face.hb.index, face.names, weights, unusual)


def _entries_in(paths: Iterable[Path]) -> Iterator[_Entry]:
    for path in paths:
        with suppress(PnpError):
            yield from map(_entry, faces_in(FontFile.as_now(path)))


def system_folders() -> tuple[Path, ...]:
    home, variable = Path.home(), os.environ.get
    if sys.platform == "win32":
        local = Path(variable("LOCALAPPDATA") or home / "AppData/Local")
        return local / "Microsoft/Windows/Fonts", Path(variable("WINDIR") or "C:/Windows", "Fonts")
    if sys.platform == "darwin":
        return home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")
    shared = (variable("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    own = variable("XDG_DATA_HOME") or home / ".local/share"
    return home / ".fonts", *(Path(folder, "fonts") for folder in (own, *shared) if folder)


def _installed() -> tuple[_Entry, ...]:
    return _scanned(tuple(map(FontFile.as_now, system_folders())))


def _shipped() -> tuple[_Entry, ...]:
    return _scanned(tuple(map(FontFile, shipped_folders())))


@lru_cache(maxsize=2)
def _scanned(folders: tuple[FontFile, ...]) -> tuple[_Entry, ...]:
    """The files are mapped and not read, since a computer may have gigabytes of them."""
    entries: list[_Entry] = []
    for folder in folders:
        for path in sorted(folder.path.rglob("[!.]*")):
            if path.suffix.lower() in FILE_SUFFIXES and path.is_file():
                with suppress(hb.HarfBuzzError, OSError, ValueError):
                    blob = hb.Blob.from_file_path(path)
                    faces = (hb.Face(blob, index) for index in range(hb.Face(blob).count))
                    entries += [_entry(Face(face, "", FontFile(path))) for face in faces]
    return tuple(entries)


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _best(name: str, weight: int, entries: Iterable[_Entry]) -> Named | None:
    entries = [entry for entry in entries if entry.names]
    wanted = _folded(name)
    family = [entry for entry in entries if _folded(entry.names[0]) == wanted]
    matches = family or [entry for entry in entries if wanted in map(_folded, entry.names)]
    # Heavier weights are reached from the regular design, as for a font named by its file.
    weight = min(weight, _REGULAR)

    def distance(entry: _Entry) -> tuple[object, ...]:
        lightest, heaviest = entry.weights
        return *entry.unusual, max(lightest - weight, weight - heaviest, 0)

    if not wanted or not matches:
        return None
    best = min(matches, key=distance)
    files = dict.fromkeys(entry.path for entry in entries if entry.names[0] == best.names[0])
    return Named(best.path, best.face, tuple(files))


def font_among(name: str, weight: int, paths: Iterable[Path]) -> Named | None:
    return _best(name, weight, _entries_in(paths))


def shipped_font(name: str, weight: int) -> Named | None:
    return _best(name, weight, _shipped())


def installed_font(name: str, weight: int) -> Named | None:
    return _best(name, weight, _installed())


def family_names(paths: Iterable[Path]) -> list[str]:
    """Those of these files, then ours, then the computer's."""
    entries = (*_entries_in(paths), *_shipped(), *_installed())
    return list(dict.fromkeys(entry.names[0] for entry in entries if entry.names))
