"""A deck seen as the Faces box: its faces, impressions, choice cards and pawns."""

from msgspec import Struct

from pnp.base.phrases import Phrase
from pnp.deck.game_checks import FACE_SETS
from pnp.games.faces.state import COLOURS, SPACES
from pnp.records.cards import KeptCard, KeptDeck

IMPRESSIONS, CHOICE = "impressions", "choice"
_COLOUR_NAMES = {
    phrase.template: phrase
    for phrase in (
        Phrase("blue"),
        Phrase("orange"),
        Phrase("green"),
        Phrase("yellow"),
        Phrase("pink"),
        Phrase("sky"),
        Phrase("purple"),
        Phrase("black"),
    )
}
_COLOURS = {str(number): number for number in COLOURS}
_SPACES = {str(number): number for number in SPACES}


class Pawn(Struct, frozen=True):
    number: int
    name: Phrase
    colour: str
    """As the deck writes it; blank, like the symbol, if the deck has no such choice cards."""
    symbol: str


def face_cards(deck: KeptDeck) -> tuple[KeptCard, ...]:
    return tuple(card for card in deck.cards if card.set not in (IMPRESSIONS, CHOICE))


def face_sets(deck: KeptDeck) -> tuple[str, ...]:
    """The sets that take turns on the board: those of the rules, or else the deck's own."""
    filled = dict.fromkeys(card.set for card in face_cards(deck))
    return tuple(name for name in FACE_SETS if name in filled) or tuple(filled)


def choice_of(card: KeptCard) -> tuple[int, int] | None:
    """The colour and the number of a choice card."""
    if card.set != CHOICE:
        return None
    colour = _COLOURS.get(card.fields.get("player", "").strip())
    number = _SPACES.get(card.fields.get("number", "").strip())
    return (colour, number) if colour and number else None


def choice_cards(deck: KeptDeck) -> dict[tuple[int, int], KeptCard]:
    return {choice: card for card in deck.cards_of(CHOICE) if (choice := choice_of(card))}


def pawns(deck: KeptDeck) -> dict[int, Pawn]:
    printed = {colour: card.fields for (colour, _), card in choice_cards(deck).items()}
    found = {}
    for number in COLOURS:
        fields = printed.get(number, {})
        name = Phrase("colour {n}", n=number)
        if word := fields.get("pawn"):
            name = _COLOUR_NAMES.get(word) or Phrase("{name}", name=word)
        found[number] = Pawn(number, name, fields.get("colour", ""), fields.get("symbol", ""))
    return found
