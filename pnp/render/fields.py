"""Which fields a template reads, and whether a table gives it what it needs."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import structs

from pnp.base.errors import Place, Problems, did_you_mean
from pnp.deck.model import CardSet, Deck
from pnp.render import notation
from pnp.render.layers import CONDITION_KEYS, Group, Layer, Portrait, Qr, Repeat
from pnp.render.repeats import TRACK_FIELDS
from pnp.render.templates import Template, conditions
from pnp.render.values import names_in

KNOWN_COLUMNS = ("id", "title", "text", "image", "colour", "link")
PORTRAIT_COLUMNS = ("head", "expression", "beard", "glasses", "skin", "hair", "clothes")
CARD_NAMES = (
    "card.code", "card.number", "card.owner", "card.width", "card.height", "card.shape",
    "set.name", "set.title",
)  # fmt: skip


def _all_layers(layers: Iterable[Layer]) -> Iterator[Layer]:
    for layer in layers:
        yield layer
        if isinstance(layer, Group):
            yield from _all_layers(layer.layers)


def _names_in_layer(layer: Layer) -> Iterator[tuple[str, bool]]:
    """Each name, and whether the layer cannot do without it."""
    for key, value in structs.asdict(layer).items():
        texts = [value] if isinstance(value, str) and key != "name" else []
        if key in CONDITION_KEYS:
            yield from ((condition.name, True) for condition in conditions(value))
            texts = [condition.other for condition in conditions(value)]
        for text in texts:
            yield from ((each.name, each.fallback is None) for each in notation.placeholders(text))
    if isinstance(layer, Portrait):
        yield from ((name, False) for name in PORTRAIT_COLUMNS)
    if isinstance(layer, Qr):
        yield from (("card.code", False), ("link", False))


@lru_cache(maxsize=64)
def names_read(template: Template) -> dict[str, bool]:
    """Every name that the template reads, and whether it must exist."""
    names: dict[str, bool] = {}
    for layer in _all_layers(template.layers):
        for name, needed in _names_in_layer(layer):
            names[name] = names.get(name, False) or needed
    for value in template.values.values():
        names |= dict.fromkeys(names_in(value), True)
    return names


def _columns(card_set: CardSet) -> set[str]:
    return {name for card in card_set.cards for name in card.fields}


def check_names(
    template: Template,
    card_set: CardSet | None,
    deck: Deck,
    given: Iterable[str],
    problems: Problems,
) -> None:
    """Report what the template reads that nothing provides."""
    repeats = [layer for layer in _all_layers(template.layers) if isinstance(layer, Repeat)]
    repeated = {layer.over for layer in repeats}
    known = {*KNOWN_COLUMNS, *CARD_NAMES, *template.values, *given}
    known |= {"n", *TRACK_FIELDS} if repeats else set()
    for each in deck.sets:
        if each is card_set or each.name in repeated:
            known |= {*_columns(each), *each.defaults}
    of_set = f' for the set "{card_set.name}"' if card_set else ""
    for name, needed in names_read(template).items():
        if needed and name not in known:
            hint = did_you_mean(name, sorted(known, key=lambda each: ("." in each, each)))
            problems.error(f'there is no field "{name}"{of_set}. {hint}', template.place)
    sets = [each.name for each in deck.sets]
    for over in sorted(each for each in repeated if isinstance(each, str)):
        if over not in (*sets, "track"):
            hint = did_you_mean(over, (*sets, "track"))
            problems.error(f'there is no set "{over}" to repeat over. {hint}', template.place)


def check_columns(
    card_set: CardSet, templates: Iterable[Template], has_manifest: bool, problems: Problems
) -> None:
    """Report columns that would silently stay off the cards.

    A manifest's author may keep any column for later, so there only near misses are reported.
    """
    read = {name for template in templates for name in names_read(template)}
    columns = _columns(card_set)
    wanted = sorted(name for name in read - columns if "." not in name)
    place = Place(card_set.cards[0].place.file) if card_set.cards else card_set.place
    if columns and not columns & read and read & set(KNOWN_COLUMNS) - {"link"}:
        shown = ", ".join(name for name in KNOWN_COLUMNS if name in read)
        problems.error(
            f"the cards would be blank: none of the columns ({', '.join(sorted(columns))}) is one "
            f"that their template shows. Rename them in the header; it shows {shown}.",
            place,
        )
        return
    for column in sorted(columns - read - {"note", *KNOWN_COLUMNS}):
        hint = did_you_mean(column, [name for name in wanted if name in KNOWN_COLUMNS])
        if hint.startswith("Did") and not has_manifest:
            problems.warn(f'the column "{column}" is not printed. {hint}', place)
        elif not has_manifest:
            problems.warn(
                f'the column "{column}" is not printed. Rename it title or text, or show it with '
                "a template of your own.",
                place,
            )
