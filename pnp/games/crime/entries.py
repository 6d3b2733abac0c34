"""Which detective, card or answer is meant by a typed word."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase, Refusal
from pnp.deck.codes import looks_like_code, parse_code
from pnp.games.crime.events import FOUL_COLOURS, Answer, Verdict
from pnp.games.crime.state import Case
from pnp.records.cards import CardName, card_list, only_one
from pnp.records.names import find_name, folded, matches, parted

Word = TypeVar("Word", bound=str)

ANSWERS: tuple[Answer, ...] = ("yes", "no", "herring")
VERDICTS: tuple[Verdict, ...] = ("right", "wrong", "blocked")


def one_of(typed: str, choices: Sequence[Word]) -> Word | None:
    found = matches(
        "herring" if folded(typed).replace("-", " ") == "red herring" else typed, choices
    )
    return next(word for word in choices if word == found[0]) if len(found) == 1 else None


def says_blocked(typed: str) -> bool:
    return typed.lower() in ("block", "blocked")


def detective(play: Case, typed: str) -> str:
    return find_name(typed, play.state.setup.names)


def colour(typed: str) -> str:
    return one_of(typed, FOUL_COLOURS) or typed


def suspects(play: Case, lists: Sequence[str]) -> tuple[str, ...]:
    return tuple(find_suspect(play, each.strip()) for each in parted(lists))


def find_suspect(play: Case, typed: str) -> str:
    names = {card.id: (card.title,) for card in play.setup.suspects}
    if found := _find(play, typed, names):
        return found
    told = {"typed": typed, "cards": _titles(names)}
    raise Refusal(Phrase('No suspect is called "{typed}". The suspects are: {cards}.', **told))


def find_evidence(play: Case, typed: str) -> str:
    names = {card.id: (card.title, card.trait, card.text) for card in play.setup.evidence}
    if found := _find(play, typed, names):
        return found
    told = {"typed": typed, "cards": _titles(names)}
    raise Refusal(Phrase('No evidence card is called "{typed}". The evidence is: {cards}.', **told))


def _titles(names: Mapping[str, Sequence[str]]) -> object:
    return card_list(CardName(card, "title", title) for card, (title, *_) in names.items())


def _find(play: Case, typed: str, names: Mapping[str, Sequence[str]]) -> str | None:
    """By id, by one of its `names`, by a word of the first of them, or by code."""
    cards = [card for card in play.deck.cards if card.id in names]
    if by_id := [card.id for card in cards if folded(card.id) == folded(typed)]:
        return by_id[0]
    whole = {card: (card, *each) for card, each in names.items()}
    single_words = {card: each[0].split() for card, each in names.items()}
    for choices in (whole, single_words):
        hits = set(matches(typed, [name for each in choices.values() for name in each]))
        if found := [card for card in cards if not hits.isdisjoint(choices[card.id])]:
            return only_one(typed, found).id
    # A word of nine letters has the shape of a code too, and is far likelier to be a wrong name.
    is_code = looks_like_code(typed) and not typed.isalpha()
    with suppress(PnpError):
        is_code = parse_code(typed) in play.deck.by_code or is_code
    return play.deck.find(typed, cards).id if is_code else None
