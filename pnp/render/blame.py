"""Where to send someone to mend what could not be drawn: a cell, a default, a value or a layer."""

from collections.abc import Sequence

from pnp.base.errors import Place
from pnp.render.layer import Layer
from pnp.render.notation import field_name
from pnp.render.roles import source_columns
from pnp.render.scope import Scope


def place_of_card(scope: Scope, written_at: Place | None = None) -> Place:
    place = written_at or scope.place
    return place.at(f'card "{scope.card.id}"') if scope.card else place


def place_behind(layer: Layer, scope: Scope, written: Sequence[str], message: str = "") -> Place:
    """The source of what the layer's `written` texts came to, about which `message` complains.

    Only a card's own cells are blamed on the card, so any other fault is reported just once.
    """
    behind = scope.names_behind(written)
    quoted = [name for name, text in behind.items() if text and f'"{text}"' in message]
    cells = scope.card.fields if scope.card else {}
    columns = {field_name(column): column for column in cells}
    # A blank cell is at fault only when nothing stands in for it.
    from_card = [
        columns[name]
        for name in quoted or behind
        if name in columns and (cells[columns[name]] or not behind[name])
    ]
    filled = [column for column in from_card if cells[column]]
    if scope.card and from_card:
        return place_of_card(scope).at_column(*source_columns(scope.card, filled or from_card))
    for name in quoted:
        if scope.card_set and name in map(field_name, scope.card_set.defaults):
            return scope.card_set.place.at("defaults")
        if name in scope.values and not scope.own.get(name):
            return scope.values[name].place
    return layer.place
