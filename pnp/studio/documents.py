"""A deck's TOML files, changed with their remarks and order kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from pnp.base.errors import PnpError, Problems
from pnp.base.files import place_of
from pnp.deck.decoding import Reading, decode
from pnp.deck.locales import locale_files, locale_folders
from pnp.deck.model import Deck
from pnp.studio.desk import Desk, manifests_beside
from pnp.studio.history import Draft


def parsed(data: bytes, path: Path) -> Any:
    try:
        return tomlkit.parse(decode(data, place_of(path), Reading(Problems())))
    except TOMLKitError as error:
        raise PnpError(
            f"the studio cannot change this file ({error}). Mend it in an editor.",
            place_of(path),
            kind="bad-toml",
        ) from None


@contextmanager
def editing(draft: Draft, path: Path) -> Iterator[Any]:
    data = draft.read(path) or b""
    document = parsed(data, path)
    yield document
    text = tomlkit.dumps(document)
    text = text.replace("\n", "\r\n") if b"\r\n" in data else text
    draft.write(path, text.encode("utf-8-sig" if data.startswith(b"\xef\xbb\xbf") else "utf-8"))


def append_table(holder: Any, key: str, keys: dict[str, Any]) -> Any:
    """Add a `[[key]]` section, or an item if the file writes that list on one line."""
    if key not in holder:
        holder[key] = tomlkit.aot()
    holder[key].append(keys)
    return holder[key][-1]


def _first_manifest(desk: Desk, deck: Deck, draft: Draft) -> Path:
    """A manifest for a bare table or folder, which changes none of its cards or their codes."""
    path = next((each for each in manifests_beside(deck.source) if not each.exists()), None)
    if path is None:
        raise PnpError(
            "this needs a deck.toml of its own. Move it to a new folder, and open it again.",
            place_of(deck.source),
            kind="already-exists",
        )
    cards = "." if deck.source.is_dir() else deck.source.name
    keys = {"format": 1, "id": deck.id, "title": deck.title, "language": deck.language}
    draft.write(path, tomlkit.dumps(keys | {"sets": [{"name": "cards", "cards": cards}]}).encode())
    for files in locale_files(locale_folders(deck.source)).values():
        for file in files:
            if not (copy := locale_folders(path)[0] / file.name).exists():
                draft.write(copy, file.read_bytes())
    desk.manifest = path
    return path


@contextmanager
def editing_manifest(desk: Desk, deck: Deck, draft: Draft) -> Iterator[Any]:
    known = desk.manifest and draft.read(desk.manifest) is not None and desk.manifest
    with editing(draft, known or _first_manifest(desk, deck, draft)) as manifest:
        yield manifest


@contextmanager
def editing_set(desk: Desk, deck: Deck, draft: Draft, name: str) -> Iterator[Any]:
    """The set's section of the manifest, which is added for a set that is only inherited."""
    with editing_manifest(desk, deck, draft) as manifest:
        own = next((each for each in manifest.get("sets", ()) if each.get("name") == name), None)
        yield append_table(manifest, "sets", {"name": name}) if own is None else own
