import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.base.colours import parse_colour
from pnp.base.errors import PnpError
from pnp.base.lengths import CARD_SIZES, parse_length, parse_size
from pnp.sheets.calibration import parse_offset, parse_reading


@pytest.mark.parametrize(("text", "mm"), [("3", 3), ("3mm", 3), ("0,3 CM", 3), (".125in", 3.175)])
def test_lengths(text, mm):
    assert parse_length(text) == pytest.approx(mm)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        (" Poker", (63, 88)),
        ("63x88mm", (63, 88)),
        ("2.5 × 3.5 in", (63.5, 88.9)),
        ("7cmx9", (70, 90)),
    ],
)
def test_sizes(text, size):
    assert parse_size(text, CARD_SIZES) == pytest.approx(size)


@pytest.mark.parametrize(("text", "advice"), [("pokr", '"poker"'), ("2.5x3.5", "2.5x3.5in")])
def test_a_bad_size_gets_advice(text, advice):
    with pytest.raises(PnpError, match=advice):
        parse_size(text, CARD_SIZES)


@pytest.mark.parametrize("text", ["#f00", "#FF0000", "ff0000", "Red"])
def test_colours(text):
    assert parse_colour(text) == (1, 0, 0)


@given(st.text(max_size=12) | st.text("0123456789.,x#-+ mcinf", max_size=12))
def test_any_text_gives_a_value_or_a_clear_error(text):
    readers = (parse_length, parse_colour, parse_offset, parse_reading, lambda t: parse_size(t, {}))
    for read in readers:
        with contextlib.suppress(PnpError):
            assert "nan" not in repr(read(text))
