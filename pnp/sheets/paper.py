"""The paper that someone in this region is likely to have, and how much of it they can print."""

import locale
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress

from pnp.base.errors import PnpError
from pnp.base.lengths import INCH, PAPER_SIZES, Size, parse_length
from pnp.sheets.setup import NARROW, Margins

# The countries whose paper is Letter in Unicode's CLDR.
_LETTER = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}
_COUNTRY = re.compile(r"[a-z]{2,3}(?:[-_][A-Z][a-z]{3})?[-_]([A-Z]{2})")
_REGION = re.compile(r"[@;]rg=([A-Za-z]{2})")
# Common inkjets cannot print this much of a sheet's end, or of both ends when two-sided.
INKJET_END = INCH / 2
WIDEST_MARGIN = 50


def _system_locale() -> str:
    """Windows and macOS keep the user's region outside the environment."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    if sys.platform == "darwin":
        with suppress(OSError, subprocess.SubprocessError):
            command = ["defaults", "read", "-g", "AppleLocale"]
            return subprocess.run(command, capture_output=True, text=True, timeout=2).stdout
        return ""
    return locale.setlocale(locale.LC_CTYPE)


def usual_paper(environment: Mapping[str, str] = os.environ) -> str:
    name = environment.get("LC_ALL") or environment.get("LC_PAPER")
    if not name and sys.platform == "darwin":
        # There, the terminal sets LANG from the language, whatever the region.
        name = _system_locale()
    name = name or environment.get("LANG") or _system_locale()
    country = _REGION.search(name) or _COUNTRY.match(name)
    return "letter" if country and country[1].upper() in _LETTER else "a4"


def _named(paper: Size) -> str | None:
    for name, size in PAPER_SIZES.items():
        if all(abs(a - b) < 0.5 for a, b in zip(sorted(paper), size, strict=True)):
            return name
    return None


def paper_name(paper: Size) -> str:
    name = _named(paper)
    return name.title() if name else str(paper)


def usual_margins(paper: Size) -> Margins:
    if _named(paper) not in ("letter", "legal"):
        return NARROW
    if paper.width > paper.height:
        return NARROW._replace(left=INKJET_END, right=INKJET_END)
    return NARROW._replace(top=INKJET_END, bottom=INKJET_END)


def parse_margins(text: str) -> Margins:
    """One length, or top, right, bottom and left. Two are the ends, then the sides."""
    # A lone comma between digits is a decimal one, as in every other length.
    parts = [text] if re.fullmatch(r"\s*[-+]?[0-9]*,[0-9]+\s*[a-zA-Z]*\s*", text) else None
    if parts is None:
        joined = re.sub(r"(?<=[0-9])\s+(?=[a-zA-Z])", "", text).strip()
        apart = r"\s*;\s*|,?\s+" if re.search(r"[;\s]", joined) else ","
        parts = re.split(apart, joined)
    if len(parts) not in (1, 2, 4):
        raise PnpError(
            f'"{text}" is not a margin. Give one length, or one each for the top, right, bottom '
            "and left, like 5mm,5mm,15mm,5mm.",
            kind="bad-option",
        )
    lengths = [parse_length(part) for part in parts]
    for length in lengths:
        if not 0 <= length <= WIDEST_MARGIN:
            message = f"{length:g} mm is out of range. Give 0 to {WIDEST_MARGIN} mm."
            raise PnpError(message, kind="bad-option")
    return Margins(*(lengths * 4)[:4])
