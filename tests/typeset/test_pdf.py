import hashlib
import io
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pypdf
import pypdfium2
import pytest

from pnp.typeset.fit import fit_text
from pnp.typeset.markup import parse_markup
from pnp.typeset.pdf import TextWriter
from pnp.typeset.style import TextStyle
from tests.programs import need
from tests.typeset.specimens import SENTENCES, draw, make_font, new_canvas, pdf_of


def block_of(language):
    return fit_text(SENTENCES[language], language, TextStyle(), 140)


def read_by_pdfium(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return "\n".join(page.get_textpage().get_text_range() for page in document)


def read_by_poppler(pdf):
    need(shutil.which("pdftotext"), "Poppler")
    done = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout.decode().strip("\u202a\u202b\u202c\f\r\n")


READERS = pytest.mark.parametrize("read", [read_by_pdfium, read_by_poppler])


@READERS
@pytest.mark.parametrize("language", SENTENCES)
def test_text_is_copied_as_it_was_written(read, language):
    assert unicodedata.normalize("NFC", read(pdf_of(block_of(language)))) == SENTENCES[language]


@READERS
def test_words_can_be_found_in_a_line_of_both_directions(read):
    words = ["يخفي", "12", "قطعة", "Oreo", "تحت", "السرير"]
    copied = read(pdf_of(fit_text(" ".join(words), "ar", TextStyle(), 140)))
    assert [word for word in words if word in copied] == words


@pytest.mark.parametrize("language", ["en", "vi", "th", "ja"])
def test_a_reader_that_ignores_actual_text_gets_the_characters_too(language):
    (page,) = pypdf.PdfReader(io.BytesIO(pdf_of(block_of(language)))).pages
    assert page.extract_text() == SENTENCES[language]


@READERS
def test_outlined_fonts_can_be_searched_past_one_byte_of_glyphs(read, tmp_path):
    letters = "".join(map(chr, range(0xA000, 0xA000 + 300)))
    font = make_font(tmp_path / "yi.otf", letters, cff=True)
    block = fit_text(letters, "ii", TextStyle(str(font), size=8), 140)
    assert "".join(read(pdf_of(block)).split()) == letters


def test_every_font_is_embedded_as_a_small_subset():
    pdf = pdf_of(*map(block_of, SENTENCES))
    fonts = pypdf.PdfReader(io.BytesIO(pdf)).pages[0]["/Resources"]["/Font"]
    ours = [fonts[name]["/DescendantFonts"][0].get_object() for name in fonts if name != "/F1"]
    assert len(ours) == 8
    assert all(font["/FontDescriptor"]["/FontFile2"].get_data() for font in ours)
    assert len(pdf) < 60_000


def test_text_in_a_form_takes_the_fill_colour():
    canvas, file = new_canvas()
    canvas.beginForm("title")
    canvas.transform(3, 0, 0, -3, 0, 150)
    block = fit_text(parse_markup("**Red** *שָׁלוֹם*"), "en", TextStyle(size=40), 140)
    canvas.addLiteral(TextWriter(canvas).operators(block))
    canvas.endForm()
    canvas.setFillColorRGB(1, 0, 0)
    canvas.doForm("title")
    canvas.save()
    with pypdfium2.PdfDocument(file.getvalue()) as document:
        red, green, _ = document[0].render().to_pil().convert("RGB").getextrema()
    assert (red, green) == ((255, 255), (0, 255))


def test_canvases_open_together_do_not_affect_each_other():
    orders = [["en", "ar", "pl"], ["pl", "en", "ar"]]
    canvases = [new_canvas() for _ in orders]
    for languages in zip(*orders, strict=True):
        for (canvas, _), language in zip(canvases, languages, strict=True):
            draw(canvas, TextWriter(canvas), block_of(language))
    for (canvas, file), order in zip(canvases, orders, strict=True):
        canvas.save()
        assert file.getvalue() == pdf_of(*map(block_of, order))


def summary():
    blocks = [block_of(language) for language in ("ru", "ar", "en")]
    return f"{hashlib.sha256(pdf_of(*blocks)).hexdigest()} {[b.fingerprint for b in blocks]}"


def test_a_fresh_process_gives_the_same_bytes_and_fingerprints():
    pdf_of(*map(block_of, SENTENCES))
    script = "from tests.typeset.test_pdf import summary; print(summary())"
    fresh = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2])
    assert fresh.decode().strip() == summary()
