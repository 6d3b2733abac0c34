import shutil
from pathlib import Path

import pytest

from pnp.base.errors import Problems
from pnp.deck.game_checks import check_game
from pnp.deck.load import load_deck
from tests.deck.making import deck, picture, texts, write, xlsx


def codes(name):
    return [(card.code, card.count) for card in load_deck(name).cards()]


def test_a_new_deck_builds_at_once(pnp):
    assert pnp("new", "Zoë's party").code == 0
    made = load_deck("Zoë's party")
    assert (made.id, made.title) == ("zoë-s-party", "Zoë's party")
    built = pnp("build", "Zoë's party", "--strict", "--json").json
    assert {each["id"] for each in built["placements"]} == {"kite", "picnic", "rain"}


def test_nothing_is_ever_overwritten(pnp):
    write("mine/cards.csv", "precious")
    for target in ("mine", "mine/cards.csv"):
        result = pnp("new", target)
        assert (result.code, "already exists" in result.err) == (1, True)
    assert [path.read_text() for path in Path("mine").iterdir()] == ["precious"]


def test_a_bad_source_leaves_no_folder(pnp):
    assert pnp("new", "mine", "--from", write("a.csv", "text,count\na,x\n")).code == 1
    assert not Path("mine").exists()


def test_an_edition_of_faces_adds_or_by_one_word_replaces(pnp):
    assert pnp("new", "family", "--from", "faces").code == 0
    picture("family/photos/male/01.jpg")
    picture("family/photos/female/01.jpg")
    family = load_deck("family")
    assert [len(each.cards) for each in family.sets] == [66, 66, 64, 179, 48]
    assert (family.game, family.cards_of("male")[0].code) == ("faces", "FPYQN1DN8")
    manifest = Path("family/deck.toml")
    write(manifest, manifest.read_text().replace('mode = "add"', 'mode = "replace"', 2))
    assert [len(each.cards) for each in load_deck("family").sets] == [1, 66, 64, 3, 48]


def test_an_edition_never_takes_its_parents_id_or_card_ids(pnp):
    pnp("new", "faces", "--from", "faces")
    pnp("new", "again", "--from", "./faces")
    assert load_deck("./faces").id == "my-faces"
    assert len(load_deck("again").cards_of("impressions")) == 182


def test_a_new_cast_is_a_copy_that_passes_the_proof(pnp):
    assert pnp("new", "office", "--from", "face-crime").code == 0
    office, problems = load_deck("office"), Problems()
    assert check_game(office, problems)
    assert (problems.errors, problems.warnings) == ((), ())
    story = office.texts["rules.story"]
    assert story.text == load_deck("face-crime").texts["rules.story"].text
    assert Path(story.place.file) == Path("office/texts.toml")
    for card in office.cards_of("suspects"):
        assert card.folder == Path("office").resolve()
        assert not card.fields["image"] or (card.folder / card.fields["image"]).is_file()


def test_a_new_cast_starts_out_translated(pnp):
    pnp("new", "office", "--from", "face-crime")
    office = pnp("cards", "office", "--lang", "ja", "--strict", "--json").json["cards"]
    bundled = pnp("cards", "face-crime", "--lang", "ja", "--json").json["cards"]
    assert [c["fields"]["text"] for c in office] == [c["fields"]["text"] for c in bundled]


def test_an_edition_of_any_deck(pnp):
    pnp("new", "more", "--from", deck())
    write("more/cards.csv", "id,text\nc,Sings\n")
    assert texts("more") == ["Snores", "Swears", "Sings"]


@pytest.mark.parametrize("source", ["Old Cards.csv", "Old Cards.xlsx", "Old Cards.txt"])
def test_a_table_gets_ids_and_keeps_its_codes(pnp, source):
    write("Old Cards.csv", "Body;Qty\n007;2\n007;1\nRests;0\n")
    xlsx("Old Cards.xlsx", Sheet=[["text"], ["007"], ["007"]])
    write("Old Cards.txt", "007\n007\n")
    assert pnp("new", "mine", "--from", source).code == 0
    assert codes("mine") == codes(source)
    assert texts("mine") == ["007", "007"]


def test_rewording_a_card_then_keeps_its_code_and_translation(pnp):
    (card,) = load_deck(write("old.txt", "Snores\n")).cards()
    write("locales/old/es.csv", f"id,translation\n{card.id}.text,Ronca\n")
    pnp("new", "mine", "--from", "old.txt")
    table = Path("mine/cards.csv")
    write(table, table.read_bytes().replace(b"Snores", b"Snores loudly"))
    assert codes("mine") == codes("old.txt")
    assert texts("mine", language="es") == ["Ronca"]


def test_a_folder_of_pictures_is_copied_with_its_codes(pnp):
    picture("pets/Rex.jpg")
    before = codes("pets")
    pnp("new", "mine", "--from", "pets")
    shutil.rmtree("pets")
    (card,) = load_deck("mine").cards()
    assert codes("mine") == before
    assert (card.folder / card.fields["image"]).is_file()
