"""Which fields a template reads, and whether a table gives it what it needs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from msgspec import structs

from pnp.base.errors import PnpError, Problems, did_you_mean, problem
from pnp.deck.cards import COLUMNS
from pnp.deck.model import CardSet, Deck
from pnp.render.column_checks import NamesRead, near_miss
from pnp.render.conditions import (
    Condition,
    Vocabulary,
    has_joint,
    listed,
    parse_condition,
    read_condition,
    read_in,
)
from pnp.render.keys import keys_of
from pnp.render.layer import Layer
from pnp.render.layers.group import Group
from pnp.render.layers.repeat import PATH_FIELDS, Repeat, set_repeated
from pnp.render.layers.text import Text
from pnp.render.notation import Placeholder, field_name, placeholders
from pnp.render.roles import CHOICES, ROLE_NAMES, STAT_FIELDS, STATS
from pnp.render.sketch import usual_counts
from pnp.render.templates import Template
from pnp.render.values import read_by

KNOWN_COLUMNS = ("id", "title", "text", "image", "colour", "link")
CARD_NAMES = (
    "card.code", "card.number", "card.count", "card.owner", "card.width", "card.height",
    "card.shape", "card.cut", "card.part", "card.parts", "card.name", "card.label",
    "set.name", "set.title",
)  # fmt: skip


def _all_layers(layers: Iterable[Layer]) -> Iterator[Layer]:
    for layer in layers:
        yield layer
        if isinstance(layer, Group):
            yield from _all_layers(layer.layers)


def _read_in(layer: Layer, readings: Mapping[str, Condition]) -> Iterator[Placeholder]:
    """The names that a layer reads. It cannot do without those that have no fallback."""
    for key in keys_of(type(layer)).values():
        value = getattr(layer, key.name)
        if key.kind == "condition":
            for text in listed(value):
                yield from read_in(readings.get(text) or parse_condition(text))
        elif key.name != "name":
            for each in value if isinstance(value, list) else [value]:
                yield from placeholders(each) if isinstance(each, str) else ()
    if isinstance(layer, Repeat) and layer.over in (STATS, CHOICES):
        yield Placeholder(str(layer.over), "")
    yield from (Placeholder(name, "") for name in layer.columns_read())


@lru_cache(maxsize=64)
def names_read(template: Template) -> tuple[str, ...]:
    read = [
        each
        for layer in _all_layers(template.layers)
        for each in _read_in(layer, template.readings)
    ]
    read += [each for value in template.values.values() for each in read_by(value)]
    return tuple(dict.fromkeys(each.name for each in read))


def reads_other_cards(template: Template) -> bool:
    repeats = (layer for layer in _all_layers(template.layers) if isinstance(layer, Repeat))
    own = (None, STATS, CHOICES, *usual_counts())
    return template.shares_size or any(set_repeated(layer) not in own for layer in repeats)


def _columns(card_set: CardSet) -> list[str]:
    return sorted({name for card in card_set.cards for name in card.fields})


def _unknown(read: Iterable[Placeholder], known: set[str], card_set: CardSet | None) -> list[str]:
    faults = []
    of_set = f' for the set "{card_set.name}"' if card_set else ""
    for name in (each.name for each in read if each.fallback is None and each.name not in known):
        if name in COLUMNS:
            first = "card.count" if COLUMNS[name] == "count" else COLUMNS[name]
            hint = f"A template calls that column {{{first}}}."
        else:
            public = sorted(each for each in known if not each.startswith("_"))
            hint = did_you_mean(name, sorted(public, key=lambda each: "." in each))
        faults.append(f'there is no field "{name}"{of_set}. {hint}')
    return faults


def _readings(template: Template, known: set[str], deck: Deck) -> dict[str, Condition]:
    def has_cell(name: str, words: str) -> bool:
        rows = (*(card.fields for card in deck.cards()), *(each.defaults for each in deck.sets))
        cells = [text for row in rows for key, text in row.items() if field_name(key) == name]
        if value := template.values.get(name):
            cells += [*value.cases.values(), value.otherwise or ""]
        return words.casefold() in {cell.strip().casefold() for cell in cells}

    return {
        text: read_condition(text, Vocabulary(known, has_cell))
        for layer in _all_layers(template.layers)
        for key in keys_of(type(layer)).values()
        if key.kind == "condition"
        for text in listed(getattr(layer, key.name))
        if has_joint(text)
    }


def usable_part(
    template: Template,
    card_set: CardSet | None,
    deck: Deck,
    given: Iterable[str],
    problems: Problems,
) -> Template:
    """The template without the layers that read what nothing provides, which are reported."""
    repeats = [layer for layer in _all_layers(template.layers) if isinstance(layer, Repeat)]
    repeated = {set_repeated(layer) for layer in repeats}
    known = {*KNOWN_COLUMNS, *CARD_NAMES, *ROLE_NAMES, *template.values, *given}
    known |= {"n", "word", *PATH_FIELDS, *STAT_FIELDS} if repeats else set()
    for each in deck.sets:
        if each is card_set or each.name in repeated:
            known |= set(map(field_name, (*_columns(each), *each.defaults)))
    sets = [*(each.name for each in deck.sets), *usual_counts(), STATS, CHOICES]
    readings = _readings(template, known, deck)

    def usable(layers: Iterable[Layer]) -> Iterator[Layer]:
        for layer in layers:
            faults = _unknown(_read_in(layer, readings), known, card_set)
            if isinstance(layer, Repeat) and (over := set_repeated(layer)) not in (None, *sets):
                hint = did_you_mean(str(over), sets)
                faults.append(f'there is no set "{over}" to repeat over. {hint}')
            for fault in faults:
                problems.error(fault, layer.place, kind="unknown-field")
            if isinstance(layer, Group):
                layer = structs.replace(layer, layers=list(usable(layer.layers)))
            yield from () if faults else [layer]

    kept = replace(template, layers=tuple(usable(template.layers)), readings=readings)
    if faults := [
        problem(fault, value.place, kind="unknown-field")
        for value in template.values.values()
        for fault in _unknown(read_by(value), known, card_set)
    ]:
        raise PnpError.of(faults)
    return kept


def check_values(template: Template, problems: Problems) -> None:
    """Report a value that nothing reads and that looks like a slip."""
    read = names_read(template)
    for name, value in template.values.items():
        if name not in read and (meant := near_miss(name, read)):
            problems.warn(
                f'nothing uses this. Did you mean "{meant}"?', value.place, kind="unused-value"
            )


def names_in_set(
    fronts: Sequence[Template], templates: Sequence[Template], choosing: Sequence[str]
) -> NamesRead:
    """`templates` has the backs too, and `choosing` is the columns that choose among them."""
    texts = [
        (layer.markup, each.name)
        for template in templates
        for layer in _all_layers(template.layers)
        if isinstance(layer, Text)
        for each in placeholders(layer.text)
    ]
    marked = {name for markup, name in texts if markup and not name.startswith("card.")}
    marked |= {"card.body", "card.labelled_body"} if "text" in marked else set()
    as_typed = {name for _, name in texts} - marked
    in_front = dict.fromkeys(name for template in fronts for name in names_read(template))
    anywhere = {name for template in templates for name in names_read(template)}
    return NamesRead(tuple(in_front), {*anywhere, *choosing}, as_typed)
