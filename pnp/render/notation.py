"""The small notations of a template: placeholders, numbers, lengths and colours."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from pnp.art.drawings import Fit
from pnp.base.colours import BLACK, WHITE, Colour, lightness, mix, parse_colour
from pnp.base.errors import PnpError
from pnp.base.lengths import LARGEST_SIDE, parse_length
from pnp.render.arithmetic import PIXEL, is_formula, work_out

MOST_REPEATS = 1_000

_PIECE = re.compile(r"\{\{|\}\}|\{([^{}|]+)(?:\|([^{}]*))?\}|[{}]")
_STRENGTH = re.compile("[0-9]{1,3}%")
_FOCUS_WORDS = {"left": (0, 0), "right": (0, 1), "top": (1, 0), "bottom": (1, 1)}
_FITS: dict[str, Fit] = {"fill": "fill", "whole": "whole"}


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
                f"printed as {match[0] * 2}.",
                kind="stray-brace",
            )
    return tuple(piece for piece in (*found, text[end:]) if piece != "")


@lru_cache(maxsize=4096)
def lone_field(text: str) -> str:
    """The name in a text that is only `{name}`, as most are."""
    first, *others = pieces(text)
    return first.name if isinstance(first, Placeholder) and not (others or first.fallback) else ""


def placeholders(text: str) -> list[Placeholder]:
    return [piece for piece in pieces(text) if isinstance(piece, Placeholder)]


def parse_number(text: str) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not abs(number) < 1e9:
        raise PnpError(f'"{text}" is not a number. Write it like 3 or 2.5.', kind="bad-number")
    return number


def parse_amount(text: str) -> float:
    """A number, a percentage, or a sum of them."""
    try:
        return parse_number(text)
    except PnpError:
        return work_out(text)


@lru_cache(maxsize=4096)
def parse_measure(text: str) -> tuple[float, float]:
    """Read `100% - 7mm` into millimetres and a share of the whole: (-7, 1)."""
    if is_formula(text):
        share = (work_out(text, 100.0) - work_out(text, 50.0)) / 50
        return checked_length(work_out(text, 100.0) - 100 * share), checked_length(share)
    fixed = share = 0.0
    for term in re.split(r"(?<=[^-+])(?=[-+])", "".join(text.split())):
        try:
            if term.endswith("%"):
                share += parse_number(term[:-1]) / 100
            elif term.lower().endswith("px"):
                fixed += parse_number(term[:-2]) * PIXEL
            else:
                fixed += parse_length(term)
        except PnpError:
            raise PnpError(
                f'"{text}" is not a length. Write it like 3, "0.5in", "50%" or "100% - 7mm".',
                kind="bad-length",
            ) from None
    return checked_length(fixed), checked_length(share)


def checked_length(length: float) -> float:
    if not abs(length) <= LARGEST_SIDE:
        raise PnpError(
            f"{length:g} is too long. A length may be {LARGEST_SIDE} mm at most.", kind="bad-length"
        )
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
    if name.lower() in ("", "none", "clear", "transparent"):
        return _legible_on(WHITE) if on else None
    if " to " in name.lower():
        raise PnpError(
            f'"{text}" is a gradient, which only a fill may be. Write one colour.',
            kind="bad-colour",
        )
    colour = parse_colour(name)
    for strength in reversed(strengths):
        colour = mix(colour, WHITE if strength < 1 else BLACK, abs(strength - 1))
    return _legible_on(colour) if on else colour


def parse_fit(text: str) -> Fit:
    word = text.strip().lower() or "fill"
    if word not in _FITS:
        raise PnpError(
            f'"{text}" is not a fit. Write fill to crop the picture, or whole.', kind="bad-fit"
        )
    return _FITS[word]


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
            'down the picture its subject is, like "30% 20%".',
            kind="bad-focus",
        )
    return focus[0], focus[1]
