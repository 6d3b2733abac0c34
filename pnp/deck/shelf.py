"""The decks that this computer knows, so that a scanned code finds its card."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pnp.base.cache import digest
from pnp.base.errors import PnpError, Problems
from pnp.base.files import write_whole
from pnp.base.folders import data_folder
from pnp.deck.decoding import Reading
from pnp.deck.load import load_deck, load_original
from pnp.deck.locales import Locales
from pnp.deck.manifests import bundled_decks
from pnp.deck.model import Card, Deck

FORMAT = 1


def remember(deck: Deck, encoding: str | None = None) -> None:
    """Note where a deck is. Each has a file of its own, so builds never write over each other."""
    if deck.source not in bundled_decks().values():
        note = {"format": FORMAT, "source": str(deck.source), "encoding": encoding}
        with suppress(PnpError):
            path = data_folder() / "decks" / f"{digest(str(deck.source))}.json"
            write_whole(path, json.dumps(note).encode())


def _remembered() -> list[tuple[str, str | None]]:
    """Each deck's source and encoding, the one built last first."""
    notes = []
    for path in (data_folder() / "decks").glob("*.json"):
        with suppress(OSError, ValueError, KeyError, TypeError):
            note = json.loads(path.read_bytes())
            encoding = str(note["encoding"] or "")
            notes.append((path.stat().st_mtime_ns, str(Path(note["source"])), encoding))
    return [(source, encoding or None) for _, source, encoding in sorted(notes, reverse=True)]


def _shelved(language: str | None) -> Iterator[Deck]:
    for name, encoding in (*((name, None) for name in bundled_decks()), *_remembered()):
        # One bad row must not stop the deck's other printed cards from scanning.
        with suppress(PnpError, OSError):
            deck = load_deck(name, language=language, encoding=encoding, problems=Problems())
            if any(deck.cards()):
                yield deck


def known_decks(language: str | None = None) -> list[Deck]:
    """The bundled decks, then those built here that can still be read."""
    return list(_shelved(language))


def find_card(
    code: str, deck: str | None = None, language: str | None = None
) -> tuple[Deck, Card] | None:
    """The card with this code, in the `deck` named or else in any known one."""
    for each in [load_deck(deck, language=language)] if deck else _shelved(language):
        for card in each.cards():
            if card.code == code:
                return each, card
    # A card that this language drops may still lie on the table in another.
    return find_card(code, deck) if language else None


def languages_of(deck: Deck) -> list[str]:
    """The language it was written in, then those it has translations for."""
    problems = Problems()
    original = load_original(str(deck.source), Reading(problems))
    return list(dict.fromkeys((original.deck.language, *Locales(original, problems).languages)))
