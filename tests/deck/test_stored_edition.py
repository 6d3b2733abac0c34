"""A stored edition, with its framing, columns, booklet and translation, opens as it was saved."""

from pathlib import Path

from pnp.deck.load import load_deck
from tests.printed import file_of, page_texts

EDITION = str(Path(__file__).parent.parent / "fixtures" / "deck-format-1-edition")
OWN = {
    "impression-001": ("589SP5DAE", 1),
    "impression-002": ("BZM33VS9Q", 1),
    "tide": ("ZSXW941H3", 1),
    "crew-photo-ansel": ("NJ9YCVJSR", 1),
    "crew-photo-img-0042": ("PAYKNW8T6", 1),
    "crew-photo-kathe": ("VV7TF05W5", 1),
    "crew-mira": ("8ZQPQXAC1", 1),
    "crew-odo": ("361YK8HGY", 1),
    "crew-ines": ("V2GVCEXA1", 2),
    "card-28536647": ("PTVPJ2H7R", 3),
}


def cards(language=None):
    return {card.id: card for card in load_deck(EDITION, language=language).cards()}


def test_its_cards_have_the_codes_that_were_printed():
    found = cards()
    assert {name: (found[name].code, found[name].count) for name in OWN} == OWN
    assert not {"impression-003", "crew-blurred", "male-01"} & found.keys()
    deck = load_deck(EDITION)
    assert deck.face_sets == ("crew",)
    sizes = {each.name: len(each.cards) for each in deck.sets}
    assert sizes == {
        "impressions": len(list(load_deck("faces").cards_of("impressions"))),
        "choice": 48,
        "crew": 6,
        "knots": 1,
    }


def test_its_words_framing_and_columns_are_kept():
    found = cards()
    assert found["impression-002"].fields["text"] == "The one who names every gull"
    assert [card.name for card in found.values() if card.set == "crew"] == [
        "Ansel",
        "",
        "Kathe",
        "Mira",
        "Odo",
        "Ines",
    ]
    assert found["crew-mira"].fields["image_zoom"] == "1.5"
    ines = found["crew-ines"].fields
    assert (ines["image"], ines["image_crop"], ines["image_turn"]) == (
        "Pair.png",
        "50 0 50 100",
        "90",
    )
    knot = found["card-28536647"]
    shown = [knot.shown(role) for role in ("title", "text", "stats", "back")]
    assert shown == ["Bowline", "Makes a loop that holds.", "2", "Round the tree"]


def test_its_translation_adds_a_card_and_swaps_a_joke():
    german = {card.code: card.fields.get("text") for card in cards("de").values()}
    assert german[OWN["impression-002"][0]] == "Gibt jeder Möwe einen Namen"
    assert german[OWN["tide"][0]] == "Grüßt auch abends mit Moin"
    assert german["07X7W1AZ0"] == "Isst Fischbrötchen zum Frühstück"
    paired = {card.code for card in cards("en+de").values()}
    assert OWN["impression-002"][0] in paired
    assert not {OWN["tide"][0], "07X7W1AZ0"} & paired


def test_its_booklet_shows_its_own_card(pnp):
    report = pnp("build", EDITION, "--only", "rules", "--json").json
    rules = " ".join(" ".join(page_texts(file_of(report, "rules"))).split())
    for words in ("Harbour Faces", "The winner ties a knot.", "Bowline"):
        assert words in rules
