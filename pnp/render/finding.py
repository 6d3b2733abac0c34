"""The file that a card or a template names, however it was spelt."""

import os
import unicodedata
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from pnp.base.errors import PnpError, did_you_mean
from pnp.base.files import place_of
from pnp.base.pictures import PICTURE_SUFFIXES

_DEEPEST, _MOST_ENTRIES = 3, 50_000
# Beside the table's folder, as in data/cards.csv and images/ogre.png.
_PICTURE_FOLDERS = ("art", "artwork", "assets", "graphics", "images", "img", "photos", "pictures")
_NOT_SOURCES = ("output", "node_modules")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _spelt_otherwise(folder: Path, name: str) -> Path | None:
    """The one file that Windows or macOS would have found, or that lacks only its extension."""
    path = folder
    for part in name.split("/"):
        if not (path / part).exists():
            entries = list(path.iterdir())
            near = [entry for entry in entries if _folded(entry.name) == _folded(part)]
            near = near or [entry for entry in entries if _folded(entry.stem) == _folded(part)]
            if len(near) != 1:
                return None
            part = near[0].name
        path /= part
    return path


def find_file(name: str, folders: Sequence[Path], kind: str, advice: str) -> Path:
    name = name.strip().replace("\\", "/")
    if "://" in name or name.startswith("//"):
        raise PnpError(
            f'"{name}" is on the network, and decks never fetch from there. Save the {kind} in '
            "the deck's folder and write its file name.",
            kind="remote-file",
        )
    beside: list[str] = []
    for folder in folders:
        with suppress(OSError, ValueError):
            path = folder / name if (folder / name).is_file() else _spelt_otherwise(folder, name)
            if path and path.is_file():
                return path
            beside += os.listdir((folder / name).parent)  # noqa: PTH208
    hint = did_you_mean(name.rpartition("/")[2], beside)
    raise PnpError(
        f'there is no {kind} "{name}". {hint if hint.startswith("Did") else advice}',
        kind=f"missing-{kind}",
    )


def find_picture(name: str, folders: Sequence[Path], run: object = None) -> Path:
    """A name with no folder also finds the one picture of that name near the first of `folders`.

    Calls that share a `run` look through those folders only once.
    """
    try:
        return find_file(name, folders, "picture", "Check its name and its folder.")
    except PnpError:
        near = _pictures_near(folders[0], run or object()).get(_folded(name.strip()), [])
        if not near:
            raise
    if len(near) > 1:
        one, other = (place_of(path.resolve()) for path in sorted(near)[:2])
        raise PnpError(
            f'"{name.strip()}" could be {one} or {other}. Write its folder and its ending too.',
            kind="ambiguous-picture",
        )
    return near[0]


@lru_cache(maxsize=8)
def _pictures_near(folder: Path, run: object) -> Mapping[str, list[Path]]:
    """By file name, with its ending and without."""
    waiting = deque([(folder, 0)])
    with suppress(OSError):
        beside = (each for each in folder.parent.iterdir() if each != folder)
        waiting += [(each, 1) for each in beside if each.name.lower() in _PICTURE_FOLDERS]
    found: dict[str, list[Path]] = {}
    left = _MOST_ENTRIES
    while waiting and left:
        inside, depth = waiting.popleft()
        with suppress(OSError), os.scandir(inside) as entries:
            for entry in islice(entries, left):
                left -= 1
                if entry.name[0] == "." or entry.name in _NOT_SOURCES:
                    continue
                if entry.is_dir(follow_symlinks=False) and depth < _DEEPEST:
                    waiting.append((Path(entry), depth + 1))
                elif entry.name.lower().endswith(PICTURE_SUFFIXES):
                    for name in (entry.name, entry.name.rpartition(".")[0]):
                        found.setdefault(_folded(name), []).append(Path(entry))
    return found
