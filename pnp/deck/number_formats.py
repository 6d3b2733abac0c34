"""Excel's number formats that change what a card says: 50%, $5, 007 and 1.10."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

BUILT_IN = {"2": "0.00", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
"""By number, the formats that a file uses without spelling them out."""

# Padding, colours and the quotes round literal text print nothing.
_UNSEEN = re.compile(r'[_*].|\[[^$\]][^\]]*\]|["\\]')
_CURRENCY = re.compile(r"\[\$([^\]-]*)[^\]]*\]")
_NUMBER = re.compile(r"([^#0]*)[#,]*(0{1,20})(?:\.(0{1,9}))?([^#0]*)")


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


def parse_number_format(code: str) -> NumberFormat | None:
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
