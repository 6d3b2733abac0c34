"""Capitals, letter spacing, justification, and the letters of each language."""

import pytest

from pnp.base.lengths import POINT
from pnp.typeset.emoji import drawings_of
from pnp.typeset.fit import fit_text
from pnp.typeset.markup import parse_markup
from pnp.typeset.style import TextStyle
from tests.typeset.specimens import SENTENCES, ink_box, make_font


@pytest.mark.parametrize(
    ("language", "text", "capitals"),
    [
        ("tr", "istanbul ılık", "İSTANBUL ILIK"),
        ("en", "istanbul 5 µm", "ISTANBUL 5 µM"),
        ("de", "Straße", "STRASSE"),
        ("el", "Ένας ή δύο, τσάι, ταΐζω, είναι", "ΕΝΑΣ Ή ΔΥΟ, ΤΣΑΪ, ΤΑΪΖΩ, ΕΙΝΑΙ"),
        ("fr", "e\u0301te\u0301", "ÉTÉ"),
    ],
)
@pytest.mark.parametrize("kind", ["all", "small"])
def test_capitals_follow_the_language(language, text, capitals, kind):
    (line,) = fit_text(text, language, TextStyle(capitals=kind), 150).lines
    assert line.text == capitals


@pytest.mark.parametrize("font", ["serif", "sans", "own"])
def test_small_capitals_are_lower_than_capitals_and_have_no_tails(tmp_path, font):
    font = str(make_font(tmp_path / "bars.ttf", "pP")) if font == "own" else font
    style = TextStyle(font, size=60, capitals="small")
    (_, top, _, bottom), (_, small_top, _, small_bottom) = (
        ink_box(fit_text(text, "en", style, 50)) for text in "Pp"
    )
    assert small_bottom == pytest.approx(bottom, abs=0.2)
    assert 0.7 < (bottom - small_top) / (bottom - top) < 0.87


def test_letter_spacing_widens_each_gap_and_stays_centred():
    close, spaced = (
        ink_box(fit_text("HIGH", "en", TextStyle("sans", size=20, letter_spacing=room), 60))
        for room in (0, 0.5)
    )
    gained = 3 * 0.5 * 20 * POINT
    assert (spaced[0], spaced[2]) == pytest.approx(
        (close[0] - gained / 2, close[2] + gained / 2), abs=0.2
    )


@pytest.mark.parametrize(("language", "word"), [("ar", "سلام"), ("hi", "नमस्ते")])
def test_letter_spacing_leaves_joined_letters_joined(language, word):
    close, spaced = (fit_text(word, language, TextStyle(letter_spacing=x), 60) for x in (0, 0.3))
    assert close.fingerprint == spaced.fingerprint


@pytest.mark.parametrize("language", ["en", "he", "zh"])
def test_justified_lines_fill_the_box_but_for_a_paragraphs_last(language):
    text = f"{SENTENCES[language]} " * 3 + "\nx y"
    block = fit_text(text, language, TextStyle(align="justify"), 47)
    *full, last, other = block.lines
    assert [line.width for line in full] == pytest.approx([47] * len(full), abs=0.01)
    assert len(full) > 1
    assert max(last.width, other.width) < 46
    assert last.left == pytest.approx(47 - last.width if language == "he" else 0)
    assert ink_box(block)[::2] == pytest.approx([0, 47], abs=0.5)


def test_a_greek_capitals_accent_stays_out_of_the_space_before_it():
    assert ink_box(fit_text("Ύπνος", "el", TextStyle(size=40, align="start"), 90))[0] > -0.15


ALPHABETS = {
    "it": "àèéìòù ÀÈÉÌÒÙ «’»",
    "nl": "ĳĲ éëïóöü",
    "pl": "ąćęłńóśźż ĄĆĘŁŃÓŚŹŻ „”",
    "uk": "ґєії ҐЄІЇ пʼять ₴",
    "ru": "ёъыэ ЁЪЫЭ № за́мок",
    "tr": "çğıöşüâ ÇĞİÖŞÜ",
    "el": "άέήίόύώϊϋΐΰς ΆΈΉΊΌΎΏΪΫ ·",
    "he": "צ׳יפס דו״ח בית־ספר שָׁלוֹם ₪",
    "hi": "क्षत्रिय श्रृंगार फ़िल्म ट्रैक्टर ऑफ़िस सिद्धि। ₹५",
    "th": "น้ำ ญี่ปุ่น ฎุ กตัญญู ๆ ฿๕",
    "id": "anak-anak é",
    "ko": "똠방각하 “뷁” 3명",
    "zh-Hans": "他说：“真的吗？”……",
}


@pytest.mark.parametrize("language", ALPHABETS)
def test_one_font_sets_each_language_with_a_true_bold(language):
    text = ALPHABETS[language]
    block = fit_text(parse_markup(f"{text}\n**{text}**"), language, TextStyle(), 150)
    ((usual,), (bold,)) = ({run.font for run in line.runs} for line in block.lines)
    assert bold.weight >= 700 > usual.weight
    assert bold.embeddable


@pytest.mark.parametrize(
    ("emoji", "files"),
    [
        ("🏳\u200d🌈", ["1f3f3-fe0f-200d-1f308"]),
        ("👁\ufe0f\u200d🗨\ufe0f", ["1f441-200d-1f5e8"]),
        ("🏃🏽\u200d♀", ["1f3c3-1f3fd-200d-2640-fe0f"]),
        ("🐱\u200d👤", ["1f431", "1f464"]),
        ("🇽🇽", ["1f1fd", "1f1fd"]),
    ],
)
def test_an_emoji_is_found_however_it_is_spelt_or_shows_its_parts(emoji, files):
    assert [path.stem for path in drawings_of(emoji)] == files
