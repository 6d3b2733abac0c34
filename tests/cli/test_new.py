import shutil
from pathlib import Path

import pytest

from pnp.base.errors import Problems
from pnp.deck.load import load_deck
from pnp.games import check_deck
from tests.deck.making import deck, picture, texts, write, xlsx
from tests.printed import file_of, page_texts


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
    assert check_deck(office, None, problems)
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


def album(*names):
    for name in names:
        picture(f"{name}.png")


def names_by_set(name):
    made = load_deck(name)
    return {made.set_title(each): [c.name for c in made.cards_of(each)] for each in made.face_sets}


def test_folders_of_photos_become_the_only_sets_of_faces(pnp):
    album("Photos/Gran", "Photos/our pets/Rex", "Photos/our pets/2023/Rex", "Photos/Choice/IMG_1")
    write("Photos/broken.jpg", "")
    write("Photos/Notes/todo.txt", "")
    result = pnp("new", "family", "--from", "faces", "--photos", "Photos", "--children")
    assert (result.code, "broken.jpg" in result.err) == (0, True)
    shutil.rmtree("Photos")
    expected = {"Family": ["Gran"], "Choice": [""], "Our pets": ["Rex", "Rex"]}
    assert names_by_set("family") == expected
    sizes = {each.name: len(each.cards) for each in load_deck("family").sets}
    assert sizes == {"impressions": 87, "choice": 48, "family": 1, "choice-2": 1, "our-pets": 2}


def test_a_folder_too_small_for_a_line_up_joins_the_largest(pnp):
    album("all/Stray", "all/Pets/Rex", "all/Pets/Ann", *(f"all/Kids/IMG_{n}" for n in range(6)))
    album("all/People/Ann", *(f"all/People/IMG_{number}" for number in range(6)))
    made = pnp("new", "family", "--from", "faces", "--photos", "all")
    assert 'those of "All", "Pets" have joined "People"' in made.out
    sets = names_by_set("family")
    assert {name: len(cards) for name, cards in sets.items()} == {"Kids": 6, "People": 10}
    assert sorted(filter(None, sets["People"])) == ["Ann", "Ann", "Rex", "Stray"]
    assert pnp("check", "family", "--players", "3").code == 0


def test_an_edition_from_photos_is_a_whole_box(pnp):
    album(*(f"class/IMG_{number}" for number in range(17)))
    made = pnp("new", "4b", "--from", "faces", "class", "--title", "Class 4b", "--children")
    assert (made.code, made.err) == (0, "")
    report = pnp("build", "4b", "--box", "--edition", "starter", "--strict", "--json").json
    for role in ("cards", "rules", "box"):
        printed = " ".join(page_texts(file_of(report, role)))
        assert "Class 4b" in printed
        assert not {"194", "Men", "Women", "Animals"} & set(printed.split())


def test_a_folder_of_photos_becomes_the_deck_where_it_is(pnp):
    album("family/Gran", "family/Kids/Mia")
    assert pnp("new", "family", "--from", "faces").code == 0
    assert names_by_set("family") == {"Family": ["Gran"], "Kids": ["Mia"]}
    assert len(list(Path("family").rglob("*.png"))) == 2
    assert "already exists" in pnp("new", "family", "--from", "faces").err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--from", "faces", "--photos", "albun"], 'Did you mean "album"?'),
        (["--from", "faces", "--photos", "album/Ann.png"], "Name the folder"),
        (["--from", "faces", "--photos", "empty"], "no photos"),
        (["--photos", "album"], "--from faces"),
        (["--from", "face-crime", "--children"], "--children"),
        (["--from", "faces", "--lang", "?"], "--lang"),
        (["--look", "fantacy"], 'Did you mean "fantasy"?'),
        (["--from", "face-crime", "--traits", "traits.csv"], 'row 2, column Tea: "often"'),
    ],
)
def test_a_wish_that_cannot_be_met_leaves_no_folder(pnp, options, words):
    album("album/Ann")
    Path("empty").mkdir()
    write("traits.csv", "Name,Tea\nAnn,often\n")
    result = pnp("new", "mine", *options)
    assert (result.code, Path("mine").exists()) == (1, False)
    assert words in result.err


@pytest.mark.parametrize("people", [2, 8, 40])
def test_a_cast_from_photos_alone_can_be_told_apart(pnp, people):
    album(*(f"team/IMG_{number}" for number in range(people)))
    assert pnp("new", "office", "--from", "face-crime", "--photos", "team").code == 0
    problems = Problems()
    assert check_deck(load_deck("office"), None, problems)
    assert problems.errors == ()
    assert people == 2 or problems.warnings == ()


@pytest.mark.parametrize(
    "table",
    [
        "Wer;Glasses;Drinks tea?;Desk\nOma Käthe;ja;X;left\nBlock;nein;✓;\n",
        'name,traits\noma käthe,"glasses, drinks tea?"\nBlock,"drinks tea?,"\n',
    ],
)
def test_a_table_of_traits_gives_the_questions_and_finds_the_photos(pnp, table):
    album("team/Oma_Käthe", "team/block", "team/Visitor")
    options = ["--photos", "team", "--traits", write("traits.csv", table)]
    assert "Visitor.png" in pnp("new", "office", "--from", "face-crime", *options).out
    office = load_deck("office")
    found = [
        (c.fields["traits"], Path(c.fields["image"]).stem) for c in office.cards_of("suspects")
    ]
    assert found == [("glasses drinks-tea", "Oma_Käthe"), ("drinks-tea", "block")]
    asked = [card.fields["text"].lower() for card in office.cards_of("evidence")]
    assert asked == ["is your suspect wearing glasses?", "drinks tea?"]


@pytest.mark.parametrize("look", ["fantasy", "party", "flash", "trivia", "tokens"])
def test_each_look_starts_a_deck_and_dresses_a_table(pnp, look):
    assert pnp("new", "mine", "--from", look).code == 0
    assert pnp("check", "mine", "--strict").code == 0
    mine = load_deck("mine")
    assert (mine.id, mine.title) == ("mine", "Mine")
    assert pnp("new", "old", "--from", write("a.csv", "title\nKite\n"), "--look", look).code == 0
    (old,) = load_deck("old").sets
    assert (old.template, old.size, old.shape) == (
        mine.sets[0].template,
        mine.sets[0].size,
        mine.sets[0].shape,
    )
