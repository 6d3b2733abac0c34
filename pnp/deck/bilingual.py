"""A deck that was read in two languages, seen in one of them."""

from dataclasses import replace

from pnp.deck.model import Card, Deck

TITLE = "title"


def card_in(card: Card, index: int) -> Card:
    """The card in the first (0) or the second (1) language alone."""
    wordings = {field: versions[index : index + 1] for field, versions in card.wordings.items()}
    texts = {field: versions[0].text for field, versions in wordings.items()}
    return replace(card, fields={**card.fields, **texts}, wordings=wordings)


def deck_in(deck: Deck, index: int) -> Deck:
    sets = tuple(
        replace(each, cards=tuple(card_in(card, index) for card in each.cards))
        for each in deck.sets
    )
    texts = dict(deck.second_texts if index else deck.texts)
    title = texts.pop(TITLE).text if index else deck.title
    return replace(
        deck,
        title=title,
        languages=(deck.languages[index],),
        sets=sets,
        texts=texts,
        second_texts={},
        each_side=False,
    )
