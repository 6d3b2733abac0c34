"""Lines that are known to fit, given their places in the box."""

from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from pnp.base.lengths import POINT, Box
from pnp.typeset import bidi
from pnp.typeset.block import Block, Icon, Line
from pnp.typeset.fonts import EM
from pnp.typeset.paragraphs import ICON_SIDE, Paragraph, Word
from pnp.typeset.runs import Picture, Run
from pnp.typeset.style import Align

_WIDTH = attrgetter("width")
_SHARE_BEFORE = {"start": 0.0, "justify": 0.0, "centre": 0.5, "end": 1.0}


class Spacing(Struct, frozen=True):
    """The room above the first baseline, below the last, and between two."""

    above: float
    below: float
    pitch: float

    def height(self, lines: int) -> float:
        return self.above + self.pitch * (lines - 1) + self.below


class Row(Struct, frozen=True):
    """A line before it has a place."""

    words: list[Word]
    paragraph: Paragraph
    ends_paragraph: bool


class Setting(Struct, frozen=True):
    size: float
    rows: list[Row]
    spacing: Spacing


def scale_of(size: float) -> float:
    """Millimetres in a thousandth of `size`."""
    return size * POINT / EM


def placed(setting: Setting, align: Align, width: float, mirrored: bool) -> Block:
    size, rows, spacing = setting.size, setting.rows, setting.spacing
    scale = scale_of(size)
    height = spacing.height(len(rows)) * scale
    below_baseline = (spacing.below + (spacing.pitch - spacing.height(1)) / 2) * scale
    share = _SHARE_BEFORE[align]
    lines: list[Line] = []
    icons: list[Icon] = []
    pictures: list[Picture] = []
    widest = 0.0
    for number, row in enumerate(rows):
        if align == "justify" and not row.ends_paragraph:
            spare = int(width / scale) - _length(_contents(row)[1])
            row = replace(row, words=_justified(row.words, spare))
        text, runs = _contents(row)
        right_to_left = row.paragraph.case.writing.right_to_left
        length = _length(runs) * scale
        left = (width - length) * (1 - share if mirrored or right_to_left else share)
        baseline = (spacing.above + number * spacing.pitch) * scale
        top = lines[-1].bottom if lines else 0.0
        bottom = height if number == len(rows) - 1 else baseline + below_baseline
        reordered = row.paragraph.reorders and any(run.level % 2 for run in runs)
        lines.append(Line(text, baseline, top, bottom, left, length, runs, reordered))
        widest = max(widest, length)
        for run in runs:
            if run.font is None:
                x, side = left + (run.width - ICON_SIDE) / 2 * scale, ICON_SIDE * scale
                box = Box(x, baseline - run.rise * scale, side, side)
                icons.append(Icon(run.text, box, run.colour))
            for picture in run.pictures:
                x, y, across, down = (each * scale for each in picture.box)
                pictures.append(picture._replace(box=Box(left + x, baseline + y, across, down)))
            left += run.width * scale
    return Block(size, height, widest, tuple(lines), tuple(icons), tuple(pictures))


def _length(runs: tuple[Run, ...]) -> int:
    """Without the letter spacing that follows the last letter."""
    return sum(map(_WIDTH, runs)) - max(runs[-1].tracking, 0) if runs else 0


def _justified(words: list[Word], spare: int) -> list[Word]:
    """Wider spaces, or in a script that has none, wider gaps wherever the line could have ended."""
    *inner, last = words
    able = [i for i, word in enumerate(inner) if word.runs and word.runs[-1].glyphs]
    gaps = [i for i in able if inner[i].text.endswith(" ")]
    if any(word.text[-1:] > "\u0e00" for word in inner):
        gaps = able
    for done, index in enumerate(gaps if spare > 0 else ()):
        extra = spare * (done + 1) // len(gaps) - spare * done // len(gaps)
        *runs, run = inner[index].runs
        *glyphs, glyph = run.glyphs
        glyphs.append(replace(glyph, advance=glyph.advance + extra))
        runs.append(replace(run, glyphs=tuple(glyphs), width=run.width + extra))
        inner[index] = replace(inner[index], runs=tuple(runs))
    return [*inner, last]


def _contents(row: Row) -> tuple[str, tuple[Run, ...]]:
    if not row.words:
        return "", ()
    *words, last = row.words
    text = ""
    runs: list[Run] = []
    for word in words:
        text += word.text
        runs += word.runs
    text += last.last_text
    runs += last.last_runs
    if row.paragraph.reorders:
        runs = bidi.visual_order(runs, attrgetter("level"))
    # An icon leaves no text, and so may leave two spaces together or one at an end.
    return text.replace("  ", " ").strip(" "), tuple(runs)
