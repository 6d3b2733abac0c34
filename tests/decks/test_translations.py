"""Every shipped language is complete, fits, and prints under the same codes."""

import pytest

import pnp as library
from pnp.base.folders import bundled
from pnp.table.languages import LOCALES
from tests.printed import codes_in, cut_out, page_texts, sides

LANGUAGES = sorted(path.stem for path in bundled("decks").glob("faces/locales/*.csv"))


def test_both_games_and_the_pages_have_the_same_twenty_languages():
    crime = sorted(path.stem for path in bundled("decks").glob("face-crime/locales/*.csv"))
    assert LANGUAGES == crime == sorted(path.stem for path in LOCALES.glob("*.po"))
    assert len(["en", *LANGUAGES]) == 20


@pytest.mark.parametrize("deck", ["faces", "face-crime"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_shipped_language_is_complete_and_fits(deck, language):
    source, translated = library.load(deck), library.load(deck, lang=language)
    assert list(map(str, library.check(translated))) == []
    assert [card.code for card in translated.cards] == [card.code for card in source.cards]
    texts = [
        (a.fields["text"], b.fields["text"])
        for a, b in zip(source.cards, translated.cards, strict=True)
        if "text" in a.fields
    ]
    assert all(english != other and "[diff" not in other for english, other in texts)
    assert len({other for _, other in texts}) == len({english for english, _ in texts})


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_impression_but_the_different_jokes_fits_beside_its_english(language):
    file = bundled("decks") / "faces" / "locales" / f"{language}.csv"
    different = file.read_text("utf-8").count("[different joke]")
    options = {"only": "impressions", "backs": "none", "no_qr": True, "strict": True}
    report = library.build(lang=f"en+{language}", **options)
    assert len(report.placements) == 176 - different
    page = "".join(page_texts(report.files[0].path)[0].split())
    for code in ("en", language):
        first = next(c for c in library.load(lang=code).cards if c.id == report.placements[0].id)
        assert first.fields["text"].split()[0] in page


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
