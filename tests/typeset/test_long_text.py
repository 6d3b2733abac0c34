"""Blanks, long words, and text that goes on in another box."""

from dataclasses import replace

import numpy as np
import pytest

from pnp.typeset.errors import DoesNotFit
from pnp.typeset.fit import fit_text
from pnp.typeset.flow import split_to_fit
from pnp.typeset.markup import parse_markup, plain, write_markup
from pnp.typeset.style import TextStyle
from tests.typeset.specimens import ink_of

STYLE = TextStyle(min_size=7)


def texts(block):
    return [line.text for line in block.lines]


@pytest.mark.parametrize(("length", "height"), [(38, 50), (3000, 50), (38, 4), (12, 4)])
def test_a_blank_fits_its_line_and_never_shrinks_the_text(length, height):
    block = fit_text(f"I never go without {'_' * length}.", "en", STYLE, 50, height)
    assert block.size == 12
    assert 47 < block.width <= 50
    assert texts(block)[-1].endswith("____.")


def test_a_blank_with_room_keeps_its_length_and_is_one_unbroken_line():
    block = fit_text("_" * 12, "en", STYLE, 50)
    assert texts(block) == ["_" * 12]
    (inked,) = np.nonzero(np.asarray(ink_of(block)).max(axis=0) > 128)
    assert len(inked) == inked[-1] - inked[0] + 1


@pytest.mark.parametrize(
    ("language", "word", "lines"),
    [
        ("en", "incomprehensibility", ["incompre-", "hensibility"]),
        ("ru", "достопримечательности", ["достоприме-", "чательности"]),
        ("tr", "kararlaştırılamayanlar", ["kararlaştırı-", "lamayanlar"]),
    ],
)
def test_a_long_word_is_hyphenated_to_keep_the_size(language, word, lines):
    block = fit_text(word, language, STYLE, 27)
    assert (block.size, texts(block)) == (12, lines)
    assert fit_text(word, language, TextStyle(min_size=5, hyphenate=False), 27).size < 10


@pytest.mark.parametrize(
    ("text", "style", "width"),
    [
        ("incomprehensibility", STYLE, 37),
        ("incomprehensibility", TextStyle(size=40, min_size=7), 50),
        ("elephants", STYLE, 12),
        ("www.incomprehensible.org", STYLE, 32),
    ],
)
def test_no_hyphen_where_shrinking_is_slight_or_the_word_is_short_or_an_address(text, style, width):
    block = fit_text(text, "en", style, width)
    assert block.size < style.size
    assert texts(block) == [text]


def test_a_language_without_patterns_says_which_word_is_too_wide():
    with pytest.raises(DoesNotFit, match='"incomprehensibility" is'):
        fit_text("incomprehensibility", "tlh", STYLE, 15)


def test_thai_keeps_its_repeat_sign_off_the_start_of_a_line():
    for width in range(14, 30, 2):
        lines = texts(fit_text("เด็ก ๆ เล่น ๆ ดี ๆ", "th", replace(STYLE, balance=False), width))
        assert not any(line.startswith("ๆ") for line in lines)


def test_text_is_split_after_a_sentence_and_keeps_its_manners():
    text = parse_markup("The fox ran off. **It hid well. Then** it slept [icon:moon] on. " * 6)
    start, rest = split_to_fit(text, "en", STYLE, 40, 20)
    assert plain(start) + plain(rest) == plain(text)
    assert plain(start).endswith("It hid well. ")
    assert write_markup(rest).startswith("<b>Then</b> it slept [icon:moon]")
    assert fit_text(start, "en", STYLE, 40, 20).size == 12
    assert split_to_fit("Short", "en", STYLE, 40, 20) == ("Short", "")
    with pytest.raises(DoesNotFit):
        split_to_fit("Short\u00ad", "en", STYLE, 40, 1)
