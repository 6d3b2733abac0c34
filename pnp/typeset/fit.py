"""Fitting text to a box: the largest size at which it fits."""

import re
from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache
from math import ceil, inf
from operator import attrgetter

from pnp.typeset import wrapping
from pnp.typeset.block import Block
from pnp.typeset.errors import DoesNotFit
from pnp.typeset.fonts import EM
from pnp.typeset.languages import is_right_to_left
from pnp.typeset.markup import Text, plain, reworded
from pnp.typeset.paragraphs import (
    SOFT_HYPHEN,
    Breaks,
    Paragraph,
    may_break_phrases,
    paragraphs_of,
)
from pnp.typeset.placing import Row, Setting, Spacing, placed, scale_of
from pnp.typeset.style import TextStyle
from pnp.typeset.typecase import Typecase

__all__ = ["Block", "DoesNotFit", "fit_text"]

_SIZE_STEP = 0.5
_ROUNDING = 1e-6
# In thousandths of the size: the room above capitals and below the baseline, how far ink may
# overhang that room before it grows, and the least gap between the ink of two lines.
_MARGIN = 100
_OVERHANG = 200
_INK_GAP = 30
# Text has shrunk much when it is under this share of its size, unless it is still large.
_MUCH, _LARGE = 0.85, 14
# The letters that a word needs to be hyphenated: against shrinking, and against failing.
_LONG_WORD, _WORD = 13, 6
_SHORTEST_BLANK = 3
_BLANK = re.compile("[_＿]{4,}")


# Scripts that are taller than Latin, with what they add to the leading. Fixed figures keep
# baselines level from card to card, where the ink of each text would not.
_TALL_SCRIPTS = {
    "Arab": Spacing(900, 400, 300),
    "Deva": Spacing(850, 200, 150),
    "Thai": Spacing(900, 250, 250),
    **dict.fromkeys(("Jpan", "Hans", "Hant", "Kore"), Spacing(880, 120, 100)),
}


def fit_text(
    text: Text, language: str, style: TextStyle, width: float, height: float | None = None
) -> Block:
    """Set `text` in a box, in mm. A `str` is never markup.

    Raises `DoesNotFit`, `MissingGlyphs`, or a `PnpError` for a font file that cannot be used.
    """
    room = (width + _ROUNDING, inf if height is None else height + _ROUNDING)
    if style.capitals != "none":
        from pnp.typeset.capitals import in_capitals

        text = in_capitals(text, language, style.capitals == "small")
    paragraphs = paragraphs_of(text, language, style, Breaks())
    if not paragraphs:
        return Block(style.size, 0, 0, (), ())
    setting = _set_at(style.size, paragraphs, style, *room)
    if setting is None and _BLANK.search(plain(text)):
        setting = _with_shorter_blanks(text, language, style, *room)
    elif setting is None:
        setting = _squeezed(text, paragraphs, language, style, *room)
    return placed(setting, style.align, width, is_right_to_left(language))


def _squeezed(
    text: Text,
    paragraphs: list[Paragraph],
    language: str,
    style: TextStyle,
    width: float,
    height: float,
) -> Setting:
    """Smaller, then with the author's hyphens, then with ours, then with phrases broken."""
    setting = _smaller(paragraphs, style, width, height)
    tried = [paragraphs]

    def attempt(text: Text, within_phrases: bool = False, gain: float = 1) -> Setting | None:
        """The new setting if its size is more than `gain` times the last, and else the last."""
        tried.append(paragraphs_of(text, language, style, Breaks(True, within_phrases)))
        found = _set_at(style.size, tried[-1], style, width, height)
        found = found or _smaller(tried[-1], style, width, height)
        return found if found and (not setting or found.size > gain * setting.size) else setting

    if SOFT_HYPHEN in plain(text) and (setting is None or setting.size < style.size):
        setting = attempt(text)
    if style.hyphenate and (not setting or setting.size < min(_MUCH * style.size, _LARGE)):
        from pnp.typeset.hyphenation import hyphenated

        line = width / scale_of(style.size)
        words = [word for paragraph in tried[-1] for word in paragraph.words]
        wide = [word.text for word in words if word.last_width > line]
        if (broken := hyphenated(text, language, wide, _LONG_WORD)) != text:
            setting = attempt(broken, gain=1 / _MUCH)
        if not setting and (broken := hyphenated(text, language, [plain(text)], _WORD)) != text:
            setting = attempt(broken)
    if setting is None and may_break_phrases(paragraphs):
        setting = attempt(text, within_phrases=True)
    if setting is None:
        # A word that is too wide is named whole, as its author typed it.
        line = width / scale_of(_smallest(style))
        narrow = all(word.last_width <= line for each in tried[-1] for word in each.words)
        raise _overflow(tried[-1] if narrow else paragraphs, style, width, height)
    return setting


def _with_shorter_blanks(
    text: Text, language: str, style: TextStyle, width: float, height: float
) -> Setting:
    """The words alone decide the size. The blanks are then as long as that leaves room for."""

    def cut_to(length: int, style: TextStyle) -> Setting:
        cut = reworded(text, lambda part: _BLANK.sub(lambda blank: blank[0][:length], part))
        paragraphs = paragraphs_of(cut, language, style, Breaks())
        whole = _set_at(style.size, paragraphs, style, width, height)
        return whole or _squeezed(cut, paragraphs, language, style, width, height)

    setting = cut_to(_SHORTEST_BLANK, style)
    hyphens = any(row.words[-1].hyphenated for row in setting.rows if row.words)
    fixed = replace(style, size=setting.size, min_size=None, hyphenate=hyphens)
    fitting, too_long = _SHORTEST_BLANK, max(map(len, _BLANK.findall(plain(text)))) + 1
    while fitting + 1 < too_long:
        length = (fitting + too_long) // 2
        try:
            setting, fitting = cut_to(length, fixed), length
        except DoesNotFit:
            too_long = length
    return setting


def _smallest(style: TextStyle) -> float:
    return min(style.min_size or style.size, style.size)


def _smaller(
    paragraphs: list[Paragraph], style: TextStyle, width: float, height: float
) -> Setting | None:
    """At the largest size under the style's own."""
    smallest = _smallest(style)

    @lru_cache
    def attempt(step: int) -> Setting | None:
        size = max(style.size - step * _SIZE_STEP, smallest)
        return _set_at(size, paragraphs, style, width, height)

    steps = range(1, ceil((style.size - smallest) / _SIZE_STEP) + 1)
    first = bisect_left(steps, True, key=lambda step: attempt(step) is not None)
    return attempt(steps[first]) if first < len(steps) else None


def _set_at(
    size: float, paragraphs: list[Paragraph], style: TextStyle, width: float, height: float
) -> Setting | None:
    width, height = width / scale_of(size), height / scale_of(size)
    ends = []
    for paragraph in paragraphs:
        for word in paragraph.words:
            if word.last_width > width:
                return None
        ends.append(wrapping.filled(paragraph.words, width))
    usual = _usual_spacing(paragraphs, style)
    if usual.height(lines := sum(map(len, ends))) > height:
        return None
    choices = [ends]
    if style.balance and style.align != "justify" and lines > len(paragraphs):
        even = [wrapping.balanced(p.words, width, e) for p, e in zip(paragraphs, ends, strict=True)]
        choices = [even, ends]
    for choice in choices:
        rows = _rows(paragraphs, choice)
        spacing = _grown(usual, rows)
        if spacing.height(len(rows)) <= height:
            return Setting(size, rows, spacing)
    return None


def _rows(paragraphs: list[Paragraph], ends: list[list[int]]) -> list[Row]:
    rows = []
    for paragraph, its_ends in zip(paragraphs, ends, strict=True):
        start = 0
        for end in its_ends:
            rows.append(Row(paragraph.words[start:end], paragraph, end == its_ends[-1]))
            start = end
    return rows


def _usual_spacing(paragraphs: list[Paragraph], style: TextStyle) -> Spacing:
    if len(paragraphs) == 1:
        return _spacing_of(paragraphs[0].case, style.leading)
    spacings = [_spacing_of(paragraph.case, style.leading) for paragraph in paragraphs]
    pitch = max(spacing.pitch for spacing in spacings)
    return Spacing(spacings[0].above, spacings[-1].below, pitch)


@lru_cache(maxsize=256)
def _spacing_of(case: Typecase, leading: float) -> Spacing:
    if tall := _TALL_SCRIPTS.get(case.writing.script):
        return Spacing(tall.above, tall.below, leading * EM + tall.pitch)
    return Spacing(case.first().cap_height + _MARGIN, _MARGIN, leading * EM)


def _grown(usual: Spacing, rows: list[Row]) -> Spacing:
    """`usual`, with more room where stacked marks would touch another line or leave the box."""
    above, pitch, fall = usual.above, usual.pitch, None
    for row in rows:
        rise = deepest = 0
        for word in row.words:
            if word.rise > rise:
                rise = word.rise
            if word.fall > deepest:
                deepest = word.fall
        if fall is None:
            above = max(above, rise - _OVERHANG)
        else:
            pitch = max(pitch, fall + _INK_GAP + rise)
        fall = deepest
    return Spacing(above, max(usual.below, (fall or 0) - _OVERHANG), pitch)


def _overflow(
    paragraphs: list[Paragraph], style: TextStyle, width: float, height: float
) -> DoesNotFit:
    size = _smallest(style)
    scale = scale_of(size)
    words = [word for paragraph in paragraphs for word in paragraph.words]
    widest = max(words, key=attrgetter("last_width"))
    if widest.last_width > width / scale:
        name = widest.last_text or widest.last_runs[0].text
        name = name if len(name) <= 60 else f"{name[:57]}..."
        return DoesNotFit(
            f'"{name}" is {widest.last_width * scale:.1f} mm wide at {size:g} pt, and a line '
            f"holds {width:.1f} mm. Shorten it, break it with a hyphen or use a larger card."
        )
    rows = _rows(paragraphs, [wrapping.filled(p.words, width / scale) for p in paragraphs])
    spacing = _grown(_usual_spacing(paragraphs, style), rows)
    fitting = min(int((height / scale - spacing.height(1)) // spacing.pitch) + 1, len(rows) - 1)
    if fitting < 1:
        return DoesNotFit(
            f"a line of this text is {spacing.height(1) * scale:.1f} mm high at {size:g} pt, and "
            f"its box is {height:.1f} mm. Use smaller type or a taller box."
        )
    return DoesNotFit(
        f"the text needs {len(rows)} lines and {fitting} {'fits' if fitting == 1 else 'fit'} at "
        f"{size:g} pt. Shorten it or use a larger card."
    )
