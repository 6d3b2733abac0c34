import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from fontTools.ttLib import TTCollection, TTFont
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageStat

from pnp.base.errors import PnpError
from pnp.base.lengths import POINT
from pnp.typeset.errors import CJK_REQUIREMENT, MissingGlyphs, cjk_install_command
from pnp.typeset.fit import fit_text
from pnp.typeset.markup import parse_markup
from pnp.typeset.style import TextStyle
from tests.typeset.specimens import ink_box, ink_of, make_font, pdf_of


def bar_width(markup, font, *own_fonts):
    """How wide the one printed letter is, in thousandths of its size."""
    style = TextStyle(str(font), size=100, own_fonts=own_fonts)
    left, _, right, _ = ink_box(fit_text(parse_markup(markup), "en", style, 100))
    return pytest.approx((right - left) / (100 * POINT) * 1000, abs=10)


@pytest.mark.parametrize("cff", [False, True])
def test_a_users_font_is_drawn_with_bold_and_italic_imitated(tmp_path, cff):
    font = make_font(tmp_path / "bärs.otf", "a", cff=cff)
    assert bar_width("a", font) == 200
    assert bar_width("**a**", font) == 240
    assert bar_width("*a*", font) == 340


def test_bold_and_italic_come_from_siblings_in_the_folder_or_the_collection(tmp_path):
    family = [
        make_font(tmp_path / "regular.ttf", "a"),
        make_font(tmp_path / "bold.ttf", "a", weight=700, bar=400),
        make_font(tmp_path / "italic.ttf", "a", italic=True, bar=100),
    ]
    stranger = make_font(tmp_path / "other.ttf", "a", family="Other", weight=750, bar=500)
    collection = TTCollection()
    collection.fonts = [TTFont(path) for path in family]
    collection.save(tmp_path / "all.ttc")
    for fonts in ([family[0], stranger, *family], [tmp_path / "all.ttc"]):
        assert [bar_width(text, *fonts) for text in ("a", "**a**", "*a*")] == [200, 400, 100]
    assert bar_width("a", family[1], *family) == 400


@pytest.mark.parametrize("text", ["Bold", "سلام", "שלום", "नमस्ते", "น้ำ", "寿司"])
def test_bold_prints_more_ink_in_every_script(text):
    plain, bold = (
        ImageStat.Stat(ink_of(fit_text(parse_markup(each), "en", TextStyle(size=30), 99))).sum[0]
        for each in (text, f"**{text}**")
    )
    assert bold > 1.15 * plain


def test_a_script_that_we_do_not_ship_needs_a_font_in_the_deck(tmp_path, home):
    with pytest.raises(MissingGlyphs) as raised:
        fit_text("அ and\nক", "ta", TextStyle(), 50)
    assert str(raised.value) == (
        "no font has U+0B85 TAMIL LETTER A, U+0995 BENGALI LETTER KA. "
        "Remove them, or put a font that has them in the deck's fonts folder or, "
        f"for every deck, in {home / 'fonts'}"
    )
    assert bar_width("அ", "serif", make_font(tmp_path / "tamil.ttf", "அ")) == 200


def test_a_bundled_deck_prints_in_a_font_from_the_users_folder(pnp, home):
    Path("bn.csv").write_text("id,translation\nimpression-001.text,ক\n", "utf-8")
    build = ("build", "--translations", "bn.csv", "--only", "impression-001")
    assert "U+0995" in pnp(*build).err
    (home / "fonts").mkdir()
    make_font(home / "fonts" / "bengali.ttf", "ক")
    assert pnp(*build).code == 0


def test_letters_that_a_users_font_lacks_come_from_ours(tmp_path):
    style = TextStyle(str(make_font(tmp_path / "bars.ttf", "a")))
    (line,) = fit_text("ab", "en", style, 50).lines
    assert [run.font.face.family for run in line.runs] == ["Bars", "Vollkorn"]


def test_a_font_saved_again_is_read_again(tmp_path):
    assert bar_width("a", make_font(tmp_path / "bars.ttf", "a")) == 200
    assert bar_width("a", make_font(tmp_path / "bars.ttf", "abc", bar=300)) == 300


def test_half_a_character_is_named():
    with pytest.raises(MissingGlyphs, match=r"U\+D83D\. The text is damaged"):
        fit_text("a\ud83d", "en", TextStyle(), 50)


@pytest.mark.parametrize("keep", [0, 3, 40, -20])
def test_a_font_cut_short_is_refused_by_name(tmp_path, keep):
    font = make_font(tmp_path / "bars.ttf", "a")
    font.write_bytes(font.read_bytes()[:keep])
    with pytest.raises(PnpError, match=r"bars\.ttf: this font is damaged"):
        fit_text("a", "en", TextStyle(str(font)), 50)


def test_a_font_that_is_not_there(tmp_path):
    with pytest.raises(PnpError, match=r"lost\.ttf: there is no such font"):
        fit_text("a", "en", TextStyle(str(tmp_path / "lost.ttf")), 50)


@given(st.booleans(), st.dictionaries(st.integers(0, 2000), st.integers(0, 255), max_size=12))
def test_a_corrupted_font_prints_or_is_refused(tmp_path_factory, cff, changes):
    font = make_font(tmp_path_factory.mktemp("font") / "bars.ttf", "ab", cff=cff)
    data = bytearray(font.read_bytes())
    for offset, byte in changes.items():
        data[offset % len(data)] = byte
    font.write_bytes(data)
    try:
        assert pdf_of(fit_text("a b", "en", TextStyle(str(font)), 1000)).startswith(b"%PDF")
    except PnpError as error:
        assert "bars.ttf" in str(error)


def test_without_the_extra_japanese_gives_the_install_command():
    script = (
        "import sys; sys.modules['justmytype_intl_cjk'] = None\n"
        "from pnp.typeset.fit import TextStyle, fit_text\n"
        "fit_text('\\u3042', 'ja', TextStyle(), 50)"
    )
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "U+3042 HIRAGANA LETTER A" in error
    assert error.rstrip().endswith(cjk_install_command())
    assert sys.executable in cjk_install_command()


def test_under_pipx_the_command_injects(tmp_path, monkeypatch):
    (tmp_path / "pnp-decks").mkdir()
    (tmp_path / "pnp-decks/pipx_metadata.json").write_text("{}")
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "pnp-decks"))
    assert cjk_install_command() == f"pipx inject pnp-decks {CJK_REQUIREMENT}"


def test_the_command_installs_what_the_extra_does():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert project["project"]["optional-dependencies"]["cjk"] == [CJK_REQUIREMENT]
