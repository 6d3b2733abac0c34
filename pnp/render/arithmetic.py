"""Sums in lengths and numbers: + - * /, brackets, units and a few functions. No code runs."""

import math
import re
from collections.abc import Callable
from functools import lru_cache

from pnp.base.errors import PnpError, did_you_mean
from pnp.base.lengths import INCH, UNITS

PIXEL = INCH / 300
"""Card printers ask for art at 300 dpi, so that is what a designer's pixels are."""
LONGEST_SUM, DEEPEST_BRACKET = 1_000, 30
LARGEST_NUMBER = 1e9

_UNITS = {**UNITS, "px": PIXEL}
_UNIT = re.compile("|".join(("%", *_UNITS)))
_DECIMAL = re.compile(r"[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+")
# Between a function's brackets a comma parts two numbers.
_ARGUMENT = re.compile(r"[0-9]+(?:\.[0-9]*)?|\.[0-9]+")
_CALL = re.compile(r"([a-z]+)\(")
_OF_MANY: dict[str, Callable[[list[float]], float]] = {"min": min, "max": max}
_OF_ONE: dict[str, Callable[[float], float]] = {
    "round": lambda number: math.floor(number + 0.5),
    "floor": math.floor,
    "ceil": math.ceil,
}


def is_formula(text: str) -> bool:
    """Whether it goes beyond adding and taking away."""
    return "*" in text or "/" in text or "(" in text


def has_unit(text: str) -> bool:
    return bool(_UNIT.search(_CALL.sub("(", text.lower())))


class _Reader:
    def __init__(self, text: str, whole: float | None) -> None:
        self._written, self._text = text, "".join(text.lower().split())
        self._whole = whole
        self._at = 0

    def _fault(self, why: str = "") -> PnpError:
        if self._whole is None:
            kind, advice = "number", 'Write it like 3, 2.5 or "{cost} * 2".'
        else:
            kind, advice = "length", 'Write it like 3, "0.5in", "50% - 7mm" or "{cost} * 4mm".'
        # Brackets round a lone cell are ours, and would only puzzle.
        shown = re.sub(r"(?<![a-z])\(([^-+*/()]*)\)", r"\1", self._written)[:200]
        return PnpError(f'"{shown}" is not a {kind}. {why or advice}', kind=f"bad-{kind}")

    def _take(self, signs: str) -> str:
        sign = self._text[self._at : self._at + 1]
        if not sign or sign not in signs:
            return ""
        self._at += 1
        return sign

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match

    def _bounded(self, number: float) -> float:
        if not abs(number) < LARGEST_NUMBER:
            raise self._fault("It comes to too much. Use smaller numbers.")
        return number

    def read(self) -> float:
        if len(self._text) > LONGEST_SUM:
            raise self._fault(f"A sum may have {LONGEST_SUM:,} characters at most.")
        result = self._sum(0, _DECIMAL)
        if self._at < len(self._text):
            raise self._fault()
        return result

    def _sum(self, depth: int, digits: re.Pattern[str]) -> float:
        if depth > DEEPEST_BRACKET:
            raise self._fault(f"Brackets may go {DEEPEST_BRACKET} deep at most.")
        total = self._product(depth, digits)
        while sign := self._take("+-"):
            term = self._product(depth, digits)
            total += term if sign == "+" else -term
        return self._bounded(total)

    def _product(self, depth: int, digits: re.Pattern[str]) -> float:
        total = self._quantity(depth, digits)
        while sign := self._take("*/"):
            factor = self._quantity(depth, digits)
            if sign == "/" and not factor:
                raise self._fault("It divides by 0. Give that cell another number.")
            total = self._bounded(total * factor if sign == "*" else total / factor)
        return total

    def _quantity(self, depth: int, digits: re.Pattern[str]) -> float:
        sign = -1 if self._take("+-") == "-" else 1
        number = self._bounded(sign * self._atom(depth, digits))
        if not (unit := self._match(_UNIT)):
            return number
        if unit[0] == "%":
            return number / 100 * (1 if self._whole is None else self._whole)
        if self._whole is None:
            raise self._fault()
        return number * _UNITS[unit[0]]

    def _atom(self, depth: int, digits: re.Pattern[str]) -> float:
        if number := self._match(digits):
            return float(number[0].replace(",", "."))
        if self._take("("):
            result = self._sum(depth + 1, _DECIMAL)
        elif call := self._match(_CALL):
            result = self._call(call[1], depth + 1)
        else:
            raise self._fault()
        if not self._take(")"):
            raise self._fault("A bracket is not closed." if self._at == len(self._text) else "")
        return result

    def _call(self, name: str, depth: int) -> float:
        if name in _OF_ONE:
            return _OF_ONE[name](self._sum(depth, _DECIMAL))
        if name not in _OF_MANY:
            hint = did_you_mean(name, [*_OF_MANY, *_OF_ONE])
            raise self._fault(f'There is no function "{name}". {hint}')
        numbers = [self._sum(depth, _ARGUMENT)]
        while self._take(",;"):
            numbers.append(self._sum(depth, _ARGUMENT))
        return _OF_MANY[name](numbers)


@lru_cache(maxsize=4096)
def work_out(text: str, whole: float | None = None) -> float:
    """A length in millimetres, where 100% is `whole`; or without that, a plain number."""
    # Rounded, so that 0.1 * 30 counts as three.
    return round(_Reader(text, whole).read(), 9) + 0.0
