"""What any game's check of its deck needs: that a set is large enough, and a field is valid."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from pnp.base.errors import Problems, did_you_mean
from pnp.base.files import place_of

if TYPE_CHECKING:
    from pnp.deck.model import Card, CardSet, Deck


def copies(deck: Deck, name: str) -> int:
    return sum(card.count for card in deck.cards_of(name))


def set_of(deck: Deck, name: str) -> CardSet:
    return next(each for each in deck.sets if each.name == name)


def value(deck: Deck, card: Card, field: str) -> str:
    return (card.fields.get(field) or set_of(deck, card.set).defaults.get(field, "")).strip()


def has_enough(deck: Deck, name: str, least: int, purpose: str, problems: Problems) -> bool:
    if all(each.name != name for each in deck.sets):
        problems.error(
            f'the game needs a set called "{name}". Add it, or inherit it with '
            f'extends = "{deck.game}".',
            place_of(deck.source),
            kind="missing-set",
        )
    elif (held := copies(deck, name)) < least:
        problems.error(
            f"too few cards: it has {held}, and the game needs at least {least} {purpose}. "
            f'Add {least - held} more, or keep the inherited cards with mode = "add".',
            set_of(deck, name).place,
            kind="too-few-cards",
        )
    return copies(deck, name) >= least


def is_one_of(
    deck: Deck, card: Card, field: str, choices: Collection[str], problems: Problems
) -> bool:
    if (given := value(deck, card, field)) not in choices:
        fault = f'"{given}" is not a valid {field}' if given else f"the {field} is missing"
        problems.error(f"{fault}. {did_you_mean(given, choices)}", card.place, kind="bad-value")
    return given in choices
