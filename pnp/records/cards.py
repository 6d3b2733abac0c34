"""A game's own copy of its deck, so that its history outlives edits to the deck."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase, Refusal
from pnp.deck.codes import in_type, looks_like_code, parse_code
from pnp.records.names import folded, listed, matches, one_line

if TYPE_CHECKING:
    from pnp.deck.model import Card, Deck


class CardName(Struct, frozen=True):
    """A field of a card, as a value in a phrase. `<id>.<field>` is its translation's id."""

    id: str
    field: str
    text: str

    def __str__(self) -> str:
        return self.text


def card_list(values: Iterable[object]) -> object:
    """Several cards as one value, each still a `CardName` inside."""
    return reduce(lambda first, next: Phrase("{first}, {next}", first=first, next=next), values)


class KeptCard(Struct, frozen=True, omit_defaults=True):
    id: str
    set: str
    code: str
    fields: dict[str, str]
    name: str = ""
    """What its deck calls it, where that is not simply its title or its text."""
    count: int = 1

    @property
    def label(self) -> str:
        """What a player would call it."""
        return one_line(self.name or self.fields.get("title") or self.fields.get("text") or self.id)


class KeptDeck(Struct, frozen=True, dict=True):
    id: str
    title: str
    language: str
    game: str | None
    sets: dict[str, str]
    """The printed name of each set, in the deck's order."""
    cards: tuple[KeptCard, ...]
    defaults: dict[str, dict[str, str]] = {}
    """By set."""
    face_sets: tuple[str, ...] = ()

    @cached_property
    def by_code(self) -> dict[str, KeptCard]:
        return {card.code: card for card in self.cards}

    def label(self, code: str) -> str:
        return self.by_code[code].label

    def value(self, card: KeptCard, field: str) -> str:
        """A field as it is printed: the card's own, or else its set's default."""
        return (card.fields.get(field) or self.defaults.get(card.set, {}).get(field, "")).strip()

    def captioned(self) -> "KeptDeck":
        """For pages, where a card with no words is called as on its front: "Animals · 3"."""
        positions: Counter[str] = Counter()
        cards = []
        for card in self.cards:
            positions[card.set] += 1
            caption = f"{self.sets[card.set]} · {positions[card.set]}"
            cards.append(replace(card, name=caption) if card.label == card.id else card)
        return replace(self, cards=tuple(cards))

    def cards_of(self, *sets: str) -> tuple[KeptCard, ...]:
        return tuple(card for card in self.cards if card.set in sets)

    def find(self, typed: str, among: Sequence[KeptCard] | None = None) -> KeptCard:
        """The card meant by an id, a code, an address, or its label or the start of that."""
        cards = self.cards if among is None else among
        if by_id := [card for card in cards if folded(card.id) == folded(typed)]:
            return by_id[0]
        labels = matches(typed, [card.label for card in cards])
        if found := [card for card in cards if card.label in labels]:
            return only_one(typed, found)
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


def only_one(typed: str, found: Sequence[KeptCard]) -> KeptCard:
    """Cards that share a name are offered with their codes."""
    if len(found) == 1:
        return found[0]
    labels = [card.label for card in found]
    offered = (
        f"{card.label} ({in_type(card.code)})" if labels.count(card.label) > 1 else card.label
        for card in found[:6]
    )
    raise Refusal(
        Phrase(
            '"{typed}" could be any of: {cards}. Type more of it, or its code.',
            typed=typed,
            cards=listed(offered),
        )
    )


def keep_card(deck: "Deck", card: "Card") -> KeptCard:
    plain = card.fields.get("title") or card.fields.get("text")
    named = card.name or card.shown("text") or card.from_folder
    name = deck.name_of(card) if named else ""
    if name and any(each.markup for each in deck.sets if each.name == card.set):
        from pnp.typeset import markup

        name = markup.plain(markup.parse_markup(name)).strip() or name
    fields = dict(card.fields)
    return KeptCard(card.id, card.set, card.code, fields, "" if name == plain else name, card.count)


def keep_deck(deck: "Deck") -> KeptDeck:
    sets = {each.name: deck.set_title(each.name) for each in deck.sets}
    cards = tuple(keep_card(deck, card) for card in deck.cards())
    defaults = {each.name: dict(each.defaults) for each in deck.sets if each.defaults}
    return KeptDeck(
        deck.id, deck.title, deck.language, deck.game, sets, cards, defaults, deck.face_sets
    )
