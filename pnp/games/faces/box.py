"""A deck seen as the Faces box: its faces, impressions, choice cards and pawns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from pnp.base.errors import Advice, Option, Problems
from pnp.base.phrases import Phrase
from pnp.games.boxes import copies, has_enough, is_one_of, set_of, value
from pnp.games.faces.state import (
    COLOURS,
    FACES_IN_HAND,
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    SPACES,
    TURNS_PER_DECK,
)
from pnp.records.cards import KeptCard, KeptDeck

if TYPE_CHECKING:
    from pnp.deck.model import Card, Deck

_USUAL_SETS = ("male", "female", "animal")
"""For a deck that names none, such as one that an old game has kept."""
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
    """The sets that take turns on the board: those that the deck names, or else all it has."""
    filled = dict.fromkeys(card.set for card in face_cards(deck))
    return tuple(name for name in deck.face_sets or _USUAL_SETS if name in filled) or tuple(filled)


def choice_of(deck: KeptDeck, card: KeptCard) -> tuple[int, int] | None:
    """The colour and the number of a choice card."""
    if card.set != CHOICE:
        return None
    colour = _COLOURS.get(deck.value(card, "player"))
    number = _SPACES.get(deck.value(card, "number"))
    return (colour, number) if colour and number else None


def choice_cards(deck: KeptDeck) -> dict[tuple[int, int], KeptCard]:
    return {choice: card for card in deck.cards_of(CHOICE) if (choice := choice_of(deck, card))}


def pawns(deck: KeptDeck) -> dict[int, Pawn]:
    defaults = deck.defaults.get(CHOICE, {})
    printed = {colour: defaults | card.fields for (colour, _), card in choice_cards(deck).items()}
    found = {}
    for number in COLOURS:
        fields = printed.get(number, {})
        name = Phrase("colour {n}", n=number)
        if word := fields.get("pawn"):
            name = _COLOUR_NAMES.get(word) or Phrase("{name}", name=word)
        found[number] = Pawn(number, name, fields.get("colour", ""), fields.get("symbol", ""))
    return found


def check(deck: Deck, players: int | None, problems: Problems) -> list[str]:
    sets, line_up = deck.face_sets or _USUAL_SETS, len(SPACES)
    enough = [
        *(has_enough(deck, name, line_up, "for a line-up", problems) for name in sets),
        has_enough(deck, IMPRESSIONS, 1, "to read out", problems),
        has_enough(deck, CHOICE, FEWEST_PLAYERS * line_up, "for three players", problems),
    ]
    for card in deck.cards_of(IMPRESSIONS):
        if not (card.shown("text") or value(deck, card, "text") or value(deck, card, "image")):
            message = "this impression has no text. Write it in a text column."
            problems.error(message, card.place, kind="missing-text")
    seats = _complete_choice_sets(deck, problems)
    if not all(enough) or seats < FEWEST_PLAYERS:
        return []
    players = max(FEWEST_PLAYERS, min(seats, players or deck.players or MOST_PLAYERS))
    short = [name for name, n in _wanted(sets, players).items() if copies(deck, name) < n]
    for name in short:
        held, wanted = copies(deck, name), _wanted(sets, players)[name]
        fewer = [n for n in range(FEWEST_PLAYERS, players) if _wanted(sets, n)[name] <= held]
        remedy = (
            (f", or play with {fewer[-1]} at most: ", Option("players", fewer[-1])) if fewer else ()
        )
        problems.warn(
            Advice(
                f"too few cards for {players} players: it has {held}, and would run out in the "
                f"first round, which takes {wanted}. Add {wanted - held} more",
                *remedy,
                ".",
            ),
            set_of(deck, name).place,
            kind="too-few-cards",
        )
    return [] if short else [f"There are enough cards for {FEWEST_PLAYERS} to {players} players."]


def _wanted(sets: tuple[str, ...], players: int) -> dict[str, int]:
    """How many cards of each set one cycle of rounds uses."""
    faces = max(len(SPACES) + TURNS_PER_DECK, FACES_IN_HAND * players + 1)
    return dict.fromkeys(sets, faces) | {IMPRESSIONS: TURNS_PER_DECK * len(sets) + players}


def _complete_choice_sets(deck: Deck, problems: Problems) -> int:
    players, numbers = list(_COLOURS), list(_SPACES)
    held: dict[str, dict[str, Card]] = {}
    for card in deck.cards_of(CHOICE):
        valid_player = is_one_of(deck, card, "player", players, problems)
        if is_one_of(deck, card, "number", numbers, problems) and valid_player:
            player, number = value(deck, card, "player"), value(deck, card, "number")
            if (first := held.setdefault(player, {}).setdefault(number, card)) is not card:
                problems.error(
                    f"player {player} already has a {number} ({first.place}). Remove one.",
                    card.place,
                    kind="duplicate-card",
                )
    # Seat n plays set n, so no set may be missing before the last.
    for player in players[: max(map(int, held), default=0)]:
        if lacking := [number for number in numbers if number not in held.get(player, {})]:
            problems.error(
                f"player {player} has no choice card {', '.join(lacking)}. Add a row for each.",
                set_of(deck, CHOICE).place,
                kind="too-few-cards",
            )
            return 0
    return len(held)
