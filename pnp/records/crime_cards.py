"""Which suspect or evidence card is meant by an id, a name, a word of it, or a code."""

from collections.abc import Mapping, Sequence

from pnp.base.errors import PnpError
from pnp.base.phrases import Phrase, Refusal
from pnp.deck.codes import looks_like_code, parse_code
from pnp.games.crime.words import CardName, card_list
from pnp.games.names import folded, matches
from pnp.records.crime import Case


def find_suspect(game: Case, typed: str) -> str:
    cards = game.setup.suspects
    titles = {card.id: CardName(card.id, "title", card.title) for card in cards}
    found = _find(game, typed, titles, {card.id: (card.title,) for card in cards})
    if found is None:
        raise Refusal(
            Phrase(
                'No suspect is called "{typed}". The suspects are: {cards}.',
                typed=typed,
                cards=card_list(titles.values()),
            )
        )
    return found


def find_evidence(game: Case, typed: str) -> str:
    cards = game.setup.evidence
    titles = {card.id: CardName(card.id, "title", card.title) for card in cards}
    names = {card.id: (card.title, card.trait, card.text) for card in cards}
    found = _find(game, typed, titles, names)
    if found is None:
        raise Refusal(
            Phrase(
                'No evidence card is called "{typed}". The evidence is: {cards}.',
                typed=typed,
                cards=card_list(titles.values()),
            )
        )
    return found


def _find(
    game: Case, typed: str, titles: Mapping[str, CardName], names: Mapping[str, Sequence[str]]
) -> str | None:
    if found := [card for card in titles if folded(card) == folded(typed)]:
        return found[0]
    whole = {card: (card, *names[card]) for card in titles}
    single_words = {card: title.text.split() for card, title in titles.items()}
    for choices in (whole, single_words):
        hits = matches(typed, [name for each in choices.values() for name in each])
        found = [card for card in titles if not set(hits).isdisjoint(choices[card])]
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(
                Phrase(
                    '"{typed}" could be any of: {cards}. Type more of it, or its code.',
                    typed=typed,
                    cards=card_list(titles[card] for card in found),
                )
            )
    # A word of nine letters has the shape of a code too, and is far likelier to be a wrong name.
    if not looks_like_code(typed) or (typed.isalpha() and not _is_kept_code(game, typed)):
        return None
    return game.deck.find(typed, [card for card in game.deck.cards if card.id in titles]).id


def _is_kept_code(game: Case, typed: str) -> bool:
    try:
        return parse_code(typed) in game.deck.by_code
    except PnpError:
        return False
