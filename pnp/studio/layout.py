"""The Layout screen: a template's layers with their boxes on a card, and every change to them."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit
from msgspec import Struct

from pnp.art.icons import icon_names
from pnp.base.errors import Place, PnpError
from pnp.base.lengths import CARD_SIZES
from pnp.deck.model import Card, CardSet
from pnp.deck.picture_folders import free_id
from pnp.render.keys import Key, keys_of
from pnp.render.layer import ACROSS, DOWN, Layer
from pnp.render.layers import layer_types
from pnp.render.notation import parse_paint
from pnp.render.renderer import Face, Order
from pnp.render.scope import Scope
from pnp.render.sketch import Laid
from pnp.render.templates import files_of
from pnp.studio.cards import set_to_show, sets_of
from pnp.studio.desk import Desk, Snapshot
from pnp.studio.documents import editing_set
from pnp.studio.history import Conflict, Draft
from pnp.studio.lengths import moved_along
from pnp.studio.looks import look_names
from pnp.studio.rows import listing_of
from pnp.studio.templates import OpenTemplate, Trail, walked, written_keys
from pnp.studio.uploads import plain_name, split_name
from pnp.studio.verbs import Answer, BadRequest, verb
from pnp.studio.wording import shown
from pnp.typeset.fonts import fonts_in
from pnp.typeset.languages import is_right_to_left
from pnp.typeset.named_fonts import family_names

_FONT_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf", b"wOFF", b"wOF2")
_NUMERIC = ("length", "corners", "number", "whole")
_ADDABLE = (
    "text",
    "picture",
    "rect",
    "ellipse",
    "line",
    "icon",
    "star",
    "polygon",
    "pattern",
    "qr",
)
_FIRST_VALUES: dict[str, object] = {
    "icon": "star",
    "colour": "#b3261e",
    "paint": "#f3d06b",
    "points": ["50% 0", "100% 100%", "0 100%"],
}


class Shown(Struct, frozen=True):
    """The side of a card that a page shows, and the layer chosen on it as the page last saw it."""

    id: str
    face: Face = "front"
    trail: Trail = ()
    keys: dict[str, str] = {}


def as_text(value: object) -> str:
    if isinstance(value, dict):
        (table := tomlkit.inline_table()).update(value)
        return table.as_string()
    return value if isinstance(value, str) else str(tomlkit.item(value).as_string())


def _as_value(text: str, key: Key) -> object:
    """What TOML would make of it, for a kind of key that holds more than text."""
    if not text:
        return "" if key.required else None
    plain = re.fullmatch(r"-?\d{1,9}(\.\d{1,9})?", text) and key.kind in _NUMERIC
    if plain or key.kind == "switch" or (text[0] == "[" and key.kind != "text"):
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(f"value = {text}")["value"]
    return text


def _texts(keys: dict[str, Any]) -> dict[str, str]:
    return {key: as_text(value) for key, value in keys.items()}


@verb
def layer_keys(desk: Desk) -> Answer:
    folders = desk.last.deck.folders if desk.last else ()
    fonts = tuple(path for folder in folders for path in fonts_in(folder / "fonts"))
    usual = {"icon": icon_names(folders), "font": family_names(fonts)}

    def described(key: Key) -> Answer:
        default = "" if key.default is None else as_text(key.default)
        facts = {name: value for name, value in asdict(key).items() if name != "parse"}
        facts["choices"] = list(dict.fromkeys((*key.choices, *usual.get(key.kind, ()))))
        return {**facts, "default": default, "common": key.name in keys_of(Layer)}

    return {
        "types": {
            name: [described(key) for key in keys_of(kind).values() if key.kind != "layers"]
            for name, kind in layer_types().items()
        },
        "addable": _ADDABLE,
        "looks": look_names(),
        "sizes": {name: tuple(size) for name, size in CARD_SIZES.items()},
    }


def _opened(desk: Desk, snapshot: Snapshot, draft: Draft, card: Card, face: Face) -> OpenTemplate:
    card_set = snapshot.set_named(card.set)
    with snapshot.proofs().renderer() as renderer:
        template = renderer.template_of(card, face)
    # One that cannot be used is looked up by its name, which says what is wrong with it.
    name = str(Path(template.place.file).absolute()) if template else _named(card_set, face)
    return OpenTemplate(files_of(name, snapshot.deck.folders, card_set.place), desk.folder, draft)


def _named(card_set: CardSet, face: Face) -> str:
    return card_set.template if face == "front" else card_set.back


def _laid(snapshot: Snapshot, card: Card, face: Face) -> dict[Trail, Laid]:
    with snapshot.proofs().renderer() as renderer:
        return {each.layer.trail: each for each in reversed(renderer.layout(Order(card, face)))}


@verb
def layout(desk: Desk, set: str, face: Face, index: int, longest: str | None = None) -> Answer:
    """With `longest`, the card whose fields are longest of those that this text names."""
    snapshot = desk.now()
    card_set = snapshot.set_named(set_to_show(snapshot, set))
    about: Answer = {"sets": sets_of(snapshot), "set": card_set.name, "locked": desk.bundled}
    if not (cards := card_set.cards):
        return about
    if longest is not None:
        index = max(range(len(cards)), key=lambda at: _wordiness(cards[at], longest))
    card, proofs = cards[index := index % len(cards)], snapshot.proofs()
    template, laid = _opened(desk, snapshot, Draft(), card, face), _laid(snapshot, card, face)
    listing = listing_of(snapshot, card_set.name)
    with proofs.renderer() as renderer:
        scope = renderer.scope(renderer.template_of(card, face)).with_card(card, card_set)
    problems = (*proofs.shared_problems, *proofs.findings([card])[0][card.id].problems)
    return about | {
        "id": card.id,
        "version": proofs.version(card),
        "index": index,
        "count": len(cards),
        "size": tuple(card_set.size),
        "shape": card_set.shape,
        "template": card_set.template,
        "fields": [
            {"name": name, "heading": listing.roles.heading(name), "role": listing.role_of(name)}
            for name in listing.columns
            if name in card.fields
        ],
        "layers": [
            {
                "trail": trail,
                "keys": _texts(written_keys(entry)),
                "colours": _colours(laid[trail].layer, scope) if trail in laid else {},
                "group": entry.inner is not None,
                "box": tuple(laid[trail].box) if trail in laid else None,
                "degrees": laid[trail].degrees if trail in laid else 0,
            }
            for trail, entry in walked(template.entries)
        ],
        "problems": [shown(each) for each in dict.fromkeys(problems)],
    }


def _colours(layer: Layer, scope: Scope) -> dict[str, str]:
    """What each colour comes to on this card. For a gradient, its first."""
    found = {}
    for key in keys_of(type(layer)).values():
        if key.kind in ("colour", "paint"):
            with suppress(PnpError):
                if colour := parse_paint(scope.fill(getattr(layer, key.name)).split(" to ")[0]):
                    found[key.name] = "#" + bytes(round(255 * part) for part in colour[:3]).hex()
    return found


def _free_name(wanted: str, template: OpenTemplate) -> str:
    return free_id(wanted, {entry.name for _, entry in walked(template.entries)})


def _wordiness(card: Card, text: str) -> tuple[int, int]:
    names = re.findall(r"\{([^{}|]+)", text.lower())
    named = sum(len(card.fields.get(name) or card.shown(name)) for name in names)
    return named, sum(len(cell) for name, cell in card.fields.items() if name != "note")


@contextmanager
def _editing(
    desk: Desk, at: Shown, stroke: str = "", but: str = ""
) -> Iterator[tuple[Snapshot, Card, OpenTemplate]]:
    """Refuses if the chosen layer has changed since the page saw it, in any key `but` one."""
    with desk.changing(stroke and f"{at.face} {at.trail} {stroke}") as (snapshot, draft):
        if (card := snapshot.cards.get(at.id)) is None:
            raise Conflict
        template = _opened(desk, snapshot, draft, card, at.face)
        keys = _texts(written_keys(template.entry(at.trail))) if at.trail else at.keys
        same = ("type", "name") if but else {*keys, *at.keys}
        if any(keys.get(name) != at.keys.get(name) for name in same if name != but):
            raise Conflict
        was_own = template.is_own
        yield snapshot, card, template
        if not was_own and _named(snapshot.set_named(card.set), at.face).lower().endswith(".toml"):
            with editing_set(desk, snapshot.deck, draft, card.set) as entry:
                entry["template" if at.face == "front" else "back"] = template.path.stem


@verb
def set_key(desk: Desk, at: Shown, key: str, text: str, was: str) -> None:
    with _editing(desk, at, key, but=key) as (_, _, template):
        keys = written_keys(template.entry(at.trail))
        kind = layer_types().get(str(keys.get("type")), Layer)
        if key not in keys_of(kind):
            raise BadRequest(f"there is no key {key}")
        if (theirs := as_text(keys.get(key, "")).strip()) not in (was.strip(), text):
            raise Conflict(theirs)
        template.put(at.trail, {key: _as_value(text, keys_of(kind)[key])})


@verb
def move_layer(desk: Desk, at: Shown, by: tuple[float, float, float, float], nudge: bool) -> None:
    """`by` is how far its left, top, right and bottom edges move on the card, in mm."""
    with _editing(desk, at, "nudge" if nudge else "") as (snapshot, card, template):
        if (laid := _laid(snapshot, card, at.face).get(at.trail)) is None:
            raise Conflict
        box, frame, keys = laid.box, laid.frame, written_keys(template.entry(at.trail))
        across, offset = (by[0], by[2]), box.x - frame.x
        if template.mirrors and is_right_to_left(snapshot.deck.language):
            across, offset = (-by[2], -by[0]), frame.right - box.right
        changes = moved_along(keys, ACROSS, across, (offset, box.width, frame.width))
        changes |= moved_along(
            keys, DOWN, (by[1], by[3]), (box.y - frame.y, box.height, frame.height)
        )
        if changes:
            template.put(at.trail, changes)


@verb
def add_layer(desk: Desk, at: Shown, type: str, text: str) -> Answer:
    """`text` is what a text layer says, or the file that a picture shows."""
    if (kind := layer_types().get(type)) is None:
        raise BadRequest(f"there is no layer {type}")
    with _editing(desk, at) as (snapshot, card, template):
        name = _free_name(text.strip("{}") if text.startswith("{") else type, template)
        size = snapshot.set_named(card.set).size
        width, height = (round(size.width * 0.6), 10) if type in ("text", "line") else (20, 20)
        keys: dict[str, object] = {"name": name, "type": type}
        for key in keys_of(kind).values():
            if (
                key.required
                or key.name in kind.needs_one_of[:1]
                or (key.kind == "picture" and text)
            ):
                keys[key.name] = _FIRST_VALUES.get(key.kind, text)
        keys |= {"left": round((size.width - width) / 2), "top": round((size.height - height) / 2)}
        keys |= {"width": width, "height": 0 if kind.may_be_flat else height}
        return {"trail": template.add(keys)}


@verb
def duplicate_layer(desk: Desk, at: Shown) -> Answer:
    with _editing(desk, at) as (_, _, template):
        name, trail = template.entry(at.trail).name, (*at.trail[:-1], at.trail[-1] + 1)
        template.duplicate(at.trail)
        if name:
            template.put(trail, {"name": _free_name(name, template)})
    return {"trail": trail}


@verb
def add_font(desk: Desk, file: str, data: bytes) -> Answer:
    stem, suffix = split_name(file)
    with TemporaryDirectory() as scratch:
        Path(scratch, name := f"{stem}.{plain_name(suffix, 'ttf')}").write_bytes(data)
        fonts = [each for each in fonts_in(Path(scratch)) if data.startswith(_FONT_SIGNATURES)]
        if not fonts:
            message = "this is not a font. Choose a .ttf, .otf or .woff2 file."
            raise PnpError(message, Place(file), kind="bad-font")
        family = family_names(fonts)[0]
    with desk.changing() as (_, draft):
        if draft.read(path := desk.folder / "fonts" / name) != data:
            draft.write(draft.free(path), data)
    return {"family": family}


@verb
def delete_layer(desk: Desk, at: Shown) -> None:
    with _editing(desk, at) as (_, _, template):
        template.remove(at.trail)


@verb
def raise_layer(desk: Desk, at: Shown, by: int) -> Answer:
    other = (*at.trail[:-1], at.trail[-1] + by) if at.trail else ()
    with _editing(desk, at) as (_, _, template):
        if other not in dict(walked(template.entries)):
            return {"trail": at.trail}
        template.swap(at.trail, other)
    return {"trail": other}
