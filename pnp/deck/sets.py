"""The sets of a manifest, laid over those that it inherits."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from pnp.base.errors import Place, PnpError, did_you_mean, problem
from pnp.base.files import place_of
from pnp.base.lengths import CARD_SIZES, Size, parse_size
from pnp.deck.cards import COLUMNS, make_cards, table_rows
from pnp.deck.decoding import Reading
from pnp.deck.manifests import SetEntry, exists, is_manifest, missing, path_from
from pnp.deck.model import Card, CardSet
from pnp.deck.picture_folders import picture_rows
from pnp.deck.tables import column_name


def read_sets(
    entries: Sequence[SetEntry],
    inherited: Iterable[CardSet],
    deck_id: str,
    source: Path,
    reading: Reading,
) -> tuple[tuple[CardSet, ...], list[Card]]:
    """All the sets, and those of their cards that this deck defines."""
    problems = reading.problems
    sets = {each.name: each for each in inherited}
    inherited_names = list(sets)
    seen: set[str] = set()
    own: list[Card] = []
    for entry in entries:
        place = place_of(source).at(f'set "{entry.name}"')
        if entry.name in seen:
            problems.error("two sets have this name. Rename one.", place)
            continue
        seen.add(entry.name)
        if entry.name not in sets and (fault := _fault_in_new_set(entry, inherited_names)):
            problems.error(fault, place)
        if entry.mode == "drop":
            sets.pop(entry.name, None)
            continue
        blank = CardSet(entry.name, (), CARD_SIZES["poker"], "basic", "basic-back", place)
        card_set = _restyled(sets.get(entry.name, blank), entry, place)
        with problems.gathering(place):
            card_set = replace(card_set, size=_size(entry, card_set.size))
        if entry.cards:
            cards: list[Card] = []
            with problems.gathering():
                cards = _read_cards(entry, deck_id, source, place, reading)
            kept = card_set.cards if entry.mode == "add" else ()
            added = [replace(c, position=c.position + len(kept)) for c in cards] if kept else cards
            card_set = replace(card_set, cards=(*kept, *added))
            own += cards
        if entry.translate and card_set.cards:
            with problems.gathering(place):
                _check_translated_fields(card_set)
        sets[entry.name] = card_set
    return tuple(sets.values()), own


def _fault_in_new_set(entry: SetEntry, inherited: Sequence[str]) -> str | None:
    if inherited and (entry.mode != "replace" or not entry.cards):
        return f"no set of this name is inherited. {did_you_mean(entry.name, inherited)}"
    if not entry.cards:
        return 'cards is missing. Name a table or a folder of pictures: cards = "cards.csv".'
    return None


def _field_name(written: str) -> str:
    name = column_name(written)
    return COLUMNS.get(name, name)


def _restyled(base: CardSet, entry: SetEntry, place: Place) -> CardSet:
    translate = base.translate if entry.translate is None else entry.translate
    defaults = {_field_name(name): str(value) for name, value in entry.defaults.items()}
    return replace(
        base,
        template=entry.template or base.template,
        back=entry.back or base.back,
        place=place,
        defaults={**base.defaults, **defaults},
        translate=tuple(dict.fromkeys(map(_field_name, translate))),
        per_player=base.per_player if entry.per_player is None else entry.per_player,
        shape=entry.shape or base.shape,
        markup=base.markup if entry.markup is None else entry.markup,
        columns={
            role: header if isinstance(header, str) else "+".join(header)
            for role, header in entry.columns.items()
        },
        names=base.names if entry.names is None else entry.names,
    )


def _size(entry: SetEntry, inherited: Size) -> Size:
    size = parse_size(entry.size, CARD_SIZES) if entry.size else inherited
    landscape = entry.landscape
    if landscape is None:
        landscape = size.width > size.height or inherited.width > inherited.height
    return size if landscape == (size.width > size.height) else size.turned()


def _read_cards(
    entry: SetEntry, deck_id: str, source: Path, place: Place, reading: Reading
) -> list[Card]:
    path = path_from(source.parent, entry.cards or "") if is_manifest(source) else source
    if not exists(path):
        raise PnpError(missing(path, "table or folder"), place)
    if path.is_dir():
        # Cameras and people reuse names: male/01.jpg and female/01.jpg are different cards.
        prefix = "" if entry.name == "cards" else f"{entry.name}-photo-"
        rows = picture_rows(path, reading.problems, prefix)
        cards = make_cards(rows, deck_id, entry.name, path, reading.problems)
        return [replace(card, from_folder=True) for card in cards]
    rows = table_rows(path, reading, entry.sheet)
    return make_cards(rows, deck_id, entry.name, path.parent, reading.problems)


def _check_translated_fields(card_set: CardSet) -> None:
    fields = dict.fromkeys(name for card in card_set.cards for name in card.fields)
    unknown = [name for name in card_set.translate if name not in (*fields, "title", "text")]
    if unknown:
        raise PnpError.of(
            problem(
                f'translate names "{name}", which is not a column. {did_you_mean(name, fields)}',
                kind="unknown-column",
            )
            for name in unknown
        )
