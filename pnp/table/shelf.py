"""The known decks in each viewer's language, kept at hand so that a page reads no deck files."""

from pathlib import Path
from threading import Lock

from msgspec.structs import replace

from pnp.base.cache import digest
from pnp.base.folders import bundled
from pnp.deck.model import Card, Deck
from pnp.deck.shelf import Known, adding_languages, known, languages_of
from pnp.records.cards import KeptDeck, keep_card, keep_deck
from pnp.records.game import Games
from pnp.records.history import remembered_deck
from pnp.records.store import Records


def deck_key(deck: Deck) -> str:
    """How a form names a deck, without telling where it is on the host's disk."""
    return digest(str(deck.source))


class _Shelved:
    """One deck. A language is read when someone first wants it."""

    def __init__(self, entry: Known) -> None:
        self.entry = entry
        self._editions: dict[str | None, tuple[Deck, dict[str, Card]] | None] = {}
        self.deck: Deck | None = None
        original = self.read(None)
        self.deck = original[0] if original else None
        self.stamp = entry.stamp(self.deck)
        self.languages = languages_of(self.deck) if self.deck else []
        # A translation may add cards of its own.
        editions = (original, *map(self.read, adding_languages(self.deck)))
        self.cards = {
            code: (deck, card)
            for deck, cards in filter(None, reversed(editions))
            for code, card in cards.items()
        }

    def read(self, language: str | None) -> tuple[Deck, dict[str, Card]] | None:
        if language and self.deck and self.deck.languages == (language,):
            language = None
        if language not in self._editions:
            deck = self.entry.read(language)
            self._editions[language] = (deck, {c.code: c for c in deck.cards()}) if deck else None
        return self._editions[language]


class Shelf:
    """Readers take no lock: a refresh puts a new list in place when it is done."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._lock = Lock()
        self._shelved: list[_Shelved] = []
        self.refresh()

    def refresh(self, wanted: str | None = None) -> None:
        """Read the decks that have been built or edited. Only a card not yet known need wait."""
        if self._lock.acquire(blocking=wanted is None or self._holder(wanted) is None):
            try:
                held = {each.entry: each for each in self._shelved}
                self._shelved = [
                    old if old and old.stamp == entry.stamp(old.deck) else _Shelved(entry)
                    for entry, old in ((entry, held.get(entry)) for entry in known())
                ]
            finally:
                self._lock.release()

    def _holder(self, code: str) -> _Shelved | None:
        return next((s for s in self._shelved if code in s.cards), None)

    @property
    def languages(self) -> list[str]:
        return sorted({language for each in self._shelved for language in each.languages})

    @property
    def decks(self) -> list[Deck]:
        """Those that one of our games can play, in the order of the games."""
        decks = [each.deck for each in self._shelved if each.deck]
        return [deck for kind in self._games for deck in decks if deck.game == kind]

    def title(self, deck_id: str, otherwise: str, language: str) -> str:
        editions = (s.read(language) for s in self._shelved if s.deck and s.deck.id == deck_id)
        return next((edition[0].title for edition in editions if edition), otherwise)

    def find(
        self, code: str, language: str | None, deck_id: str | None = None
    ) -> tuple[Deck, Card] | None:
        """An edition may reword a card that it inherits, so the deck named is asked first."""
        named = [each for each in self._shelved if each.deck and each.deck.id == deck_id]
        for each in filter(None, (*named, self._holder(code))):
            # A card that this language drops may still lie on the table in another.
            if (edition := each.read(language)) and code in edition[1]:
                return edition[0], edition[1][code]
            if code in each.cards:
                return each.cards[code]
        return None

    def deck_of(
        self, code: str, language: str, records: Records, deck_id: str | None = None
    ) -> KeptDeck | None:
        """The deck that holds a card: as it is now, or else as a game remembers it."""
        found = self.find(code, language, deck_id)
        deck = keep_deck(found[0]) if found else remembered_deck(records, code)
        return deck and deck.captioned()

    def translated(self, kept: KeptDeck, language: str) -> KeptDeck:
        """A game's own deck, in this language as far as the shelf has it."""
        if kept.language == language:
            return kept.captioned()
        sets, cards = dict(kept.sets), []
        for card in kept.cards:
            if found := self.find(card.code, language, kept.id):
                sets[card.set] = found[0].set_title(card.set)
            cards.append(keep_card(*found) if found else card)
        title = self.title(kept.id, kept.title, language)
        return replace(kept, title=title, sets=sets, cards=tuple(cards)).captioned()

    def icon(self, name: str) -> Path | None:
        folders = [bundled("templates"), *(each for deck in self.decks for each in deck.folders)]
        # Matching against the listing keeps a name from being a path.
        icons = (path for folder in folders for path in (folder / "icons").glob("*.svg"))
        return next((path for path in icons if path.stem == name), None)
