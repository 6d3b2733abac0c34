import pytest
import qrcode
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pnp.base.errors import PnpError
from pnp.deck.codes import card_code, card_url
from pnp.render.qr_modules import MASK, make_modules

STRETCHES = (
    st.text(max_size=60)
    | st.text("0123456789", min_size=15, max_size=60)
    | st.text("AZ09:/. ", min_size=15, max_size=60)
)


@settings(max_examples=200)
@given(
    st.lists(STRETCHES, min_size=1, max_size=5).map("".join).filter(bool)
    | st.text(max_size=9).map(lambda name: card_url(card_code("deck", name)))
)
@example("x" * 2331)
@example("7" * 700)
def test_the_modules_are_those_that_qrcode_makes(payload):
    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_M, border=0, mask_pattern=MASK)
    code.add_data(payload)
    assert make_modules(payload) == tuple(map(bytes, code.get_matrix()))


def test_a_cards_address_takes_version_2():
    assert len(make_modules("http://PNP.LOCAL:8642/C/FPYQN1DN8")) == 25


def test_too_long_a_link_is_refused():
    with pytest.raises(PnpError, match="too long"):
        make_modules("x" * 2332)
