import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.base.errors import PnpError
from pnp.deck.codes import ALPHABET, card_code, card_url, in_type, looks_like_code, parse_code

CODE = "FPYQN1DN8"


def test_the_published_code_and_address():
    assert card_code("faces", "male-01") == CODE
    assert card_url(CODE) == "http://PNP.LOCAL:8642/C/FPYQN1DN8"
    assert card_url(CODE, "https://cards.example/") == "https://cards.example/C/FPYQN1DN8"


def test_a_code_ignores_how_an_accent_is_stored():
    assert card_code("f\u00eate", "a") == card_code("fe\u0302te", "a")


@pytest.mark.parametrize(
    "typed",
    [
        "fpyq-n1dn8",
        " FPYQ NLDN8\n",
        "FPYQNiDN8",
        "https://cards.example/deck/c/FPYQN1DN8?from=qr",
        "httpÖ--PNP.LOCALÖ8642-C-FPYQN1DN8",
    ],
)
def test_typed_and_scanned_forms(typed):
    assert parse_code(typed) == CODE


def test_every_single_mistake_is_caught():
    for index, right in enumerate(CODE):
        for wrong in ALPHABET.replace(right, ""):
            mistyped = CODE[:index] + wrong + CODE[index + 1 :]
            assert looks_like_code(mistyped)
            with pytest.raises(PnpError, match="mistyped"):
                parse_code(mistyped)


@pytest.mark.parametrize("text", ["", "male-01", "FPYQN1DN", "https://cards.example/"])
def test_other_text_is_not_a_code(text):
    assert not looks_like_code(text)
    with pytest.raises(PnpError, match="not a card code"):
        parse_code(text)


@given(st.text(), st.text())
def test_any_card_reads_back(deck_id, card_id):
    code = card_code(deck_id, card_id)
    assert parse_code(card_url(code)) == parse_code(in_type(code).lower()) == code
