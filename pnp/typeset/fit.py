"""Fitting text to a box: the largest size at which it fits, and where each line then lies."""

from bisect import bisect_left
from functools import lru_cache
from itertools import pairwise
from math import ceil, inf
from operator import attrgetter
from typing import NamedTuple

from pnp.base.lengths import POINT, Box
from pnp.typeset import bidi, wrapping
from pnp.typeset.block import Block, Icon, Line
from pnp.typeset.errors import DoesNotFit
from pnp.typeset.fonts import EM
from pnp.typeset.languages import is_right_to_left
from pnp.typeset.markup import Span
from pnp.typeset.paragraphs import (
    ICON_SIDE,
    SOFT_HYPHEN,
    Breaks,
    Paragraph,
    Word,
    may_break_phrases,
    paragraphs_of,
)
from pnp.typeset.shaping import Run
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


class _Spacing(NamedTuple):
    """The room above the first baseline, below the last, and between two."""

    above: float
    below: float
    pitch: float

    def height(self, lines: int) -> float:
        return self.above + self.pitch * (lines - 1) + self.below


# Scripts that are taller than Latin, with what they add to the leading. Fixed figures keep
# baselines level from card to card, where the ink of each text would not.
_TALL_SCRIPTS = {
    "Arab": _Spacing(900, 400, 300),
    "Deva": _Spacing(850, 200, 150),
    "Thai": _Spacing(900, 250, 250),
    **dict.fromkeys(("Jpan", "Hans", "Hant", "Kore"), _Spacing(880, 120, 100)),
}


class _Row(NamedTuple):
    """A line before it has a place."""

    words: list[Word]
    paragraph: Paragraph


class _Setting(NamedTuple):
    size: float
    rows: list[_Row]
    spacing: _Spacing


def fit_text(
    text: str | tuple[Span, ...],
    language: str,
    style: TextStyle,
    width: float,
    height: float | None = None,
) -> Block:
    """Set `text` in a box, in mm. A `str` is never markup.

    Raises `DoesNotFit`, `MissingGlyphs`, or a `PnpError` for a font file that cannot be used.
    """
    room = (width + _ROUNDING, inf if height is None else height + _ROUNDING)
    paragraphs = paragraphs_of(text, language, style, Breaks())
    if not paragraphs:
        return Block(style.size, 0, 0, (), ())
    setting = _largest(paragraphs, style, *room)

    plain = text if isinstance(text, str) else "".join(span.text for span in text)
    if SOFT_HYPHEN in plain and (setting is None or setting.size < style.size):
        paragraphs = paragraphs_of(text, language, style, Breaks(at_soft_hyphens=True))
        hyphenated = _largest(paragraphs, style, *room)
        if hyphenated and (setting is None or hyphenated.size > setting.size):
            setting = hyphenated
    if setting is None and may_break_phrases(paragraphs):
        paragraphs = paragraphs_of(text, language, style, Breaks(True, within_phrases=True))
        setting = _largest(paragraphs, style, *room)
    if setting is None:
        raise _overflow(paragraphs, style, *room)
    return _placed(setting, style, width, is_right_to_left(language))


def _scale(size: float) -> float:
    """Millimetres in a thousandth of `size`."""
    return size * POINT / EM


def _smallest(style: TextStyle) -> float:
    return min(style.min_size or style.size, style.size)


def _largest(
    paragraphs: list[Paragraph], style: TextStyle, width: float, height: float
) -> _Setting | None:
    if setting := _set_at(style.size, paragraphs, style, width, height):
        return setting
    smallest = _smallest(style)

    @lru_cache
    def attempt(step: int) -> _Setting | None:
        size = max(style.size - step * _SIZE_STEP, smallest)
        return _set_at(size, paragraphs, style, width, height)

    steps = range(1, ceil((style.size - smallest) / _SIZE_STEP) + 1)
    first = bisect_left(steps, True, key=lambda step: attempt(step) is not None)
    return attempt(steps[first]) if first < len(steps) else None


def _set_at(
    size: float, paragraphs: list[Paragraph], style: TextStyle, width: float, height: float
) -> _Setting | None:
    width, height = width / _scale(size), height / _scale(size)
    if any(word.last_width > width for paragraph in paragraphs for word in paragraph.words):
        return None
    ends = [wrapping.filled(paragraph.words, width) for paragraph in paragraphs]
    usual = _usual_spacing(paragraphs, style)
    if usual.height(sum(map(len, ends))) > height:
        return None
    choices = [ends]
    if style.balance:
        even = [wrapping.balanced(p.words, width, e) for p, e in zip(paragraphs, ends, strict=True)]
        choices.insert(0, even)
    for choice in choices:
        rows = _rows(paragraphs, choice)
        spacing = _grown(usual, rows)
        if spacing.height(len(rows)) <= height:
            return _Setting(size, rows, spacing)
    return None


def _rows(paragraphs: list[Paragraph], ends: list[list[int]]) -> list[_Row]:
    return [
        _Row(paragraph.words[start:end], paragraph)
        for paragraph, its_ends in zip(paragraphs, ends, strict=True)
        for start, end in pairwise([0, *its_ends])
    ]


def _usual_spacing(paragraphs: list[Paragraph], style: TextStyle) -> _Spacing:
    spacings = [_spacing_of(paragraph.case, style.leading) for paragraph in paragraphs]
    pitch = max(spacing.pitch for spacing in spacings)
    return _Spacing(spacings[0].above, spacings[-1].below, pitch)


def _spacing_of(case: Typecase, leading: float) -> _Spacing:
    if tall := _TALL_SCRIPTS.get(case.writing.script):
        return _Spacing(tall.above, tall.below, leading * EM + tall.pitch)
    return _Spacing(case.first().cap_height + _MARGIN, _MARGIN, leading * EM)


def _grown(usual: _Spacing, rows: list[_Row]) -> _Spacing:
    """`usual`, with more room where stacked marks would touch another line or leave the box."""
    rises = [max([word.rise for word in row.words], default=0) for row in rows]
    falls = [max([word.fall for word in row.words], default=0) for row in rows]
    gaps = [fall + _INK_GAP + rise for fall, rise in zip(falls, rises[1:], strict=False)]
    return _Spacing(
        above=max(usual.above, rises[0] - _OVERHANG),
        below=max(usual.below, falls[-1] - _OVERHANG),
        pitch=max([usual.pitch, *gaps]),
    )


def _overflow(
    paragraphs: list[Paragraph], style: TextStyle, width: float, height: float
) -> DoesNotFit:
    size = _smallest(style)
    scale = _scale(size)
    words = [word for paragraph in paragraphs for word in paragraph.words]
    widest = max(words, key=attrgetter("last_width"))
    if widest.last_width > width / scale:
        name = widest.last_text or widest.last_runs[0].text
        name = name if len(name) <= 60 else f"{name[:57]}..."
        return DoesNotFit(
            f'"{name}" is {widest.last_width * scale:.1f} mm wide at {size:g} pt, and a line '
            f"holds {width:.1f} mm. Shorten it, break it with a hyphen or use a larger size."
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
        f"{size:g} pt. Shorten it or use a larger size."
    )


def _placed(setting: _Setting, style: TextStyle, width: float, mirrored: bool) -> Block:
    size, rows, spacing = setting
    scale = _scale(size)
    height = spacing.height(len(rows)) * scale
    below_baseline = (spacing.below + (spacing.pitch - spacing.height(1)) / 2) * scale
    share = {"start": 0.0, "centre": 0.5, "end": 1.0}[style.align]
    lines: list[Line] = []
    icons: list[Icon] = []
    for number, row in enumerate(rows):
        text, runs = _contents(row)
        right_to_left = row.paragraph.case.writing.right_to_left
        length = sum([run.width for run in runs]) * scale
        left = (width - length) * (1 - share if mirrored or right_to_left else share)
        baseline = (spacing.above + number * spacing.pitch) * scale
        top = lines[-1].bottom if lines else 0.0
        bottom = height if row is rows[-1] else baseline + below_baseline
        reordered = row.paragraph.reorders and any(run.level % 2 for run in runs)
        lines.append(Line(text, baseline, top, bottom, left, length, runs, reordered))
        for run in runs:
            if run.font is None:
                x, side = left + (run.width - ICON_SIDE) / 2 * scale, ICON_SIDE * scale
                icons.append(Icon(run.text, Box(x, baseline - run.rise * scale, side, side)))
            left += run.width * scale
    return Block(size, height, max([line.width for line in lines]), tuple(lines), tuple(icons))


def _contents(row: _Row) -> tuple[str, tuple[Run, ...]]:
    if not row.words:
        return "", ()
    *words, last = row.words
    text = "".join([word.text for word in words]) + last.last_text
    runs = [run for word in words for run in word.runs]
    runs += last.last_runs
    if row.paragraph.reorders:
        runs = bidi.visual_order(runs, attrgetter("level"))
    # An icon leaves no text, and so may leave two spaces together or one at an end.
    return text.replace("  ", " ").strip(" "), tuple(runs)
