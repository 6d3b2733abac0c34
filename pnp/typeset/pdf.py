"""A block of text as PDF operators that can be searched and copied."""

from itertools import groupby
from typing import Any, NamedTuple

from reportlab.pdfbase.pdfdoc import BasicFonts

from pnp.base.lengths import POINT
from pnp.typeset.block import Block, Line
from pnp.typeset.embedding import Meanings, address, font_objects
from pnp.typeset.fonts import EM, Font
from pnp.typeset.shaping import Run

_MOST_RUNS_KEPT = 8192


class _Shown(NamedTuple):
    """A run as the inside of a TJ array, with the PDF fonts that it starts and ends in."""

    first_font: str
    array: str
    last_font: str


class TextWriter:
    """Writes text for one reportlab canvas, and embeds its fonts when that is saved."""

    def __init__(self, canvas: Any) -> None:
        self._shown: dict[Run, _Shown] = {}
        writers = [each for each in canvas._doc.delayedFonts if isinstance(each, TextWriter)]
        # Fonts are named by their content, so writers of one canvas must embed them together.
        self._used: dict[str, tuple[Font, Meanings]] = writers[0]._used if writers else {}
        if not writers:
            canvas._doc.delayedFonts.append(self)

    def operators(self, block: Block) -> str:
        """Draws `block` in the fill colour, from the origin of a space in mm with y down."""
        size = block.size * POINT
        return "\n".join([self._line(line, size) for line in block.lines if line.text])

    def addObjects(self, document: Any) -> None:
        """reportlab calls this on saving. Every page and form shares one dictionary of fonts."""
        resources = document.idToObject[BasicFonts].dict
        for font, meanings in self._used.values():
            resources.update(font_objects(document, font, meanings))

    def _line(self, line: Line, size: float) -> str:
        parts = [
            f"BT {size:.4f} 0 0 {-size:.4f} {line.left:.3f} {line.baseline:.3f} Tm "
            f"/Span<</ActualText<feff{line.text.encode('utf-16-be').hex()}>>>BDC "
        ]
        font = ""
        skipped = 0
        for run in line.runs:
            if run.font is None or not run.glyphs:
                skipped += run.width
                continue
            shown = self._shown.get(run) or self._show(run, run.font)
            if shown.first_font != font:
                parts.append(f"{']TJ' if font else ''}/{shown.first_font} 1 Tf[")
            if skipped:
                parts.append(f" {-skipped} ")
                skipped = 0
            parts.append(shown.array)
            font = shown.last_font
        if not font:
            return ""
        return parts[0] + "".join(parts[1:]).replace("><", "") + "]TJ EMC ET"

    def _show(self, run: Run, font: Font) -> _Shown:
        _, meanings = self._used.setdefault(font.identity, (font, {}))
        if not all(meanings.get(glyph.id) for glyph in run.glyphs):
            for glyph_id, characters in _meanings(run, font):
                meanings[glyph_id] = meanings.get(glyph_id) or characters

        first_font = current_font = address(font, run.glyphs[0].id)[0]
        parts = []
        raised = owed = 0
        for glyph in run.glyphs:
            name, code = address(font, glyph.id)
            if name != current_font:
                parts.append(f"]TJ/{name} 1 Tf[")
                current_font = name
            if glyph.up != raised:
                parts.append(f"]TJ {glyph.up / EM:g} Ts[")
                raised = glyph.up
            move = owed + glyph.right
            parts.append(f" {-move}<{code}>" if move else f"<{code}>")
            owed = glyph.advance - glyph.right - font.hb.get_glyph_h_advance(glyph.id)
        if owed:
            parts.append(f" {-owed} ")
        if raised:
            parts.append("]TJ 0 Ts[")

        if len(self._shown) >= _MOST_RUNS_KEPT:
            self._shown.clear()
        shown = self._shown[run] = _Shown(first_font, "".join(parts), current_font)
        return shown


def _meanings(run: Run, font: Font) -> list[tuple[int, str]]:
    """Share out each cluster's characters among its glyphs, for readers that ignore ActualText."""
    starts = sorted({glyph.cluster for glyph in run.glyphs})
    ends = dict(zip(starts, [*starts[1:], len(run.text)], strict=True))
    meanings = []
    for start, cluster in groupby(run.glyphs, lambda glyph: glyph.cluster):
        characters = list(run.text[start : ends[start]])
        unmatched = []
        for glyph in cluster:
            own = [c for c in characters if font.hb.get_nominal_glyph(ord(c)) == glyph.id]
            if own and len(characters) > 1 and own[0] != characters[0]:
                characters.remove(own[0])
                meanings.append((glyph.id, own[0]))
            else:
                unmatched.append(glyph)
        # The letter itself is the widest glyph; marks take no room.
        unmatched.sort(key=lambda glyph: -glyph.advance)
        for rank, glyph in enumerate(unmatched):
            meanings.append((glyph.id, "" if rank else "".join(characters)))
    return meanings
