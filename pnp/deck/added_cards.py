"""Cards that a translator adds, in one language, by writing rows with no id."""

import hashlib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from pnp.base.errors import Problems
from pnp.deck.catalogs import ADDED, Entry, is_skip, same_text
from pnp.deck.codes import card_code
from pnp.deck.locales import Passage
from pnp.deck.model import Card, CardSet, Deck, Wording


def _field_with_words(card_set: CardSet) -> str | None:
    filled = {name for card in card_set.cards for name, text in card.fields.items() if text}
    return next(
        (name for name in ("text", *card_set.translate) if name in filled & {*card_set.translate}),
        None,
    )


def _set_for(entry: Entry, deck: Deck) -> CardSet | None:
    """The set of the card above it, or else the largest set of cards with words."""
    sets = [each for each in deck.sets if _field_with_words(each)]
    above = entry.below.rpartition(".")[0]
    for card_set in sets:
        if entry.below.startswith(f"{ADDED}{card_set.name}:") or any(
            card.id == above for card in card_set.cards
        ):
            return card_set
    return max(sets, key=lambda each: len(each.cards), default=None)


def with_ids(
    entries: Mapping[str, Entry], deck: Deck, passages: Mapping[str, Passage], problems: Problems
) -> dict[str, Entry]:
    """The entries, each added row under an id made of its set and its words.

    Printed codes depend on that id, so the way it is made can never change.
    """
    named: dict[str, Entry] = {}
    for entry in entries.values():
        if not entry.id:
            card_set = _set_for(entry, deck)
            lost_its_id = any(same_text(entry.source, p.source.text) for p in passages.values())
            if lost_its_id or not card_set:
                problems.error(
                    "this translation has no id (in PO, msgctxt). Copy it from a fresh export.",
                    entry.place,
                    kind="missing-id",
                )
                continue
            words = unicodedata.normalize("NFC", " ".join(entry.translation.split()))
            digest = hashlib.sha256(words.encode()).hexdigest()[:8]
            entry = replace(entry, id=f"{ADDED}{card_set.name}:{digest}")
        named[entry.id] = entry
    return named


def added_cards(
    deck: Deck, card_set: CardSet, entries: Iterable[Entry], language: str, asked: tuple[str, ...]
) -> Iterator[Card | None]:
    """A set's cards that exist in `language` alone. None for one that cannot be had as `asked`."""
    prefix = f"{ADDED}{card_set.name}:"
    own = [e for e in entries if e.id.startswith(prefix) and not is_skip(e.translation)]
    field = _field_with_words(card_set) if own else None
    if not field:
        return
    last = max(card.position for card in card_set.cards)
    for position, entry in enumerate(own, last + 1):
        written = {language: entry.words}
        if entry.source and not entry.is_different:
            written.setdefault(deck.language, entry.source)
        if not {*asked} <= {*written}:
            yield None
            continue
        card_id = f"{card_set.name}-{entry.id.removeprefix(prefix)}"
        wordings = tuple(Wording(written[code], code, entry.place) for code in asked)
        yield replace(
            card_set.cards[-1],
            id=card_id,
            code=card_code(deck.id, card_id),
            count=1,
            fields={field: wordings[0].text},
            position=position,
            place=entry.place,
            wordings={field: wordings},
        )
