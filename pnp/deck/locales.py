"""What a deck has to translate, and where its translations are kept."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pnp.base.errors import PnpError, Problems
from pnp.base.files import place_of
from pnp.base.folders import bundled, data_folder
from pnp.deck.bilingual import TITLE
from pnp.deck.catalogs import (
    ADDED,
    PLACEHOLDER,
    SKIP,
    SUFFIXES,
    Entry,
    is_skip,
    read_catalog,
    same_text,
)
from pnp.deck.decoding import Reading
from pnp.deck.languages import normalise_language
from pnp.deck.manifests import is_manifest
from pnp.deck.model import Wording
from pnp.deck.originals import Origin, Original


@dataclass(frozen=True, slots=True)
class Passage:
    """One thing to translate: the title, a field of a card, or a text."""

    id: str
    source: Wording
    note: str
    origin: Origin
    on_card: bool = False
    old_words: str = ""
    """What it said in the deck that it is inherited from, if it has been reworded since."""

    def is_outworn(self, entry: Entry) -> bool:
        """Whether this translates the words that it has replaced."""
        return bool(self.old_words) and same_text(entry.source, self.old_words)

    def fault_in(self, entry: Entry) -> str | None:
        """Why this translation cannot be printed, if it cannot."""
        if self.on_card:
            return None
        if is_skip(entry.translation):
            return f'only a card can be dropped with {SKIP}. Translate "{self.id}".'
        wanted = set(PLACEHOLDER.findall(self.source.text))
        given = set(PLACEHOLDER.findall(entry.translation))
        if lost := ", ".join(sorted(wanted - given)):
            return f'"{self.id}" has lost {lost}. Put it back untranslated: pnp fills it in.'
        if invented := ", ".join(sorted(given - wanted)):
            return f'"{self.id}" has {invented}, which its source has not. Take it out.'
        return None


def passages_of(original: Original, problems: Problems) -> dict[str, Passage]:
    passages: dict[str, Passage] = {}
    for passage in _passages(original):
        first = passages.setdefault(passage.id, passage)
        if first.on_card != passage.on_card or first.id == TITLE != passage.source.place.spot:
            problems.error(
                f'"{passage.id}" also names a text at {first.source.place}, so their translations '
                "would be mixed up. Rename one.",
                passage.source.place,
                kind="repeated-id",
            )
    return passages


def _passages(original: Original) -> Iterator[Passage]:
    deck, notes = original.deck, original.notes
    title = Wording(deck.title, deck.language, place_of(deck.source).at(TITLE))
    yield Passage(TITLE, title, notes.get(TITLE, ""), original.origins[0])
    for card_set in deck.sets:
        for card in card_set.cards:
            origin, note = original.card_origins[card.id], card.fields.get("note", "")
            for field in card_set.translate:
                if text := card.fields.get(field):
                    key = f"{card.id}.{field}"
                    change = original.rewordings.get(key)
                    author, old = (change.origin, change.old_words) if change else (origin, "")
                    source = Wording(text, author.language, card.place)
                    yield Passage(key, source, note, author, on_card=True, old_words=old)
    for key, wording in deck.texts.items():
        if wording.text:
            yield Passage(key, wording, notes.get(key, ""), original.text_origins[key])


def locale_folders(source: Path) -> tuple[Path, ...]:
    """Where a deck's translations are. The first wins, and is where an import goes."""
    if not is_manifest(source):
        # Tables that share a folder must not share translations.
        return (source.parent / "locales" / source.stem,)
    own = source.parent / "locales"
    if source.parent.parent == bundled("decks"):
        return data_folder() / "locales" / source.parent.name, own
    return (own,)


def locale_files(folders: Iterable[Path]) -> dict[str, list[Path]]:
    """By language, the translation files in these folders."""
    files: dict[str, list[Path]] = {}
    for folder in folders:
        for path in sorted(folder.glob("*")):
            if path.suffix.lower() in SUFFIXES:
                with suppress(PnpError):
                    files.setdefault(normalise_language(path.stem), []).append(path)
    return files


class Locales:
    """The stored translations of a deck and of those it extends, read when first needed."""

    def __init__(self, original: Original, problems: Problems, encoding: str | None = None) -> None:
        self._files = {each: locale_files(locale_folders(each.source)) for each in original.origins}
        self._problems = problems
        self._encoding = encoding
        self._catalogs: dict[Path, dict[str, Entry]] = {}

    @property
    def languages(self) -> list[str]:
        return sorted({language for files in self._files.values() for language in files})

    def find(self, passage: Passage, language: str) -> Entry | None:
        replaced = False
        for origin, files in self._files.items():
            for path in files.get(language, ()):
                entry = self._catalog(path, language).get(passage.id)
                if entry and passage.is_outworn(entry):
                    continue
                if entry and (not replaced or same_text(entry.source, passage.source.text)):
                    return entry
            # Decks further up translated the text that this one replaced, perhaps with a copy.
            replaced = replaced or origin == passage.origin
        return None

    def added(self, language: str) -> dict[str, Entry]:
        """The rows that translators added, with or without an id. A deck's own come last."""
        paths = [path for files in self._files.values() for path in files.get(language, ())]
        return {
            key: entry
            for path in reversed(paths)
            for key, entry in self._catalog(path, language).items()
            if not entry.id or entry.id.startswith(ADDED)
        }

    def _catalog(self, path: Path, language: str) -> dict[str, Entry]:
        if path not in self._catalogs:
            self._catalogs[path] = {}
            with self._problems.gathering():
                reading = Reading(self._problems, language, self._encoding)
                self._catalogs[path] = read_catalog(path, reading)
        return self._catalogs[path]
