"""What a game starts from. It keeps its cards, since a game outlives edits to its deck."""

from typing import TYPE_CHECKING

from msgspec import Struct

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase, Refusal
from pnp.games.names import one_line

if TYPE_CHECKING:
    from pnp.deck.model import Card, Deck


class Suspect(Struct, frozen=True):
    id: str
    code: str
    title: str
    traits: tuple[str, ...]


class Evidence(Struct, frozen=True):
    id: str
    code: str
    title: str
    text: str
    trait: str


class Action(Struct, frozen=True):
    id: str
    code: str
    title: str
    action: str


class Setup(Struct, frozen=True):
    names: tuple[str, ...]
    """In seat order, clockwise."""
    first: str
    private: bool
    suspects: tuple[Suspect, ...]
    evidence: tuple[Evidence, ...]
    actions: tuple[Action, ...] = ()

    def suspect(self, card_id: str) -> Suspect:
        for card in self.suspects:
            if card.id == card_id:
                return card
        raise Refusal(Phrase('"{card}" is not a suspect in this game.', card=card_id))

    def question(self, card_id: str) -> Evidence:
        for card in self.evidence:
            if card.id == card_id:
                return card
        raise Refusal(Phrase('"{card}" is not an evidence card in this game.', card=card_id))


def _field(card: "Card", *names: str) -> str:
    """The first of these fields that is filled in, on one line; else the card's id."""
    filled = (one_line(card.fields.get(name, "")) for name in names)
    return next(filter(None, filled), card.id)


def setup_from(deck: "Deck", names: tuple[str, ...], first: str, private: bool) -> Setup:
    suspects = tuple(
        Suspect(card.id, card.code, _field(card, "title"), tuple(card.fields["traits"].split()))
        for card in deck.cards_of("suspects")
        if card.count and "traits" in card.fields
    )
    evidence = tuple(
        Evidence(
            card.id,
            card.code,
            title=_field(card, "title", "trait"),
            text=_field(card, "text", "title", "trait"),
            trait=card.fields["trait"].strip(),
        )
        for card in deck.cards_of("evidence")
        if card.count and "trait" in card.fields
    )
    actions = tuple(
        Action(card.id, card.code, _field(card, "title", "action"), card.fields["action"].strip())
        for card in deck.cards_of("actions")
        if card.count and "action" in card.fields
    )
    if len(suspects) < 2 or not evidence:
        raise PnpError(
            f'The deck "{deck.id}" cannot play Face Crime. That takes a set "suspects" of at least '
            'two cards with a "traits" column, and a set "evidence" with a "trait" column.'
        )
    return Setup(names, first, private, suspects, evidence, actions)
