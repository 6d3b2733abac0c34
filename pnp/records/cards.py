"""A game's own copy of its deck, so that its history outlives edits to the deck."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase, Refusal
from pnp.deck.codes import in_type, looks_like_code, parse_code
from pnp.games.names import folded, listed, matches, one_line

if TYPE_CHECKING:
    from pnp.deck.model import Card, Deck


class KeptCard(Struct, frozen=True):
    id: str
    set: str
    code: str
    fields: dict[str, str]

    @property
    def label(self) -> str:
        """What a player would call it: its title, else its text, else its id."""
        return one_line(self.fields.get("title") or self.fields.get("text") or self.id)


class KeptDeck(Struct, frozen=True, dict=True):
    id: str
    title: str
    language: str
    game: str | None
    sets: dict[str, str]
    """The printed name of each set, in the deck's order."""
    cards: tuple[KeptCard, ...]

    @cached_property
    def by_code(self) -> dict[str, KeptCard]:
        return {card.code: card for card in self.cards}

    def label(self, code: str) -> str:
        return self.by_code[code].label

    def cards_of(self, *sets: str) -> tuple[KeptCard, ...]:
        return tuple(card for card in self.cards if card.set in sets)

    def find(self, typed: str, among: Sequence[KeptCard] | None = None) -> KeptCard:
        """The card meant by an id, a code, an address, or its label or the start of that."""
        cards = self.cards if among is None else among
        if by_id := [card for card in cards if folded(card.id) == folded(typed)]:
            return by_id[0]
        labels = matches(typed, [card.label for card in cards])
        if len(set(labels)) == 1:
            return next(card for card in cards if card.label == labels[0])
        if labels:
            raise Refusal(
                Phrase(
                    '"{typed}" could be any of: {cards}. Type more of it, or its code.',
                    typed=typed,
                    cards=listed(list(dict.fromkeys(labels))[:6]),
                )
            )
        if not looks_like_code(typed):
            raise Refusal(
                Phrase(
                    'No card that fits here is called "{typed}". Give its code, printed beside '
                    "the QR.",
                    typed=typed,
                )
            )
        try:
            code = parse_code(typed)
        except PnpError:
            raise Refusal(
                Phrase(
                    '"{typed}" is no card here. If it is a code, it is mistyped: its check '
                    "character does not match.",
                    typed=typed,
                )
            ) from None
        if code not in self.by_code:
            raise Refusal(
                Phrase(
                    "The card {code} is not in this game's deck, {deck}.",
                    code=in_type(code),
                    deck=self.title,
                )
            )
        if self.by_code[code] not in cards:
            raise Refusal(
                Phrase('"{card}" is not the kind of card needed here.', card=self.label(code))
            )
        return self.by_code[code]


def keep_card(card: "Card") -> KeptCard:
    return KeptCard(card.id, card.set, card.code, dict(card.fields))


def keep_deck(deck: "Deck") -> KeptDeck:
    sets = {each.name: deck.set_title(each.name) for each in deck.sets}
    cards = tuple(map(keep_card, deck.cards()))
    return KeptDeck(deck.id, deck.title, deck.language, deck.game, sets, cards)
