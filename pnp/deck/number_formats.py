"""Excel's number formats that change what a card says: 50%, $5, 007, 1.10 and dates."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import partial

BUILT_IN = {"2": "0.00", "4": "#,##0.00", "9": "0%", "10": "0.00%", "46": "[h]:mm:ss"} | {
    str(number): "d" for number in (*range(14, 23), *range(27, 37), 45, 47, *range(50, 59))
}
"""By number, the formats that a file uses without spelling them out."""

# Padding, colours and the quotes round literal text print nothing.
_UNSEEN = re.compile(r'[_*].|\[[^$\]][^\]]*\]|["\\]')
_CURRENCY = re.compile(r"\[\$([^\]-]*)[^\]]*\]")
_NUMBER = re.compile(r"([^#0]*)[#,]*(0{1,20})(?:\.(0{1,9}))?([^#0]*)")
_LITERAL = re.compile(r'[_*\\].|"[^"]*"')
_DURATION = re.compile(r"\[(?:h+|m+|s+)\]", re.IGNORECASE)
_DATE = re.compile(r"[^a\[dmhys]*+(?:\[[^\]]*\][^a\[dmhys]*+)*+(?:[dmhys]|a[m/])", re.IGNORECASE)

Shown = Callable[[str], str]
"""Turns a stored number into its text."""


@dataclass(frozen=True, slots=True)
class NumberFormat:
    before: str
    digits: int
    decimals: int
    after: str

    def shown(self, stored: str) -> str:
        """Without thousands separators, which the file leaves to each reader's country."""
        number = Decimal(f"{float(stored):.15g}") * (100 if "%" in self.after else 1)
        last_place = Decimal(10) ** -self.decimals
        rounded = abs(number).quantize(last_place, context=Context(400, ROUND_HALF_UP))
        whole, point, fraction = f"{rounded:f}".partition(".")
        before = "-" + self.before.removeprefix("+") if number < 0 else self.before
        return f"{before}{whole.zfill(self.digits)}{point}{fraction}{self.after}"


def _parse_number_format(code: str) -> NumberFormat | None:
    """None for a format that adds nothing, or adds words: a count shown as "2 pcs" is still 2."""
    positive = _UNSEEN.sub("", code.partition(";")[0])
    parts = _NUMBER.fullmatch(_CURRENCY.sub(r"\1", positive))
    if not parts:
        return None
    marks = parts[1] + parts[4]
    is_money = any(_CURRENCY.findall(positive)) or "Sc" in map(unicodedata.category, marks)
    if marks.strip(" +%") and not is_money:
        return None
    found = NumberFormat(parts[1], len(parts[2]), len(parts[3] or ""), parts[4])
    return None if found == NumberFormat("", 1, 0, "") else found


def plain_number(stored: str) -> str:
    """Spreadsheets show 15 digits, and store 1 as 1.0."""
    return f"{float(stored):.15g}"


def _duration(stored: str) -> str:
    return str(timedelta(milliseconds=round(float(stored) * 86_400_000)))


def _date(from_1904: bool, stored: str) -> str:
    days = float(stored)
    # Excel counts a 29 February 1900.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 + (days < 60))
    moment = start + timedelta(milliseconds=round(days * 86_400_000))
    if days < 1:
        return str(moment.time()).removesuffix(":00")
    return str(moment).removesuffix(" 00:00:00")


def number_shown(code: str, from_1904: bool) -> Shown:
    positive = _LITERAL.sub("", code).partition(";")[0]
    if _DURATION.search(positive):
        return _duration
    if _DATE.match(positive):
        return partial(_date, from_1904)
    found = _parse_number_format(code)
    return found.shown if found else plain_number
