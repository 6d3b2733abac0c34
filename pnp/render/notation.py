"""The small notations of a template: placeholders, conditions, lengths and colours."""

import math
import operator
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pnp.art.drawings import Fit
from pnp.base.colours import BLACK, WHITE, Colour, lightness, mix, parse_colour
from pnp.base.errors import PnpError
from pnp.base.lengths import LARGEST_SIDE, parse_length

MOST_REPEATS = 1_000

_PIECE = re.compile(r"\{\{|\}\}|\{([^{}|]+)(?:\|([^{}]*))?\}|[{}]")
_COMPARISON = re.compile(r"(.+?)(?:\s*(!=|<=|>=|==|=|<|>)|\s(has)\s)(.*)", re.DOTALL)
_SECOND_TEST = re.compile(r"\s(?:and|or)\s[^=<>]*[=<>]")
_STRENGTH = re.compile("[0-9]{1,3}%")
_FOCUS_WORDS = {"left": (0, 0), "right": (0, 1), "top": (1, 0), "bottom": (1, 1)}
_FITS: dict[str, Fit] = {"fill": "fill", "whole": "whole"}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@lru_cache(maxsize=4096)
def field_name(written: str) -> str:
    """The one spelling of `Back Color`, `back-colour` and `back_colour`."""
    words = re.split(r"[\s_-]+", unicodedata.normalize("NFC", written).strip().lower())
    return "_".join("colour" if word == "color" else word for word in words)


class Placeholder(NamedTuple):
    name: str
    fallback: str | None


@lru_cache(maxsize=4096)
def pieces(text: str) -> tuple[str | Placeholder, ...]:
    """Split `"No. {number|?}"` into literal text and placeholders."""
    found: list[str | Placeholder] = []
    end = 0
    for match in _PIECE.finditer(text):
        found.append(text[end : match.start()])
        end = match.end()
        if match[1]:
            found.append(Placeholder(field_name(match[1]), match[2]))
        elif len(match[0]) == 2:
            found.append(match[0][0])
        else:
            raise PnpError(
                f'"{text}" has a stray {match[0]}. Write a field as {{name}}, and a brace to be '
                f"printed as {match[0] * 2}."
            )
    return tuple(piece for piece in (*found, text[end:]) if piece != "")


def placeholders(text: str) -> list[Placeholder]:
    return [piece for piece in pieces(text) if isinstance(piece, Placeholder)]


class Condition(NamedTuple):
    name: str
    test: str
    other: str
    negated: bool

    def holds(self, value: str, other: str) -> bool:
        value, other = value.strip().casefold(), other.strip().casefold()
        if self.test in _ORDERS:
            result = _compare(_ORDERS[self.test], value, other)
        elif self.test == "has":
            result = other in value.replace(",", " ").split()
        else:
            result = value == other if self.test else bool(value)
        return result != self.negated


def _compare(order: Callable[[float, float], bool], value: str, other: str) -> bool:
    return bool(value and other) and order(parse_number(value), parse_number(other))


@lru_cache(maxsize=4096)
def parse_condition(text: str) -> Condition:
    """Read `image`, `not image`, `kind = fire`, `cost > 3` or `traits has {trait}`."""
    negated = text.strip().lower().startswith("not ")
    body = text.strip()[4:] if negated else text
    name, test, other = body, "", ""
    if match := _COMPARISON.fullmatch(body):
        name, test, other = match[1], match[2] or match[3], match[4].strip().strip("'\"")
    name = field_name(name.strip().strip("{}"))
    if match and _SECOND_TEST.search(match[4]):
        raise PnpError(
            f'"{text}" is two conditions. Where both must hold, write a list: ["a = 1", "b = 2"]. '
            "Where either will do, write the layer twice."
        )
    if not name:
        raise PnpError(f'"{text}" is not a condition. Write it like "image" or "kind = fire".')
    return Condition(name, test, other, negated != (test == "!="))


def parse_number(text: str) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not abs(number) < 1e9:
        raise PnpError(f'"{text}" is not a number. Write it like 3 or 2.5.')
    return number


@lru_cache(maxsize=4096)
def parse_measure(text: str) -> tuple[float, float]:
    """Read `100% - 7mm` into millimetres and a share of the whole: (-7, 1)."""
    fixed = share = 0.0
    for term in re.split(r"(?<=[^-+])(?=[-+])", "".join(text.split())):
        try:
            if term.endswith("%"):
                share += parse_number(term[:-1]) / 100
            else:
                fixed += parse_length(term)
        except PnpError:
            raise PnpError(
                f'"{text}" is not a length. Write it like 3, "0.5in", "50%" or "100% - 7mm".'
            ) from None
    return checked_length(fixed), checked_length(share)


def checked_length(length: float) -> float:
    if not abs(length) <= LARGEST_SIDE:
        raise PnpError(f"{length:g} is too long. A length may be {LARGEST_SIDE} mm at most.")
    return length


def _legible_on(ground: Colour) -> Colour:
    return (0.1, 0.1, 0.1) if lightness(ground) > 0.6 else WHITE


@lru_cache(maxsize=1024)
def parse_paint(text: str) -> Colour | None:
    """Read a colour with an optional strength: `teal 20%` is pale and `teal 150%` is dark.

    `on teal` is white or black, whichever reads on teal.
    """
    words, strengths = text.split(), []
    on = len(words) > 1 and words[0].lower() == "on"
    while len(words) > 1 and _STRENGTH.fullmatch(words[-1]):
        strengths.append(min(int(words.pop()[:-1]) / 100, 2))
    name = " ".join(words[1:] if on else words)
    if name.lower() in ("", "none"):
        return _legible_on(WHITE) if on else None
    colour = parse_colour(name)
    for strength in reversed(strengths):
        colour = mix(colour, WHITE if strength < 1 else BLACK, abs(strength - 1))
    return _legible_on(colour) if on else colour


def parse_fit(text: str) -> Fit:
    word = text.strip().lower() or "fill"
    if word not in _FITS:
        raise PnpError(f'"{text}" is not a fit. Write fill to crop the picture, or whole.')
    return _FITS[word]


def parse_count(text: str) -> int:
    """How many times to repeat: a blank is none."""
    count = parse_number(text.strip() or "0")
    if count % 1 or not 0 <= count <= MOST_REPEATS:
        raise PnpError(f'"{text}" is not a whole number from 0 to {MOST_REPEATS:,}. Change it.')
    return int(count)


def parse_focus(text: str) -> tuple[float, float]:
    """Read `top`, `bottom left` or `30% 20%` into shares across and down a picture."""
    words = text.lower().replace(",", " ").replace(";", " ").split()
    focus = [0.5, 0.5]
    if all(word in (*_FOCUS_WORDS, "centre", "center", "middle") for word in words):
        for axis, share in (_FOCUS_WORDS[word] for word in words if word in _FOCUS_WORDS):
            focus[axis] = share
    elif len(words) == 2 and all(re.fullmatch(r"(100|[0-9]{1,2})%?", word) for word in words):
        focus = [int(word.rstrip("%")) / 100 for word in words]
    else:
        raise PnpError(
            f'"{text}" is not a focus. Write top, bottom, left or right, or how far across and '
            'down the picture its subject is, like "30% 20%".'
        )
    return focus[0], focus[1]
