"""The decks that this computer knows, so that a scanned code finds its card."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pnp.base.cache import digest
from pnp.base.errors import PnpError, Problems
from pnp.base.files import write_whole
from pnp.base.folders import data_folder
from pnp.deck.catalogs import ADDED, read_catalog
from pnp.deck.decoding import Reading
from pnp.deck.load import load_deck
from pnp.deck.locales import locale_files, locale_folders
from pnp.deck.manifests import MANIFEST, bundled_decks, exists, find_deck
from pnp.deck.model import Card, Deck

FORMAT = 1


class Known(NamedTuple):
    """A deck's source, and how it was read."""

    source: str
    encoding: str | None = None
    sheet: str | None = None
    markup: bool = False
    columns: tuple[tuple[str, str], ...] = ()

    def load(self, language: str | None, problems: Problems | None = None) -> Deck:
        return load_deck(
            self.source,
            language=language,
            encoding=self.encoding,
            sheet=self.sheet,
            markup=self.markup,
            columns=dict(self.columns),
            problems=problems,
        )

    def read(self, language: str | None) -> Deck | None:
        """One bad row must not stop the deck's other printed cards from scanning."""
        with suppress(PnpError, OSError):
            deck = self.load(language, Problems())
            return deck if any(deck.cards()) else None
        return None

    def stamp(self, deck: Deck | None) -> list[object]:
        """A value that changes when the deck is built again or edited, found without reading it."""
        paths = [Path(self.source), _note_of(self.source)]
        if deck:
            paths += [each.source for each in deck.sets if each.source]
            paths += [path for folder in deck.folders for path in folder.glob("*.toml")]
            paths += [path for folder in deck.folders for path in folder.glob("locales/*")]
        stamp: list[object] = []
        for path in paths:
            with suppress(OSError, ValueError):
                status = path.stat()
                stamp.append((path, status.st_mtime_ns, status.st_size))
        return stamp


def _note_of(source: str) -> Path:
    return data_folder() / "decks" / f"{digest(source)}.json"


def remember(
    deck: Deck,
    encoding: str | None = None,
    sheet: str | None = None,
    markup: bool = False,
    columns: Mapping[str, str] | None = None,
) -> None:
    """Note where a deck is. Each has a file of its own, so builds never write over each other."""
    if deck.source not in bundled_decks().values() and exists(deck.source):
        note = {"format": FORMAT, "source": str(deck.source), "encoding": encoding}
        more = {"sheet": sheet, "markup": markup, "columns": columns}
        text = json.dumps(note | {key: value for key, value in more.items() if value})
        with suppress(PnpError):
            write_whole(_note_of(str(deck.source)), text.encode())


def remembered() -> list[Known]:
    """The decks that were built or played here, the latest first."""
    notes = []
    for path in (data_folder() / "decks").glob("*.json"):
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            note = json.loads(path.read_bytes())
            encoding, sheet = (str(note.get(key) or "") or None for key in ("encoding", "sheet"))
            columns = tuple((role, str(name)) for role, name in note.get("columns", {}).items())
            entry = Known(str(Path(note["source"])), encoding, sheet, "markup" in note, columns)
            notes.append((path.stat().st_mtime_ns, entry.source, entry))
    return [note[2] for note in sorted(notes, key=lambda note: note[:2], reverse=True)]


def known() -> list[Known]:
    return [*map(Known, bundled_decks()), *remembered()]


def known_as(name: str) -> Known:
    """The deck named, to be read as it was when it was last built."""
    source = str(find_deck(name, Path()))
    return next((each for each in remembered() if each.source == source), Known(name))


def _translations(deck: Deck) -> dict[str, list[Path]]:
    sources = (deck.source, *(folder / MANIFEST for folder in deck.folders[1:]))
    return locale_files(folder for source in sources for folder in locale_folders(source))


def languages_of(deck: Deck) -> list[str]:
    """The language it was read in, then those it has translations for."""
    return list(dict.fromkeys((deck.language, *sorted(_translations(deck)))))


@cache
def _adds_cards(path: Path, language: str, modified: int) -> bool:
    entries = read_catalog(path, Reading(Problems(), language)).values()
    return any(not entry.id or entry.id.startswith(ADDED) for entry in entries)


def adding_languages(deck: Deck | None) -> Iterator[str]:
    """Those whose translators have added cards. Editions share files, so each is read once."""
    for language, paths in _translations(deck).items() if deck else ():
        with suppress(PnpError, OSError):
            if any(_adds_cards(path, language, path.stat().st_mtime_ns) for path in paths):
                yield language


def find_card(
    code: str, deck: str | None = None, language: str | None = None
) -> tuple[Deck, Card] | None:
    """The card with this code, in the `deck` named or else in any known one."""
    entries = [known_as(deck)] if deck else known()
    # A card that this language drops, or that another adds, may still lie on the table.
    editions = chain(
        ((entry.load if deck else entry.read)(language) for entry in entries),
        (entry.read(None) for entry in entries if language),
        (entry.read(it) for entry in entries for it in adding_languages(entry.read(None))),
    )
    found = ((each, card) for each in editions if each for card in each.cards())
    return next(((each, card) for each, card in found if card.code == code), None)
