"""Turning written layers into checked ones, with every fault that shows without a card."""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from pnp.base.errors import PnpError, Problems, did_you_mean
from pnp.deck.documents import convert
from pnp.render import layers, notation
from pnp.render.entries import Entry
from pnp.render.layers import Group, Layer, Outlined
from pnp.render.values import checked_text

_NOTATIONS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(layers.LENGTH_KEYS, notation.parse_measure),
    **dict.fromkeys(layers.COLOUR_KEYS, notation.parse_paint),
    "rotate": notation.parse_number,
    "fit": notation.parse_fit,
    "focus": notation.parse_focus,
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
}


def conditions(written: layers.Conditions) -> list[notation.Condition]:
    texts = [written] if isinstance(written, str) else written
    return [notation.parse_condition(checked_text(text)) for text in texts]


def keys_of(kind: type[Layer]) -> list[str]:
    return [key for key in kind.__struct_fields__ if key != "place"]


def _check_setting(key: str, value: Any) -> None:
    if key in layers.CONDITION_KEYS:
        for condition in conditions(value):
            notation.pieces(condition.other)
    elif isinstance(value, str):
        if key != "name" and not notation.placeholders(checked_text(value)) and key in _NOTATIONS:
            _NOTATIONS[key](value)
    elif value is None:
        return
    elif key in layers.LENGTH_KEYS:
        notation.checked_length(value)
    elif key == "rotate" and not abs(value) <= 360:
        raise PnpError("write degrees clockwise, from -360 to 360.")
    elif key in ("first", "columns", "rows", "over") and not 1 <= value <= notation.MOST_REPEATS:
        raise PnpError(f"write a number from 1 to {notation.MOST_REPEATS:,}.")
    elif key == "weight" and not 100 <= value <= 900:
        raise PnpError("a weight runs from 100 (thin) to 900 (black); 700 is bold.")
    elif key == "leading" and not 0.5 <= value <= 5:
        raise PnpError("leading runs from 0.5 to 5 times the size; 1.2 is usual.")


def _known_keys(entry: Entry, kind: type[Layer], faults: Problems) -> dict[str, Any]:
    written = entry.keys if entry.inner is None else {**entry.keys, "layers": []}
    known = keys_of(kind)
    for key in written:
        if key not in (*known, "type"):
            hint = did_you_mean(_MEANT[key] if _MEANT.get(key) in known else key, known)
            layer = kind.__name__.lower()
            faults.error(f'"{key}" is not a key of a {layer} layer. {hint}', entry.place)
    if issubclass(kind, Outlined) and not faults.errors and not {"fill", "stroke"} & {*written}:
        faults.error('nothing would show. Add a line like fill = "teal".', entry.place)
    for start, extent, end in (layers.ACROSS, layers.DOWN):
        if {start, extent, end} <= written.keys():
            faults.error(f"give two of {start}, {end} and {extent}, not all three.", entry.place)
    return {key: value for key, value in written.items() if key in known}


def _read_layer(entry: Entry) -> Layer:
    name, faults = str(entry.keys.get("type", "")).lower(), Problems()
    if name not in layers.LAYER_TYPES:
        fault = f'there is no type of layer "{name}"' if name else 'the layer needs a "type"'
        raise PnpError(f"{fault}. {did_you_mean(name, layers.LAYER_TYPES)}", entry.place)
    kind = layers.LAYER_TYPES[name]
    layer = convert(_known_keys(entry, kind, faults), kind, entry.place, faults)
    for key in keys_of(kind) if layer else ():
        with faults.gathering(entry.place.at(key)):
            _check_setting(key, getattr(layer, key))
    if layer is None or faults.errors:
        raise PnpError.of(faults.errors)
    return structs.replace(layer, place=entry.place)


def read_layers(entries: list[Entry], problems: Problems) -> list[Layer]:
    """The sound layers. The others are noted in `problems`."""
    read = []
    for entry in entries:
        inner = read_layers(entry.inner or [], problems)
        with problems.gathering():
            layer = _read_layer(entry)
            read.append(structs.replace(layer, layers=inner) if isinstance(layer, Group) else layer)
    return read
