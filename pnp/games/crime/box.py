"""A deck seen as the Face Crime box: its suspects, evidence and actions, and what it lacks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from pnp.base.errors import PnpError, Problems, did_you_mean
from pnp.base.files import place_of
from pnp.games.boxes import has_enough, is_one_of, value
from pnp.games.crime.events import FOUL_COLOURS
from pnp.games.crime.setup import Action, Evidence, Setup, Suspect
from pnp.games.crime.state import FULL_HAND
from pnp.games.crime.words import ACTIONS
from pnp.records.cards import KeptCard, KeptDeck
from pnp.records.names import one_line

if TYPE_CHECKING:
    from pnp.deck.model import Card, Deck

BACKS = ("red", *FOUL_COLOURS)
FEWEST_SUSPECTS = 2
# Every pair is compared, and the reference sheet is one page.
MOST_SUSPECTS = 200


def read_box(deck: KeptDeck, names: tuple[str, ...], first: str, private: bool) -> Setup:
    def called(card: KeptCard, *fields: str) -> str:
        return next(filter(None, (one_line(deck.value(card, each)) for each in fields)), card.id)

    def cards(set_name: str, field: str) -> list[tuple[KeptCard, str]]:
        given = field in deck.defaults.get(set_name, {})
        held = (c for c in deck.cards_of(set_name) if c.count and (given or field in c.fields))
        return [(card, deck.value(card, field)) for card in held]

    suspects = tuple(
        Suspect(card.id, card.code, card.label, tuple(traits.split()))
        for card, traits in cards("suspects", "traits")
    )
    evidence = tuple(
        Evidence(c.id, c.code, called(c, "title", "trait"), called(c, "text", "title", "trait"), t)
        for c, t in cards("evidence", "trait")
    )
    actions = tuple(
        Action(card.id, card.code, called(card, "title", "action"), action)
        for card, action in cards("actions", "action")
    )
    if len(suspects) < FEWEST_SUSPECTS or not evidence:
        raise PnpError(
            f'The deck "{deck.id}" cannot play Face Crime. That takes a set "suspects" of at least '
            'two cards with a "traits" column, and a set "evidence" with a "trait" column.',
            kind="too-few-cards",
        )
    return Setup(names, first, private, suspects, evidence, actions)


def check(deck: Deck, players: int | None, problems: Problems) -> list[str]:
    has_enough(deck, "suspects", FEWEST_SUSPECTS, "to choose between", problems)
    has_enough(deck, "evidence", 1, "to ask with", problems)
    has_enough(deck, "actions", FULL_HAND, "to fill a hand", problems)
    suspects, evidence, actions = map(deck.cards_of, ("suspects", "evidence", "actions"))
    for card in (*suspects, *evidence, *actions):
        is_one_of(deck, card, "back", BACKS, problems)
    for card in actions:
        is_one_of(deck, card, "action", ACTIONS, problems)
    if actions and all(value(deck, card, "action") != "crime-scene" for card in actions):
        problems.error(
            "no action is a crime-scene, so nobody could accuse. Add one.",
            place_of(deck.source),
            kind="too-few-cards",
        )
    for card in suspects:
        if card.count > 1:
            problems.error(
                "a suspect seen in a hand must not also be the hidden one. Make the count 1.",
                card.place,
                kind="bad-count",
            )
    if len(suspects) > MOST_SUSPECTS:
        problems.error(
            f"the limit is {MOST_SUSPECTS} suspects. Remove some.",
            suspects[MOST_SUSPECTS].place,
            kind="over-limit",
        )
        return []
    if len(suspects) < FEWEST_SUSPECTS or not evidence:
        return []
    return _tell_apart(suspects, _questions(deck, suspects, evidence, problems), problems)


def _questions(
    deck: Deck, suspects: Sequence[Card], evidence: Sequence[Card], problems: Problems
) -> dict[str, set[str]]:
    """By suspect, the traits that they have and that an evidence card asks about."""
    traits = {card.id: value(deck, card, "traits").split() for card in suspects}
    asked: set[str] = set()
    for card in evidence:
        trait = value(deck, card, "trait")
        if len(trait.split()) != 1:
            problems.error(
                "the trait must be one word, as in the suspects' traits.",
                card.place,
                kind="bad-value",
            )
            continue
        asked.add(trait)
        if not value(deck, card, "text"):
            problems.error(
                "the question is missing. Write it in the text column.",
                card.place,
                kind="missing-text",
            )
        having = sum(trait in each for each in traits.values())
        if having in (0, len(suspects)):
            problems.warn(
                f'{"every" if having else "no"} suspect has the trait "{trait}", so asking '
                "tells nothing. Give it to about half of them.",
                card.place,
                kind="idle-question",
            )
    for card in suspects:
        for trait in traits[card.id]:
            if trait not in asked:
                hint = did_you_mean(trait, sorted(asked))
                problems.warn(
                    f'no evidence card asks about "{trait}". {hint}', card.place, kind="idle-trait"
                )
    return {suspect: asked.intersection(each) for suspect, each in traits.items()}


def _tell_apart(
    suspects: Sequence[Card], traits: dict[str, set[str]], problems: Problems
) -> list[str]:
    def name(card: Card) -> str:
        return f"{card.name} ({card.id})" if card.name else card.id

    pairs = [
        (len(traits[one.id] ^ traits[other.id]), one, other)
        for one, other in combinations(suspects, 2)
    ]
    alike = {other.id: (one, other) for differences, one, other in pairs if not differences}
    for one, other in alike.values():
        problems.error(
            f"{name(one)} and {name(other)} cannot be told apart: they answer every question "
            "alike. Give one of them a trait that the other lacks.",
            other.place,
            kind="suspects-alike",
        )
    if alike:
        return []
    fewest = min(differences for differences, _, _ in pairs)
    return [
        f"Every pair of the {len(suspects)} suspects can be told apart, by at least {fewest} "
        f"question{'' if fewest == 1 else 's'}."
    ]
