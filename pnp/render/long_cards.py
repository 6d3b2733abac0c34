"""The cards of a guessed list that may be too wordy for one side of the default card."""

from collections.abc import Collection

from pnp.base.errors import Advice, Option, Problems
from pnp.base.lengths import Size
from pnp.deck.lines import some_of
from pnp.deck.model import Card, CardSet, Deck
from pnp.deck.own_templates import own_template
from pnp.render.roles import in_parts

LONG_BASIC = "print/basic-long.toml"
# Of the card's area. This much for each character surely fits, even over three rows of stats.
_SQUARE_MM = 22
_SQUARE_MM_UNDER_PICTURE = 50
_LINE_CHARACTERS = 30


def is_basic(card_set: CardSet, deck: Deck) -> bool:
    """Whether the set has the default card, and no copy of it that its author may have changed."""
    return card_set.template == "basic" and not own_template("basic", deck.folders)


def is_guessed(card: Card) -> bool:
    """Whether its words come by a guess, or by columns that the user gave in place of one."""
    roles = card.roles.parts.roles if card.roles.parts else card.roles
    return bool(roles.worded)


def may_be_long(card: Card, size: Size) -> bool:
    """Only these are tried out first, which takes time."""
    whole = in_parts(card)
    texts = list(filter(None, map(whole.shown, ("text", "details", "flavour"))))
    weight = sum(len(text.encode()) + _LINE_CHARACTERS * text.count("\n") for text in texts)
    weight += _LINE_CHARACTERS * (len(texts) + whole.shown("stats").count("\n") // 4)
    needs = _SQUARE_MM_UNDER_PICTURE if whole.shown("image") else _SQUARE_MM
    return is_guessed(card) and weight * needs > size.width * size.height


def _name(card: Card) -> str:
    return " ".join((card.name or card.shown("text") or card.id).split())[:40]


def note_long_cards(cards: Collection[Card], problems: Problems) -> None:
    if cards:
        names = some_of([f'"{_name(in_parts(card))}"' for card in cards], 3)
        advice = Advice(
            f"Too long for one side, and continued on the back or a further card: {names}. "
            "For more room use ",
            Option("size", "tarot"),
            ", or print less with ",
            Option("columns"),
            ".",
        )
        problems.note(advice)
