"""The known decks in each viewer's language, kept at hand so that a page reads no deck files."""

import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from threading import Lock

from msgspec.structs import replace

from pnp.base.errors import PnpError
from pnp.base.folders import bundled
from pnp.deck.model import Card, Deck
from pnp.deck.shelf import known_decks, languages_of
from pnp.games.names import unbroken
from pnp.records.cards import KeptCard, KeptDeck, keep_card, keep_deck
from pnp.records.history import remembered_deck
from pnp.records.rules import KINDS
from pnp.records.store import Records

_FRESH_SECONDS = 20


class _Row:
    """The decks in one language."""

    def __init__(self, language: str | None) -> None:
        self.decks = known_decks(language)
        self.cards = {c.code: (deck, c) for deck in reversed(self.decks) for c in deck.cards()}


class Shelf:
    def __init__(self) -> None:
        self._lock = Lock()
        self._read()

    def _read(self) -> None:
        originals = _Row(None)
        languages: set[str] = set()
        for deck in originals.decks:
            with suppress(PnpError):
                languages.update(languages_of(deck))
        self._rows: dict[str | None, _Row] = {None: originals}
        self._read_at = time.monotonic()
        self.languages = sorted(languages)

    def refresh(self, wanted: str | None = None) -> None:
        """Notice decks that have been built or edited: now and then, or to find a card's code."""
        with self._lock:
            lacking = wanted is not None and wanted not in self._rows[None].cards
            if lacking or time.monotonic() - self._read_at > _FRESH_SECONDS:
                self._read()

    def _row(self, language: str | None) -> _Row:
        with self._lock:
            if language not in self._rows:
                self._rows[language] = _Row(language)
            return self._rows[language]

    @property
    def decks(self) -> list[Deck]:
        """Those that one of our games can play, in the order of the games."""
        decks = self._row(None).decks
        return [deck for kind in KINDS for deck in decks if deck.game == kind]

    def title(self, deck: Deck | KeptDeck, language: str) -> str:
        titles = (each.title for each in self._row(language).decks if each.id == deck.id)
        return next(titles, deck.title)

    def game_title(self, kind: str, language: str) -> str:
        """A game goes by the title of its bundled deck, which is the first on the shelf."""
        titles = (each.title for each in self._row(language).decks if each.game == kind)
        return next(titles, KINDS[kind].title)

    def find(self, code: str, language: str | None) -> tuple[Deck, Card] | None:
        # A card that this language drops may still lie on the table in another.
        return self._row(language).cards.get(code) or self._row(None).cards.get(code)

    def deck_of(self, code: str, language: str, records: Records) -> KeptDeck | None:
        """The deck that holds a card: as it is now, or else as a game remembers it."""
        found = self.find(code, language)
        deck = keep_deck(found[0]) if found else remembered_deck(records, code)
        return deck and _captioned(deck)

    def translated(self, kept: KeptDeck, language: str) -> KeptDeck:
        """A game's own deck, in this language as far as the shelf has it."""
        if kept.language == language:
            return _captioned(kept)
        row = self._row(language)
        sets, cards = dict(kept.sets), []
        for card in kept.cards:
            if found := row.cards.get(card.code):
                sets[card.set] = found[0].set_title(card.set)
            cards.append(replace(card, fields=keep_card(found[1]).fields) if found else card)
        title = self.title(kept, language)
        return _captioned(replace(kept, title=title, sets=sets, cards=tuple(cards)))

    def icon(self, name: str) -> Path | None:
        folders = [bundled("templates"), *(each for deck in self.decks for each in deck.folders)]
        # Matching against the listing keeps a name from being a path.
        icons = (path for folder in folders for path in (folder / "icons").glob("*.svg"))
        return next((path for path in icons if path.stem == name), None)


def _captioned(deck: KeptDeck) -> KeptDeck:
    """Cards as a page names them. One with no words is called as on its front: "Animals · 3"."""
    positions: Counter[str] = Counter()

    def captioned(card: KeptCard) -> KeptCard:
        positions[card.set] += 1
        if card.label != card.id:
            return replace(card, fields={k: unbroken(text) for k, text in card.fields.items()})
        title = f"{deck.sets[card.set]} · {positions[card.set]}"
        return replace(card, fields=card.fields | {"title": title})

    return replace(deck, cards=tuple(map(captioned, deck.cards)))
