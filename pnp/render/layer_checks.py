"""Turning written layers into checked ones, with every fault that shows without a card."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import structs

from pnp.base.errors import PnpError, Problems, blaming, did_you_mean
from pnp.deck.documents import convert
from pnp.render import conditions, notation, outlines
from pnp.render.entries import Entry
from pnp.render.keys import Key, keys_of
from pnp.render.layer import ACROSS, DOWN, Layer
from pnp.render.layers import layer_type, type_names
from pnp.render.layers.group import Group
from pnp.render.values import checked_text

_NOTATIONS: dict[str, Callable[[str], object]] = {
    "length": notation.parse_measure,
    "colour": notation.parse_paint,
    "corners": notation.parse_measure,
    "number": notation.parse_amount,
    "whole": notation.parse_amount,
    "points": outlines.parse_shape,
}
# What other programs call our keys.
_MEANT = {
    "x": "left",
    "y": "top",
    "bold": "weight",
    "font_size": "size",
    "image": "file",
    "src": "file",
    "colour": "fill",
    "fill": "colour",
    "border": "stroke",
    "if": "when",
    "alpha": "opacity",
    "mask": "clip",
    "angle": "rotate",
}


def _check_pair(text: str) -> None:
    for length in outlines.parse_pair(checked_text(text)):
        if not notation.placeholders(length):
            notation.parse_measure(length)


def _check_list(key: Key, values: list[Any]) -> None:
    if key.kind == "corners":
        if len(values) != 4:
            fault = "write one radius, or four, clockwise from the top left: [3, 3, 0, 0]."
            raise PnpError(fault, kind="bad-setting")
        for value in values:
            _check_setting(key, value)
    elif key.kind == "points":
        if not 3 <= len(values) <= outlines.MOST_POINTS:
            raise PnpError(
                f'write 3 to {outlines.MOST_POINTS} points, like ["50% 0", "100% 100%", "0 100%"].',
                kind="bad-setting",
            )
        for value in values:
            _check_pair(value)


def _check_range(key: Key, number: float) -> None:
    if key.least is not None and key.most is not None and not key.least <= number <= key.most:
        raise PnpError(
            f"write a number from {key.least:,g} to {key.most:,g}. {key.help}", kind="bad-setting"
        )


def _check_setting(key: Key, value: Any) -> None:
    if key.kind == "condition":
        for text in conditions.listed(value):
            list(conditions.read_in(conditions.parse_condition(checked_text(text))))
    elif key.kind == "pair":
        _check_pair(value)
    elif isinstance(value, list):
        _check_list(key, value)
    elif isinstance(value, str):
        parse = key.parse or _NOTATIONS.get(key.kind)
        if key.name != "name" and not notation.placeholders(checked_text(value)) and parse:
            meant = parse(value)
            if isinstance(meant, float) and key.name != "rotate":
                _check_range(key, meant)
    elif isinstance(value, int | float):
        _check_range(key, value)
        if key.kind in ("length", "corners"):
            notation.checked_length(value)


def _known_keys(entry: Entry, name: str, kind: type[Layer], faults: Problems) -> dict[str, Any]:
    written = entry.keys if entry.inner is None else {**entry.keys, "layers": []}
    known, place = keys_of(kind), entry.place
    for key in written:
        if key not in (*known, "type"):
            hint = did_you_mean(_MEANT[key] if _MEANT.get(key) in known else key, known)
            faults.error(
                f'"{key}" is not a key of a {name} layer. {hint}', place, kind="unknown-key"
            )
    if (needed := kind.needs_one_of) and not faults.errors and not written.keys() & needed:
        example = f'{needed[0]} = "{next(iter(known[needed[0]].choices), "teal")}"'
        faults.error(f"nothing would show. Add a line like {example}.", place, kind="missing-key")
    for start, extent, end in (ACROSS, DOWN):
        if {start, extent, end} <= written.keys():
            fault = f"give two of {start}, {end} and {extent}, not all three."
            faults.error(fault, place, kind="bad-setting")
    return {key: value for key, value in written.items() if key in known}


def _read_layer(entry: Entry, trail: tuple[int, ...]) -> Layer:
    name, faults = str(entry.keys.get("type", "")).lower(), Problems()
    if not (kind := layer_type(name)):
        fault = f'there is no type of layer "{name}"' if name else 'the layer needs a "type"'
        hint = did_you_mean(name, type_names())
        raise PnpError(f"{fault}. {hint}", entry.place, kind="unknown-layer")
    known = _known_keys(entry, name, kind, faults)
    layer: Layer | None
    try:
        layer = msgspec.convert(known, kind)
    except msgspec.ValidationError:
        # The slow way finds every fault, and words each.
        layer = convert(known, kind, entry.place, faults)
    for key in keys_of(kind).values() if layer else ():
        if key.name in known:
            with faults.gathering(entry.place.at(key.name)):
                _check_setting(key, getattr(layer, key.name))
    if layer is None or faults.errors:
        raise PnpError.of(faults.errors)
    with blaming(entry.place):
        layer.check()
    return structs.replace(layer, place=entry.place, trail=trail)


def read_layers(
    entries: list[Entry], problems: Problems, outer: tuple[int, ...] = ()
) -> list[Layer]:
    """The sound layers. The others are noted in `problems`."""
    read = []
    for index, entry in enumerate(entries):
        inner = read_layers(entry.inner or [], problems, (*outer, index))
        with problems.gathering():
            layer = _read_layer(entry, (*outer, index))
            read.append(structs.replace(layer, layers=inner) if isinstance(layer, Group) else layer)
    return read
