"""Which template a card takes, where its set leaves that to a column: `template = "{kind}"`."""

from pnp.base.errors import Place, PnpError, did_you_mean
from pnp.deck.model import Card, CardSet
from pnp.render.notation import field_name, pieces, placeholders


def columns_choosing(card_set: CardSet) -> list[str]:
    """The fields that the set's templates go by. Raises for one that its table lacks."""
    read = [each for name in (card_set.template, card_set.back) for each in placeholders(name)]
    if not (read and card_set.cards):
        return []
    columns = {name for card in card_set.cards for name in card.fields}
    known = sorted(map(field_name, ("id", *columns, *card_set.defaults)))
    for name, fallback in read:
        if fallback is None and name not in known:
            raise PnpError(
                f'there is no column "{name}" to choose the template by. '
                f"{did_you_mean(name, known)}",
                kind="unknown-field",
            )
    return [each.name for each in read]


def chosen(written: str, usual: str, card: Card, card_set: CardSet) -> tuple[str, Place]:
    """The template's name, and where it was given. A blank cell takes the `usual` one."""
    cells = {**card_set.defaults, **{k: v for k, v in card.fields.items() if v.strip()}}
    columns = {field_name(column): column for column in cells}
    name, place = "", card_set.place
    for piece in pieces(written):
        if isinstance(piece, str):
            name += piece
        elif column := columns.get(piece.name):
            name += cells[column].strip()
            place = card.place.at_column(column) if card.fields.get(column) else place
        elif piece.name == "id" or piece.fallback is not None:
            name += card.id if piece.name == "id" else piece.fallback or ""
        else:
            return usual, place
    return name or usual, place
