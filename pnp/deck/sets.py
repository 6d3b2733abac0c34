"""The sets of a manifest, laid over those that it inherits."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from pathlib import Path

from pnp.base.errors import Place, PnpError, Problems, did_you_mean, problem
from pnp.base.files import place_of
from pnp.base.lengths import CARD_SIZES, Size, parse_size
from pnp.base.shapes import regular
from pnp.deck.cards import COLUMNS, make_cards, table_rows
from pnp.deck.decoding import Reading
from pnp.deck.headers import column_name
from pnp.deck.inheriting import Changes, laid_over
from pnp.deck.manifests import Manifest, Records, SetEntry, exists, is_manifest, missing, path_from
from pnp.deck.model import Card, CardSet, Deck
from pnp.deck.own_templates import own_headings
from pnp.deck.picture_folders import picture_rows
from pnp.deck.tables import Row

# Dark enough for white lettering, and unlike the colours of the bundled sets.
_SET_COLOURS = ("#6a3d9a", "#0f6e6e", "#a8326e", "#8a5214", "#3b4aa0", "#5c6b12")


def read_sets(
    manifest: Manifest,
    base: Deck,
    deck_id: str,
    source: Path,
    reading: Reading,
    records: Records | None,
) -> tuple[tuple[CardSet, ...], Changes]:
    """All the sets of a deck that extends `base`, which may be empty."""
    problems, changes = reading.problems, Changes()
    sets = {each.name: replace(each, source=None, sheet=None) for each in base.sets}
    inherited_names = list(sets)
    seen: set[str] = set()
    for entry in manifest.sets:
        place = place_of(source).at(f'set "{entry.name}"')
        if entry.name in seen:
            problems.error("two sets have this name. Rename one.", place, kind="repeated-name")
            continue
        seen.add(entry.name)
        if entry.name not in sets and (fault := _fault_in_new_set(entry, inherited_names)):
            problems.error(fault, place, kind="unknown-set")
        if entry.mode == "drop":
            sets.pop(entry.name, None)
            continue
        card_set = sets.get(entry.name) or _new_set(entry, manifest, base, place)
        card_set = _restyled(card_set, entry, place)
        with problems.gathering(place):
            card_set = replace(card_set, size=_size(entry, card_set))
        if entry.edition:
            with problems.gathering(place):
                chosen = _in_edition(card_set, base, entry.edition)
                changes.dropped += len(card_set.cards) - len(chosen)
                card_set = replace(card_set, cards=chosen)
        if entry.cards:
            path = path_from(source.parent, entry.cards) if is_manifest(source) else source
            kept = card_set.cards if entry.mode == "add" else ()
            card_set = replace(card_set, cards=kept, source=path, sheet=entry.sheet)
            card_set = replace(card_set, mode=entry.mode)
            last = max((card.position for card in base.cards_of(entry.name) if kept), default=0)
            with problems.gathering():
                template = None if manifest.game or base.game else card_set.template
                own = own_headings(card_set.template, (source.parent, *base.folders))
                rows, folder = _rows(card_set, path, reading, template, records, own)
                old, new = _made(rows, folder, card_set, deck_id, problems, changes)
                new = [replace(c, position=c.position + last) for c in new] if last else new
                changes.own += new
                card_set = replace(card_set, cards=(*old, *new))
                if new and entry.translate is None:
                    worded = dict.fromkeys((*card_set.translate, *new[0].roles.worded))
                    card_set = replace(card_set, translate=tuple(worded))
        if entry.translate and card_set.cards:
            with problems.gathering(place):
                _check_translated_fields(card_set)
        sets[entry.name] = card_set
    return tuple(sets.values()), changes


def _new_set(entry: SetEntry, manifest: Manifest, base: Deck, place: Place) -> CardSet:
    """A new set of faces looks like the inherited ones, in a colour of its own."""
    name, look = entry.name, "basic" if entry.shape in (None, "rect") else "tokens"
    blank = CardSet(name, (), CARD_SIZES["poker"], look, f"{look}-back", place)
    if name not in (manifest.face_sets or ()):
        return blank
    blank = replace(blank, template="face", back="face-back")
    like = next((each for each in base.sets if each.name in base.face_sets), blank)
    inherited = {each.name for each in base.sets}
    number = [each for each in manifest.face_sets or () if each not in inherited].index(name)
    colour = _SET_COLOURS[number % len(_SET_COLOURS)]
    defaults = {"colour": colour, "back_colour": colour, "focus": "50% 30%"}
    return replace(blank, size=like.size, template=like.template, back=like.back, defaults=defaults)


def _in_edition(card_set: CardSet, base: Deck, name: str) -> tuple[Card, ...]:
    choosing = [key for key, each in base.editions.items() if card_set.name in each.sets]
    if name not in choosing:
        raise PnpError(
            f'no inherited edition "{name}" chooses cards of this set. '
            f"{did_you_mean(name, choosing)}",
            kind="unknown-edition",
        )
    choice = base.editions[name].sets[card_set.name]
    if isinstance(choice, int):
        return card_set.cards[:choice]
    ids = set(choice)
    return tuple(card for card in card_set.cards if card.id in ids)


def _fault_in_new_set(entry: SetEntry, inherited: Sequence[str]) -> str | None:
    if inherited and (entry.mode != "replace" or not entry.cards):
        return f"no set of this name is inherited. {did_you_mean(entry.name, inherited)}"
    if entry.mode == "drop":
        return 'only an inherited set can be dropped. Remove this one, or add extends = "...".'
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


def _size(entry: SetEntry, card_set: CardSet) -> Size:
    inherited = card_set.size
    size = parse_size(entry.size, CARD_SIZES) if entry.size else inherited
    # Only someone who gives both lengths, and unequal ones, wants an oval or a squashed hexagon.
    measured = entry.size and entry.size.strip().lower() not in CARD_SIZES
    if (entry.shape or entry.size) and (not measured or size.width == size.height):
        size = regular(card_set.shape, size)
    landscape = entry.landscape
    if landscape is None:
        landscape = size.width > size.height or inherited.width > inherited.height
    return size if landscape == (size.width > size.height) else size.turned()


def _rows(
    card_set: CardSet,
    path: Path,
    reading: Reading,
    template: str | None,
    records: Records | None,
    own: Set[str],
) -> tuple[Iterable[Row], Path]:
    """The rows, and the folder that their pictures are named from."""
    if records is None and not exists(path):
        raise PnpError(missing(path, "table or folder"), card_set.place, kind="missing-file")
    if path.is_dir():
        return picture_rows(path, reading, card_set.name), path
    sheet, columns = card_set.sheet, card_set.columns
    rows = table_rows(
        path, reading, sheet, columns=columns, template=template, records=records, own=own
    )
    return rows, path.parent


def _made(
    rows: Iterable[Row],
    folder: Path,
    card_set: CardSet,
    deck_id: str,
    problems: Problems,
    changes: Changes,
) -> tuple[Sequence[Card], list[Card]]:
    """The cards that it still inherits, and its own."""

    def make(some: Iterable[Row]) -> list[Card]:
        return make_cards(some, deck_id, card_set.name, folder, problems)

    if folder == card_set.source:
        return card_set.cards, [replace(card, from_folder=True) for card in make(rows)]
    return laid_over(card_set.cards, rows, make, changes, problems)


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
