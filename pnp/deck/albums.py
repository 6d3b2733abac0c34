"""A person's folders of photos, sorted into the sets of a new deck."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pnp.base import limits
from pnp.base.errors import PnpError, Problems
from pnp.base.files import place_of
from pnp.deck.cards import TOO_MANY, slug
from pnp.deck.lines import some_of
from pnp.deck.manifests import exists, missing
from pnp.deck.picture_folders import free_id, natural_order, pictures_in

_DEEPEST = 4
_NOT_ALBUMS = ("output", "templates", "icons", "fonts", "locales", "@eadir", "__macosx")
_NAMELESS = ("album", "photos", "fotos", "pictures", "images", "bilder", "dcim", "downloads", "")


@dataclass(frozen=True, slots=True)
class Album:
    name: str
    title: str
    folder: str
    """Inside the new deck."""
    photos: dict[str, Path]
    """By file name there, where each is now."""
    is_copied: bool


def _folders(root: Path, depth: int = 0) -> Iterator[Path]:
    yield root
    if depth < _DEEPEST:
        inside = (each for each in root.iterdir() if each.is_dir() and not each.is_symlink())
        for each in sorted(inside, key=natural_order):
            wanted = each.name[0] != "." and each.name.lower() not in _NOT_ALBUMS
            if wanted and os.access(each, os.R_OK):
                yield from _folders(each, depth + 1)


def _piles(roots: Sequence[Path], deck: Path, problems: Problems) -> dict[Path, list[Path]]:
    """By the folder that names its set. A folder that is in the deck already stays as it is."""
    piles: dict[Path, list[Path]] = {}
    faults, total = Problems(), 0
    for root in dict.fromkeys(roots):
        for folder in _folders(root):
            stays = folder.is_relative_to(deck)
            owner = folder if stays else root.joinpath(*folder.relative_to(root).parts[:1])
            if photos := pictures_in(folder, problems if stays else faults):
                piles.setdefault(owner, []).extend(photos)
            if (total := total + len(photos)) > limits.CARDS_IN_BUILD:
                message = f"there are too many photos: {TOO_MANY}"
                raise PnpError(message, place_of(root), kind="over-limit")
    problems.add(*(replace(each, severity="warning") for each in faults.errors), *faults.warnings)
    return {owner: list(dict.fromkeys(photos)) for owner, photos in piles.items()}


def _file_names(photos: Iterable[Path]) -> dict[str, Path]:
    """Folders that are merged may share names, and Windows takes no account of capitals."""
    named: dict[str, Path] = {}
    taken: set[str] = set()
    for path in photos:
        name, copy = path.name, 1
        while name.casefold() in taken:
            copy += 1
            name = f"{path.stem} ({copy}){path.suffix}"
        taken.add(name.casefold())
        named[name] = path
    return named


def filled_up(albums: Sequence[Album], fewest: int, problems: Problems) -> list[Album]:
    """With each that has under `fewest` photos put into the largest, so that all can be played.

    A handful of photos is left as it is: it is a start, and more are to come.
    """
    copied = [each for each in albums if each.is_copied]
    small = [each for each in copied if len(each.photos) < fewest]
    if not small or len(copied) < 2 or sum(len(each.photos) for each in copied) < 2 * fewest:
        return list(albums)
    largest = max(copied, key=lambda each: len(each.photos))
    small = [each for each in small if each is not largest]
    photos = _file_names(path for each in (largest, *small) for path in each.photos.values())
    titles = some_of([f'"{each.title}"' for each in small])
    problems.note(
        f'A set needs {fewest} photos, so those of {titles} have joined "{largest.title}".'
    )
    kept = (each for each in albums if each not in small)
    return [replace(each, photos=photos) if each is largest else each for each in kept]


def find_albums(
    roots: Sequence[Path], deck: Path, title: str, reserved: Iterable[str], problems: Problems
) -> list[Album]:
    """One for the photos directly in each root, and one for each folder in it."""
    for root in roots:
        if not exists(root):
            raise PnpError(missing(root, "folder of photos"), kind="missing-file")
        if not root.is_dir():
            message = "this is a file. Name the folder that holds the photos."
            raise PnpError(message, place_of(root), kind="not-a-folder")
    deck, taken, albums = deck.resolve(), set(reserved), []
    for folder, photos in _piles([root.resolve() for root in roots], deck, problems).items():
        own = " ".join(folder.name.encode(errors="replace").decode().replace("_", " ").split())
        heading = title if folder == deck or own.lower() in _NAMELESS else own
        name = free_id(slug(heading) or "photos", taken)
        heading = heading[:1].upper() + heading[1:]
        if folder.is_relative_to(deck):
            inside, named = folder.relative_to(deck).as_posix(), {at.name: at for at in photos}
        else:
            inside, named = f"photos/{name}", _file_names(photos)
        albums.append(Album(name, heading, inside, named, not folder.is_relative_to(deck)))
    return albums
