"""Portraits put together from Open Peeps, by Pablo Stanley (CC0)."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import Any

from pnp.art.drawings import Part, Vector
from pnp.art.outlines import read_path, read_transform, write_numbers, write_steps
from pnp.base.cache import cached, digest
from pnp.base.colours import Colour, parse_colour
from pnp.base.errors import PnpError, Problems, did_you_mean

FRAME = 704

# Our column, and what the Open Peeps definition calls it.
_COMPONENTS = {
    "head": "head",
    "expression": "expression",
    "beard": "facialHair",
    "glasses": "accessories",
}
_COLOURS = {"skin": "skin", "hair": "headContrast", "clothes": "clothing"}
_DEFAULTS = {
    "head": "short1",
    "expression": "smile",
    "skin": "#edb98a",
    "hair": "#724133",
    "clothes": "#8fa7df",
}


@dataclass(frozen=True, slots=True)
class _Layer:
    """Neighbouring paths that are either all in fixed colours or all in one chosen colour."""

    tint: str | None
    operators: str


@dataclass(frozen=True, slots=True)
class Features:
    """A card's choices, under Open Peeps' names for them."""

    variants: Mapping[str, str]
    colours: Mapping[str, Colour]


def read_features(fields: Mapping[str, str], problems: Problems) -> Features:
    variants, colours = {}, {}
    for column in (*_COMPONENTS, *_COLOURS):
        text = fields.get(column, "").strip() or _DEFAULTS.get(column)
        with problems.gathering():
            if text and column in _COLOURS:
                colours[_COLOURS[column]] = parse_colour(text)
            elif text:
                variants[_COMPONENTS[column]] = _variant(column, text)
    return Features(variants, colours)


def _head(features: Features) -> Iterator[_Layer]:
    for element in _definition()["canvas"]["elements"]:
        if element["type"] == "component" and (variant := features.variants.get(element["name"])):
            yield from _piece(element["name"], variant, element["attributes"]["transform"])


def _coloured(layers: Iterable[_Layer], features: Features, clip: str) -> Vector:
    colours = features.colours
    parts = (_part(each.operators, clip, colours.get(each.tint or "")) for each in layers)
    return Vector(FRAME, FRAME, tuple(parts))


def portrait(fields: Mapping[str, str]) -> Vector:
    """The person whom a card's head, expression, beard, glasses, skin, hair and clothes make."""
    problems = Problems()
    features = read_features(fields, problems)
    problems.raise_errors()
    return _coloured((*_body(), *_head(features)), features, f"0 0 {FRAME} {FRAME} re W n ")


def head_alone(features: Features) -> Vector:
    """Without the body, and with whatever hair reaches beyond the frame."""
    return _coloured(_head(features), features, "")


@cache
def _definition() -> Any:
    return json.loads((files("dicebear_styles") / "open-peeps.json").read_bytes())


def _variant(column: str, text: str) -> str:
    names: list[str] = list(_definition()["components"][_COMPONENTS[column]]["variants"])
    for name in names:
        if name.casefold() == text.casefold():
            return name
    raise PnpError(
        f'there is no {column} called "{text}". {did_you_mean(text, names)}', kind="unknown-part"
    )


@cache
def _body() -> tuple[_Layer, ...]:
    return tuple(_layers(_definition()["canvas"]["elements"], ""))


@cache
def _piece(component: str, variant: str, transform: str) -> tuple[_Layer, ...]:
    elements = _definition()["components"][component]["variants"][variant]["elements"]

    def convert() -> bytes:
        layers = _layers(elements, transform)
        return json.dumps([(each.tint, each.operators) for each in layers]).encode()

    stored = cached(digest("peep", json.dumps(elements), transform), convert)
    return tuple(_Layer(*each) for each in json.loads(stored))


def _paths(elements: list[Any], inherited: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    for element in elements:
        attributes = {**inherited, **element.get("attributes", {})}
        if element["name"] == "path":
            yield attributes
        yield from _paths(element.get("children", []), attributes)


def _tint(path: Mapping[str, Any]) -> str | None:
    fill = path["fill"]
    return fill["name"] if isinstance(fill, dict) and fill["name"] != "ink" else None


def _layers(elements: list[Any], transform: str) -> Iterator[_Layer]:
    """Split by tint, so that the detailed ink is shared by portraits of every colouring."""
    for tint, paths in groupby(_paths(elements, {}), key=_tint):
        lines = [f"{write_numbers(read_transform(transform), 5)} cm"]
        for path in paths:
            if not tint:
                fill = path["fill"]
                lines.append(_fill(parse_colour(fill if isinstance(fill, str) else "#000")))
            rule = "f*" if path.get("fill-rule") == "evenodd" else "f"
            lines.append(f"{write_steps(read_path(path['d']), 1)} {rule}")
        yield _Layer(tint, "\n".join(lines))


def _fill(colour: Colour) -> str:
    return f"{write_numbers(colour, 3)} rg"


@lru_cache(maxsize=2048)
def _part(operators: str, clip: str, colour: Colour | None) -> Part:
    operators = clip + operators
    text = f"q\n{_fill(colour)}\n{operators}\nQ" if colour else f"q\n{operators}\nQ"
    return Part(digest(text), text)
