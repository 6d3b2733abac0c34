"""Our printed line and Pango's, from the same font file, must put their ink in the same places."""

import os
import shutil
import subprocess
from xml.sax.saxutils import escape

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageOps

from pnp.base.lengths import INCH
from pnp.typeset.fit import fit_text
from pnp.typeset.languages import is_right_to_left
from pnp.typeset.style import TextStyle
from tests.programs import need
from tests.typeset.specimens import SENTENCES, ink_of

STYLE = TextStyle(size=16, weight=400)
DOTS_PER_MM = 10
MIXED = [
    ("ar", "يخفي 12 قطعة (من نوع Oreo) و٣٤ [كل يوم]!"),
    ("he", "מחביא 12 עוגיות Oreo (mini) מתחת [כל יום]!"),
]


def drawn_by_pango(text, language, face, folder):
    need(shutil.which("pango-view"), "Pango")
    (folder / "fonts").mkdir()
    (folder / "fonts/font.ttf").symlink_to(face.path)
    (folder / "fonts.conf").write_text(
        f"<fontconfig><dir>{folder}/fonts</dir><cachedir>{folder}/cache</cachedir></fontconfig>"
    )
    # We shape word by word, and so do not kern across spaces.
    words = escape(text).replace(" ", '<span font_features="kern=0"> </span>')
    markup = f'<span font_features="lnum" lang="{language}">{words}</span>'
    (folder / "text").write_text(markup, encoding="utf-8")
    command = ["pango-view", "-q", "--markup", "--hinting=none", "--hint-metrics=off"]
    command += ["--subpixel-positions", "--margin=40", f"--dpi={round(DOTS_PER_MM * INCH)}"]
    command += [f"--font={face.family}, {STYLE.size} @wght=400", "-o", "pango.png", "text"]
    command += ["--rtl"] * is_right_to_left(language)
    environment = {**os.environ, "FONTCONFIG_FILE": str(folder / "fonts.conf")}
    subprocess.run(command, cwd=folder, env=environment, check=True)
    with Image.open(folder / "pango.png") as picture:
        return ImageOps.invert(picture.convert("L"))


def stray_ink(first, second):
    """The share of either picture's ink that lies over 0.2 mm from any of the other's."""
    first, second = (picture.crop(picture.getbbox()) for picture in (first, second))
    second = second.resize(first.size)
    stray = 0
    for one, other in ((first, second), (second, first)):
        stray += sum(
            ImageChops.subtract(one, other.filter(ImageFilter.MaxFilter(5))).histogram()[128:]
        )
    return stray / sum(first.histogram()[128:])


def both(text, language, folder, pango_text=None):
    block = fit_text(text, language, STYLE, 140)
    (face,) = {run.font.face for run in block.lines[0].runs}
    return ink_of(block, DOTS_PER_MM), drawn_by_pango(pango_text or text, language, face, folder)


@pytest.mark.parametrize(("language", "text"), [*SENTENCES.items(), *MIXED])
def test_a_line_looks_as_pango_draws_it(language, text, tmp_path):
    ours, pangos = both(text, language, tmp_path)
    widths = [picture.getbbox()[2] - picture.getbbox()[0] for picture in (ours, pangos)]
    assert widths[0] == pytest.approx(widths[1], rel=0.01)
    assert stray_ink(ours, pangos) < 0.01


def test_the_comparison_notices_two_letters_swapped(tmp_path):
    text = SENTENCES["he"]
    assert stray_ink(*both(text, "he", tmp_path, text[1] + text[0] + text[2:])) > 0.01
