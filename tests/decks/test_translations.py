"""Every shipped language is complete, fits, and prints under the same codes."""

import pytest

from tests.printed import codes_in, cut_out, file_of, page_texts, sides

LANGUAGES = ["ar", "de", "es", "fr", "ja", "pt-BR"]


@pytest.mark.parametrize("deck", ["faces", "face-crime"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_shipped_language_is_complete_and_fits(pnp, deck, language):
    result = pnp("check", deck, "--lang", language, "--strict")
    assert (result.code, result.err) == (0, "")
    source, translated = (
        pnp("cards", deck, "--json", *more).json["cards"] for more in ((), ("--lang", language))
    )
    assert [card["code"] for card in translated] == [card["code"] for card in source]
    texts = [
        (a["fields"]["text"], b["fields"]["text"])
        for a, b in zip(source, translated, strict=True)
        if "text" in a["fields"]
    ]
    assert all(english != other for english, other in texts)
    assert len({other for _, other in texts}) == len({english for english, _ in texts})


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_impression_fits_beside_its_english(pnp, language):
    options = ("--lang", f"en+{language}", "--only", "impressions", "--backs", "none", "--strict")
    report = pnp("build", *options, "--json").json
    assert len(sides(report)) == 176
    page = "".join(page_texts(file_of(report, "cards"))[0].split())
    for code in ("en", language):
        cards = pnp("cards", "--lang", code, "--json").json["cards"]
        first = next(card for card in cards if card["set"] == "impressions")
        assert first["fields"]["text"].split()[0] in page


def test_an_arabic_card_is_mirrored_but_its_code_is_not(pnp):
    def qr_of(language):
        (front,) = sides(
            pnp("build", "--lang", language, "--only", "impression-001", "--json").json
        )
        (found,) = codes_in(cut_out(front, 254))
        return (
            found.text,
            found.rotation,
            (found.position.top_left.x + found.position.top_right.x) / 20,
        )

    (text, _, x), arabic = qr_of("en"), qr_of("ar")
    assert arabic == (text, 0, pytest.approx(63 - x, abs=0.3))
