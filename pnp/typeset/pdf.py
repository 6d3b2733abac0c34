"""A block of text as PDF operators that can be searched and copied.

A left-to-right line is wrapped in /ActualText. A line with right-to-left text is not, because
Poppler and PDFium both read such /ActualText backwards. Its glyphs stand for their characters
through ToUnicode, in the order in which they are seen, and readers turn that round themselves.
Nor is a line with emoji, which PDFium drops from /ActualText.
"""

from codecs import utf_16_be_encode
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import attrgetter
from typing import Any

from msgspec import Struct
from reportlab.pdfbase.pdfdoc import BasicFonts

from pnp.base.lengths import POINT
from pnp.typeset.block import Block, Line
from pnp.typeset.embedding import EmbeddedFont
from pnp.typeset.fonts import EM, Font
from pnp.typeset.runs import Glyph, Run

_MOST_RUNS_KEPT = 8192


class _Shown(Struct, frozen=True):
    """A run as the inside of a TJ array, with the PDF fonts that it starts and ends in.

    `drawings` are its glyphs that stand for no character, as filled paths in thousandths.
    """

    first_font: str
    array: str
    last_font: str
    drawings: str


class TextWriter:
    """Writes text for one reportlab canvas, and embeds its fonts when that is saved."""

    def __init__(self, canvas: Any) -> None:
        self._shown: dict[bool, dict[Run, _Shown]] = {False: {}, True: {}}
        # Fonts are named by their content, so all writers of one canvas must share them.
        writers = [each for each in canvas._doc.delayedFonts if isinstance(each, TextWriter)]
        self._fonts: dict[str, EmbeddedFont] = writers[0]._fonts if writers else {}
        if not writers:
            canvas._doc.delayedFonts.append(self)

    def operators(self, block: Block) -> str:
        """Draws `block` in the fill colour, from the origin of a space in mm with y down."""
        size = block.size * POINT
        return "\n".join([self._line(line, size, block.inks) for line in block.lines if line.text])

    def addObjects(self, document: Any) -> None:
        """reportlab calls this on saving. Every page and form shares one dictionary of fonts."""
        resources = document.idToObject[BasicFonts].dict
        for font in self._fonts.values():
            resources.update(font.objects(document))

    def _line(self, line: Line, size: float, inks: Mapping[str, str] | None) -> str:
        parts, drawings = [], []
        font = colour = ""
        at = skipped = 0
        known = self._shown[line.reordered]
        for run in line.runs:
            if run.font is None or not run.glyphs:
                skipped += run.width
            else:
                shown = known.get(run) or self._show(run, run.font, line.reordered)
                if shown.first_font != font:
                    parts.append(f"{']TJ' if font else ''}/{shown.first_font} 1 Tf[")
                if inks and run.colour != colour:
                    colour = run.colour
                    parts.append(f"]TJ {inks[colour]}[")
                if skipped:
                    parts.append(f" {-skipped} ")
                parts.append(f"]TJ 3 Tr[{shown.array}]TJ 0 Tr[" if run.pictures else shown.array)
                font, skipped = shown.last_font, 0
                if shown.drawings:
                    setting = (
                        f"{inks[colour] + ' ' if inks else ''}.001 0 0 .001 {at / EM:.3f} 0 cm"
                    )
                    drawings.append(f"q {setting} {shown.drawings} Q")
            at += run.width
        if not parts:
            return ""
        text = "".join(parts).replace("><", "") + "]TJ"
        if inks and colour:
            text += f" {inks['']}"
        if not line.reordered and (line.text.isascii() or max(line.text) <= "\uffff"):
            text = f"/Span<</ActualText<feff{utf_16_be_encode(line.text)[0].hex()}>>>BDC{text} EMC"
        matrix = f"{size:.4f} 0 0 {-size:.4f} {line.left:.3f} {line.baseline:.3f}"
        if drawings:
            return f"BT {matrix} Tm{text} ET q {matrix} cm {' '.join(drawings)} Q"
        return f"BT {matrix} Tm{text} ET"

    def _show(self, run: Run, font: Font, reordered: bool) -> _Shown:
        if font.identity not in self._fonts:
            self._fonts[font.identity] = EmbeddedFont(font)
        code_for = self._fonts[font.identity].code
        parts, drawings = [], []
        first_font = last_font = ""
        at = raised = owed = 0
        for glyph, characters in _by_cluster(run) if reordered else _in_order(run):
            glyph_id, advance, right, up = glyph.id, glyph.advance, glyph.right, glyph.up
            if characters is None:
                if path := font.outline(glyph_id):
                    drawings.append(f"q 1 0 0 1 {at + right} {up} cm {path} f Q")
                owed += advance
            else:
                name, code, width = code_for(glyph_id, characters)
                if name != last_font:
                    if last_font:
                        parts.append(f"]TJ/{name} 1 Tf[")
                    first_font, last_font = first_font or name, name
                if up != raised:
                    parts.append(f"]TJ {up / EM:g} Ts[")
                    raised = up
                parts.append(f" {-owed - right}{code}" if owed + right else code)
                owed = advance - right - width
            at += advance
        if "___" in run.text and not run.pictures:
            drawings += _rules(run, font)
        if owed:
            parts.append(f" {-owed} ")
        if raised:
            parts.append("]TJ 0 Ts[")

        if len(known := self._shown[reordered]) >= _MOST_RUNS_KEPT:
            known.clear()
        shown = _Shown(first_font, "".join(parts), last_font, " ".join(drawings))
        known[run] = shown
        return shown


def _rules(run: Run, font: Font) -> Iterator[str]:
    """An unbroken line through each row of underscores, which many fonts set apart."""
    underscore = font.hb.get_nominal_glyph(ord("_"))
    ink = font.hb.get_glyph_extents(underscore) if underscore else None
    at = 0
    for glyph_id, alike in groupby(run.glyphs, attrgetter("id")):
        advances = [glyph.advance for glyph in alike]
        if ink and glyph_id == underscore and len(advances) >= 3 and -ink.height < EM / 8:
            length = sum(advances[:-1]) + ink.width
            yield f"{at + ink.x_bearing} {ink.y_bearing} {length} {ink.height} re f"
        at += sum(advances)


def _clusters(run: Run) -> Iterator[tuple[list[Glyph], str]]:
    starts = sorted({glyph.cluster for glyph in run.glyphs})
    ends = dict(zip(starts, [*starts[1:], len(run.text)], strict=True))
    for start, glyphs in groupby(run.glyphs, attrgetter("cluster")):
        yield list(glyphs), run.text[start : ends[start]]


def _in_order(run: Run) -> Iterable[tuple[Glyph, str | None]]:
    """Deal the characters out to the glyphs, so that they read well even without /ActualText."""
    if len(run.glyphs) == len(run.text):
        return zip(run.glyphs, run.text, strict=True)
    return [
        (glyph, characters[index:] if index == len(glyphs) - 1 else characters[index : index + 1])
        for glyphs, characters in _clusters(run)
        for index, glyph in enumerate(glyphs)
    ]


def _by_cluster(run: Run) -> Iterator[tuple[Glyph, str | None]]:
    """Each letter stands for its marks too. Readers would misplace those, so they are drawn."""
    for glyphs, characters in _clusters(run):
        letter = max(glyphs, key=attrgetter("advance"))
        seen = characters[::-1] if run.level % 2 else characters
        for glyph in glyphs:
            yield glyph, seen if glyph is letter else None
