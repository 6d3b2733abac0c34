import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icu4py.breakers import LineBreaker

from pnp.base.lengths import POINT
from pnp.typeset.errors import DoesNotFit, MissingGlyphs
from pnp.typeset.fit import fit_text
from pnp.typeset.languages import is_right_to_left
from pnp.typeset.markup import parse_markup
from pnp.typeset.style import TextStyle
from tests.typeset.specimens import SENTENCES, ink_box, pdf_of

STYLE = TextStyle()
START = TextStyle(align="start", balance=False)
PROMPT = "Hides the good biscuits behind the lentils and blames the dog"


def texts(block):
    return [line.text for line in block.lines]


def words_from_the_left(line):
    return [run.text for run in line.runs if run.text.strip()]


def test_lines_are_even_when_balanced_and_full_when_not():
    even, full = (fit_text(PROMPT, "en", style, 100) for style in (STYLE, START))
    assert texts(even) == ["Hides the good biscuits behind", "the lentils and blames the dog"]
    assert full.lines[0].width > 90 > 30 > full.lines[1].width


def test_a_polish_line_never_ends_with_a_word_of_one_letter():
    def last_words(language):
        blocks = (
            fit_text("Zjada ciasto i w domu szuka złodzieja", language, START, width)
            for width in range(22, 50, 2)
        )
        return {line.split()[-1] for block in blocks for line in texts(block)}

    assert last_words("en") >= {"i", "w"}
    assert not last_words("pl") & {"i", "w"}


def test_text_shrinks_only_as_far_as_it_must():
    block = fit_text(PROMPT, "en", TextStyle(size=30, min_size=6), 50, 20)
    assert 6 < block.size < 30
    assert block.height <= 20
    assert block.width <= 50
    with pytest.raises(DoesNotFit):
        fit_text(PROMPT, "en", TextStyle(size=block.size + 0.5), 50, 20)


@pytest.mark.parametrize(
    ("text", "height", "message"),
    [
        ("a\n" * 6, 17, "the text needs 6 lines and 5 fit at 8 pt. Shorten it or use a larger"),
        ("At www.incomprehensible.org", 50, '"www.incomprehensible.org" is 3.* mm wide at 8 pt'),
        ("a", 1, "a line of this text is 2.* mm high at 8 pt"),
    ],
)
def test_overflow_says_why(text, height, message):
    with pytest.raises(DoesNotFit, match=message):
        fit_text(text, "en", TextStyle(min_size=8), 15, height)


def test_newlines_are_kept_and_spare_spaces_and_controls_are_not():
    block = fit_text(" a \t b\r\n\r\n c\x00\x1bd\u2028e \n", "en", STYLE, 50)
    assert texts(block) == ["a b", "", "cd", "e"]
    assert [line.top for line in block.lines] == [0, *(line.bottom for line in block.lines[:-1])]
    assert block.lines[-1].bottom == block.height
    assert fit_text(" \n", "en", STYLE, 50).lines == ()


def test_soft_hyphens_show_only_where_they_are_needed():
    word = "Keks\u00addosen\u00addeckel"
    assert texts(fit_text(word, "de", STYLE, 25)) == ["Keksdosen-", "deckel"]
    assert texts(fit_text(word, "de", STYLE, 50)) == ["Keksdosendeckel"]


def test_japanese_breaks_inside_a_phrase_only_as_a_last_resort():
    assert texts(fit_text(SENTENCES["ja"], "ja", STYLE, 35)) == ["ビスケットを", "こっそり隠す人"]
    narrow = texts(fit_text(SENTENCES["ja"], "ja", STYLE, 18))
    assert "".join(narrow) == SENTENCES["ja"]
    assert not any(line[0] in "ッっ" for line in narrow)


def test_thai_breaks_between_words():
    assert texts(fit_text("ซ่อนคุกกี้", "th", STYLE, 10)) == ["ซ่อน", "คุกกี้"]


@given(st.text("aZé9ωЖ'’.,:!?-( ", min_size=1, max_size=12).map(lambda t: " ".join(t.split())))
@settings(max_examples=300)
def test_lines_end_only_where_unicode_allows(text):
    units = [unit.strip() for unit in LineBreaker(text, "und")]
    widest = max((fit_text(unit, "en", START, 99).width for unit in units), default=0)
    for line in texts(fit_text(text, "en", START, widest)):
        taken = ""
        while taken != line.replace(" ", ""):
            taken += units.pop(0).replace(" ", "")
    assert not units


def test_right_to_left_lines_keep_numbers_and_latin_words_in_order():
    block = fit_text("אחד 12 Oreo Mini שני\nשלוש (four) סוף", "he", START, 80)
    assert words_from_the_left(block.lines[0]) == ["שני", "Oreo", "Mini", "12", "אחד"]
    assert words_from_the_left(block.lines[1]) == ["סוף", ")", "four", "(", "שלוש"]
    assert [line.left + line.width for line in block.lines] == pytest.approx([80, 80])


@pytest.mark.parametrize("language", ["ar", "he", "hi", "th", "ja", "zh", "ko"])
def test_a_sentence_in_an_english_deck_looks_as_in_its_own(language):
    own, foreign = (fit_text(SENTENCES[language] + "!", x, START, 40) for x in (language, "en"))
    assert own.fingerprint == foreign.fingerprint


def test_an_untranslated_sentence_keeps_its_direction_in_a_mirrored_layout():
    (line,) = fit_text("Hides it!", "ar", START, 40).lines
    assert words_from_the_left(line) == ["Hides", "it!"]
    assert line.left + line.width == pytest.approx(40)


def test_arabic_letters_join_across_a_change_of_weight():
    def first_letter(markup):
        (line,) = fit_text(parse_markup(markup), "ar", STYLE, 40).lines
        return line.runs[-1].font.hb.glyph_to_string(line.runs[-1].glyphs[-1].id)

    assert first_letter("ف**قط**") == first_letter("فـ") != first_letter("ف")


def test_which_languages_run_right_to_left():
    assert all(map(is_right_to_left, ["ar", "he-IL", "FA_ir", "pa-Arab", "dv", "ar+en"]))
    assert not any(map(is_right_to_left, ["en", "ja", "sd-Deva", "arn", ""]))


def test_baselines_do_not_depend_on_the_letters():
    blocks = [fit_text(text, "fr", STYLE, 50) for text in ("ace\nace", "Élan\ngypsy", "1\n(2)")]
    assert len({(b.height, *(line.baseline for line in b.lines)) for b in blocks}) == 1


@pytest.mark.parametrize("font", ["serif", "sans"])
@pytest.mark.parametrize("numeral", "1346")
def test_a_numeral_is_centred(font, numeral):
    block = fit_text(numeral, "en", TextStyle(font, size=72), 40)
    left, top, right, bottom = ink_box(block)
    assert (top + bottom) / 2 == pytest.approx(block.height / 2, abs=0.6)
    # A sans 1 is centred on its stem, and its flag sticks out to the left.
    assert (left + right) / 2 == pytest.approx(20, abs=2 if numeral == "1" else 0.5)


@pytest.mark.parametrize(("language", "text"), [*SENTENCES.items(), ("vi", "ẨỖ Ặgy")])
def test_ink_stays_in_its_box(language, text):
    block = fit_text(text, language, TextStyle(size=40, min_size=6), 60, 25)
    left, top, right, bottom = ink_box(block)
    descender = 0.2 * block.size * POINT + 0.2
    assert -descender <= top < bottom <= block.height + descender <= 25 + descender
    assert -descender <= left < right <= 60 + descender


def test_stacked_marks_push_lines_apart():
    tight = replace(STYLE, leading=1)
    assert fit_text("gy\nẨỖ", "vi", tight, 50).height > fit_text("an\nan", "vi", tight, 50).height


def test_an_icon_alone_is_centred():
    block = fit_text(parse_markup("[icon:sun]"), "en", STYLE, 40)
    ((name, box, _),) = block.icons
    assert name == "sun"
    assert box.centre == pytest.approx((20, block.height / 2), abs=0.01)


def test_icons_wrap_like_words_and_stay_with_their_number():
    block = fit_text(parse_markup("[icon:a] Takes 2[icon:b]"), "en", START, 19)
    first, second = (icon.box for icon in block.icons)
    assert texts(block) == ["Takes", "2"]
    assert first.x == pytest.approx(0, abs=0.3)
    assert second.right == pytest.approx(block.lines[1].width, abs=0.3)
    assert block.lines[1].top < second.centre[1] < block.lines[1].baseline
    assert ink_box(block)[2] == pytest.approx(block.lines[0].width, abs=0.3)


def test_icons_follow_right_to_left_text():
    block = fit_text(parse_markup("[icon:first] שלום [icon:last]"), "he", START, 40)
    boxes = {icon.name: icon.box for icon in block.icons}
    left, _, right, _ = ink_box(block)
    assert boxes["last"].right < left < right < boxes["first"].x
    assert boxes["first"].right == pytest.approx(40, abs=0.3)


def test_a_string_is_never_markup():
    assert texts(fit_text("**a** [icon:b]", "en", STYLE, 50)) == ["**a** [icon:b]"]


def test_the_fingerprint_follows_the_look():
    def fingerprint(text, style=STYLE):
        return fit_text(parse_markup(text), "en", style, 50).fingerprint

    assert fingerprint("café") == fingerprint(" cafe\u0301", replace(STYLE, min_size=5))
    others = [fingerprint(text) for text in ("café", "cafe", "*café*", "[icon:a]", "[icon:b]")]
    others += [fingerprint("café", style) for style in (START, TextStyle(size=11))]
    assert len(set(others)) == len(others)


@pytest.mark.parametrize("word", ["many ", "كلمة (a) ", "言葉を", "x\u00ad"])
def test_the_longest_cell_is_set_whole(word):
    text = word * (5000 // len(word))
    block = fit_text(text, "en", TextStyle(size=40, min_size=4), 180, 260)
    assert "".join(texts(block)).count(word[0]) == text.count(word[0])


def test_fitting_does_not_load_reportlab():
    script = "import sys, pnp.typeset.fit; sys.exit('reportlab' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


AWKWARD = [*"aé1( )\n\t*-אبَकिก้あ\x00\u00ad\u00a0\u200b\u200d\u202e\u2067\u0301\ufffc", "[icon:a]"]
AWKWARD += [*"♥🎉👩🏽🇧ßή\ufe0f\u20e3", "_" * 30, "<b>", "</b>", "<br>", "incomprehensible"]
STYLES = st.builds(
    TextStyle,
    min_size=st.just(6),
    align=st.sampled_from(["centre", "justify"]),
    letter_spacing=st.sampled_from([0, 0, 0.2, -0.1]),
    capitals=st.sampled_from(["none", "none", "all", "small"]),
)


@given(
    st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=12).map("".join)
    | st.lists(st.sampled_from(AWKWARD), max_size=30).map("".join),
    st.sampled_from(["en", "ar", "ja", "th"]),
    st.floats(0, 60),
    STYLES,
)
@settings(max_examples=200)
def test_any_text_is_set_within_its_box_or_refused(text, language, width, style):
    try:
        block = fit_text(parse_markup(text), language, style, width, 30)
    except (DoesNotFit, MissingGlyphs) as error:
        assert str(error).encode()
        return
    assert block.width <= width + 0.001
    assert block.height <= 30.001
    assert all(glyph.id for line in block.lines for run in line.runs for glyph in run.glyphs)
    assert pdf_of(block).startswith(b"%PDF")


def test_an_option_is_never_split():
    block = fit_text("Add --back-offset to it", "en", TextStyle(balance=False), 28)
    assert [line.text for line in block.lines][:2] == ["Add", "--back-offset"]


def test_running_japanese_fills_its_lines_and_is_never_slanted():
    text, style = "親が第一印象カードを一枚引いて読み上げます" * 2, TextStyle(balance=False)
    block = fit_text(text, "ja", style, 45)
    assert {len(line.text) for line in block.lines[:-1]} == {10}
    slanted = fit_text(text, "ja", TextStyle(balance=False, italic=True), 45)
    assert slanted.fingerprint == block.fingerprint
