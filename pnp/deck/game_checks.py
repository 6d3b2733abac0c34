"""Whether a deck has what its game needs."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from pnp.base.errors import Problems, did_you_mean
from pnp.base.files import place_of
from pnp.deck.model import Card, Deck

LINE_UP = 6
FACES_IN_HAND = 2
FEWEST_PLAYERS, MOST_PLAYERS = 3, 8
FACE_SETS = ("male", "female", "animal")
TURNS_OF_A_SET = 4
HAND = 5
BACKS = ("red", "blue", "green", "purple")
ACTIONS = (
    "crime-scene", "red-herring", "fair-play", "foul-play", "block", "interrogate",
    "full-cooperation",
)  # fmt: skip
# Every pair is compared, and the reference sheet is one page.
MOST_SUSPECTS = 200


def check_game(deck: Deck, problems: Problems) -> list[str]:
    """Add what would spoil the deck's game to `problems`, and say what was proved."""
    if deck.game == "faces":
        return _check_faces(deck, problems)
    if deck.game == "face-crime":
        return _check_face_crime(deck, problems)
    return []


def _copies(cards: Iterable[Card]) -> int:
    return sum(card.count for card in cards)


def _has_enough(deck: Deck, name: str, least: int, purpose: str, problems: Problems) -> bool:
    card_set = next((each for each in deck.sets if each.name == name), None)
    if card_set is None:
        problems.error(
            f'the game needs a set called "{name}". Add it, or inherit it with '
            f'extends = "{deck.game}".',
            place_of(deck.source),
        )
    elif (copies := _copies(card_set.cards)) < least:
        problems.error(
            f"too few cards: it has {copies}, and the game needs at least {least} {purpose}. "
            f'Add {least - copies} more, or keep the inherited cards with mode = "add".',
            card_set.place,
        )
    return card_set is not None and _copies(card_set.cards) >= least


def _value(deck: Deck, card: Card, field: str) -> str:
    defaults = next(each.defaults for each in deck.sets if each.name == card.set)
    return card.fields.get(field) or defaults.get(field, "")


def _is_one_of(
    deck: Deck, card: Card, field: str, choices: Collection[str], problems: Problems
) -> bool:
    value = _value(deck, card, field)
    if value not in choices:
        fault = f'"{value}" is not a valid {field}' if value else f"the {field} is missing"
        problems.error(f"{fault}. {did_you_mean(value, choices)}", card.place)
    return value in choices


def _check_faces(deck: Deck, problems: Problems) -> list[str]:
    enough = [
        *(_has_enough(deck, name, LINE_UP, "for a line-up", problems) for name in FACE_SETS),
        _has_enough(deck, "impressions", 1, "to read out", problems),
        _has_enough(deck, "choice", FEWEST_PLAYERS * LINE_UP, "for three players", problems),
    ]
    for card in deck.cards_of("impressions"):
        if not (_value(deck, card, "text") or _value(deck, card, "image")):
            problems.error("this impression has no text. Write it in a text column.", card.place)
    seats = _complete_choice_sets(deck, problems)
    if not all(enough) or seats < FEWEST_PLAYERS:
        return []
    players = min(seats, deck.players or seats)
    wanted = dict.fromkeys(FACE_SETS, max(LINE_UP + TURNS_OF_A_SET, FACES_IN_HAND * players + 1))
    wanted["impressions"] = TURNS_OF_A_SET * len(FACE_SETS) + players
    short = [each for each in deck.sets if _copies(each.cards) < wanted.get(each.name, 0)]
    for card_set in short:
        problems.warn(
            f"too few cards for {players} players: it has {_copies(card_set.cards)}, and would "
            f"run out in the first round. Add cards until there are {wanted[card_set.name]}.",
            card_set.place,
        )
    return [] if short else [f"There are enough cards for {FEWEST_PLAYERS} to {players} players."]


def _complete_choice_sets(deck: Deck, problems: Problems) -> int:
    players = [str(number) for number in range(1, MOST_PLAYERS + 1)]
    numbers = [str(number) for number in range(1, LINE_UP + 1)]
    held: dict[str, dict[str, Card]] = {}
    for card in deck.cards_of("choice"):
        valid_player = _is_one_of(deck, card, "player", players, problems)
        if _is_one_of(deck, card, "number", numbers, problems) and valid_player:
            player, number = _value(deck, card, "player"), _value(deck, card, "number")
            if (first := held.setdefault(player, {}).setdefault(number, card)) is not card:
                problems.error(
                    f"player {player} already has a {number} ({first.place}). Remove one.",
                    card.place,
                )
    # Seat n plays set n, so no set may be missing before the last.
    for player in players[: max(map(int, held), default=0)]:
        if lacking := [number for number in numbers if number not in held.get(player, {})]:
            problems.error(
                f"player {player} has no choice card {', '.join(lacking)}. Add a row for each.",
                next(each.place for each in deck.sets if each.name == "choice"),
            )
            return 0
    return len(held)


def _check_face_crime(deck: Deck, problems: Problems) -> list[str]:
    _has_enough(deck, "suspects", 2, "to choose between", problems)
    _has_enough(deck, "evidence", 1, "to ask with", problems)
    _has_enough(deck, "actions", HAND, "to fill a hand", problems)
    suspects, evidence, actions = map(deck.cards_of, ("suspects", "evidence", "actions"))
    for card in (*suspects, *evidence, *actions):
        _is_one_of(deck, card, "back", BACKS, problems)
    for card in actions:
        _is_one_of(deck, card, "action", ACTIONS, problems)
    if actions and all(_value(deck, card, "action") != "crime-scene" for card in actions):
        problems.error(
            "no action is a crime-scene, so nobody could accuse. Add one.", place_of(deck.source)
        )
    for card in suspects:
        if card.count > 1:
            problems.error(
                "a suspect seen in a hand must not also be the hidden one. Make the count 1.",
                card.place,
            )
    if len(suspects) > MOST_SUSPECTS:
        problems.error(
            f"the limit is {MOST_SUSPECTS} suspects. Remove some.", suspects[MOST_SUSPECTS].place
        )
        return []
    if len(suspects) < 2 or not evidence:
        return []
    return _tell_apart(suspects, _questions(deck, suspects, evidence, problems), problems)


def _questions(
    deck: Deck, suspects: Sequence[Card], evidence: Sequence[Card], problems: Problems
) -> dict[str, set[str]]:
    """By suspect, the traits that they have and that an evidence card asks about."""
    traits = {card.id: _value(deck, card, "traits").split() for card in suspects}
    asked: set[str] = set()
    for card in evidence:
        trait = _value(deck, card, "trait")
        if len(trait.split()) != 1:
            problems.error("the trait must be one word, as in the suspects' traits.", card.place)
            continue
        asked.add(trait)
        if not _value(deck, card, "text"):
            problems.error("the question is missing. Write it in the text column.", card.place)
        having = sum(trait in each for each in traits.values())
        if having in (0, len(suspects)):
            problems.warn(
                f'{"every" if having else "no"} suspect has the trait "{trait}", so asking '
                "tells nothing. Give it to about half of them.",
                card.place,
            )
    for card in suspects:
        for trait in traits[card.id]:
            if trait not in asked:
                hint = did_you_mean(trait, sorted(asked))
                problems.warn(f'no evidence card asks about "{trait}". {hint}', card.place)
    return {suspect: asked.intersection(each) for suspect, each in traits.items()}


def _tell_apart(
    suspects: Sequence[Card], traits: dict[str, set[str]], problems: Problems
) -> list[str]:
    def name(card: Card) -> str:
        return f"{card.fields['title']} ({card.id})" if card.fields.get("title") else card.id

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
        )
    if alike:
        return []
    fewest = min(differences for differences, _, _ in pairs)
    return [
        f"Every pair of the {len(suspects)} suspects can be told apart, by at least {fewest} "
        f"question{'' if fewest == 1 else 's'}."
    ]
