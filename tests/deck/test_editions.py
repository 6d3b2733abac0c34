"""An edition of Faces: its own sets, its photos' names, and changes to inherited cards."""

from pathlib import Path

import pytest

from pnp.deck.load import load_deck
from pnp.deck.names import photo_name
from tests.deck.making import ONE_SET, deck, picture, refusal, warnings, write
from tests.printed import file_of, page_image, page_texts

IMPRESSIONS = '[[sets]]\nname = "impressions"\ncards = "cards.csv"\nmode = "add"\n'
FAMILY = '[[sets]]\nname = "family"\ncards = "photos"\n'


def edition(cards="id,text\n", top="", sets=IMPRESSIONS, name="ours", parent="faces"):
    return deck(name, cards, f'extends = "{parent}"\n{top}', sets)


def by_id(name, **options):
    return {card.id: card for card in load_deck(name, **options).cards()}


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("Oma Ka\u0308the.jpg", "Oma Käthe"),
        ("uncle_bob.JPG", "Uncle Bob"),
        ("aunt-may.jpg.png", "Aunt May"),
        ("Anne-Marie (2).heic", "Anne-Marie"),
        ("03 Mr.Bean.jpeg", "Mr.Bean"),
        ("photos\\Sam.jpg", "Sam"),
        ("Leo 2019.jpg", "Leo 2019"),
        ("おばあちゃん.png", "おばあちゃん"),
    ],
)
def test_a_photo_is_named_by_its_file(file, name):
    assert photo_name(file) == name


@pytest.mark.parametrize(
    "stem",
    [
        "IMG_2041",
        "IMG_E2041 (1)",
        "DSC00012",
        "_DSC1234",
        "P1010001",
        "SAM_0042",
        "0M8A1234",
        "PXL_20240101_123456789.MP",
        "IMG-20240101-WA0003",
        "WhatsApp Image 2024-01-01 at 10.15.30",
        "Screenshot 2024-01-01 at 9.41.00 AM",
        "20240101_101530",
        "01",
        "photo 3",
        "image0",
        "3F2504E0-4F89-11D3-9A0C-0305E82C3301",
        "IMG_2041 copy",
        "_",
    ],
)
def test_a_name_that_a_machine_chose_is_none(stem):
    assert photo_name(f"{stem}.jpg") == ""


def test_a_row_changes_or_drops_an_inherited_card_and_the_build_says_so(pnp):
    rows = "id,text,count\nimpression-002,Hums,\nimpression-003,,2\nimpression-176,,0\nmine,Naps,\n"
    ours, bundled = by_id(edition(rows)), by_id("faces")
    two, three = ours["impression-002"], ours["impression-003"]
    assert (two.fields["text"], two.code, two.position) == ("Hums", bundled[two.id].code, 2)
    assert (three.fields, three.count) == (bundled[three.id].fields, 2)
    assert "impression-176" not in ours
    assert ours["mine"].position == 177
    assert "2 changed and 1 dropped" in pnp("build", "ours", "--only", "mine", "--strict").out


def test_a_dropped_set_is_not_counted_among_the_changed_cards(pnp):
    deck("base", sets=ONE_SET + ONE_SET.replace('"cards"', '"more"').replace("cards.csv", "b.csv"))
    write("base/b.csv", "id,text\nc,Hums\n")
    sets = ONE_SET + 'mode = "add"\n[[sets]]\nname = "more"\nmode = "drop"\n'
    deck("ours", "id,count\na,0\n", 'extends = "../base"', sets)
    assert "Inherited cards: 1 dropped." in pnp("check", "ours").out


def test_only_the_reworded_field_loses_its_translation():
    deck("base", "id,title,text\na,Kite,Flies\nb,Rain,Falls\n")
    rows = "a.title,Kite,Cometa\na.text,Flies,Vuela\nb.text,Falls,Cae\n"
    write("base/locales/es.csv", "id,source,translation\n" + rows)
    child = edition(
        "id,text,count\na,Soars,\nb,,3\n", "", ONE_SET + 'mode = "add"', "kid", "../base"
    )
    write("kid/locales/es.csv", "id,source,translation\na.text,Flies,Planea\n")
    cards = by_id(child, language="es")
    assert dict(cards["a"].fields) == {"title": "Cometa", "text": "Soars"}
    assert cards["b"].fields["text"] == "Cae"
    write("kid/locales/es.csv", "id,source,translation\na.text,Soars,Se eleva\n")
    assert by_id(child, language="es")["a"].fields["text"] == "Se eleva"


def test_a_new_picture_is_found_beside_its_row_and_sheds_the_old_framing():
    deck("base", "id,image,image_zoom\na,old.png,3\nb,old.png,3\n")
    rows, sets = "id,image,title\na,new.png,\nb,,Bee\n", ONE_SET + 'mode = "add"'
    cards = by_id(edition(rows, "", sets, "kid", "../base")).values()
    found = [(card.folder.name, card.fields["image_zoom"]) for card in cards]
    assert found == [("kid", ""), ("base", "3")]


def test_dropping_a_card_that_is_not_there_is_pointed_out():
    (warning,) = warnings(edition("id,text,count\nimpression-12,,0\n"))
    assert 'Did you mean "impression-012"?' in warning


def test_face_sets_follow_what_is_dropped_and_named():
    drop = '[[sets]]\nname = "male"\nmode = "drop"\n'
    assert load_deck(edition(sets=drop)).face_sets == ("female", "animal")
    picture("ours/photos/Ann.png")
    ours = load_deck(edition(top='face_sets = ["family", "animal"]', sets=drop + FAMILY))
    assert ours.face_sets == ("family", "animal")
    assert (ours.sets[-1].template, ours.set_title("family")) == ("face", "Family")
    assert dict(ours.editions["starter"].sets).keys() == {
        "family",
        "female",
        "animal",
        "impressions",
    }
    assert 'Did you mean "family"?' in refusal(edition(top='face_sets = ["famly"]', sets=FAMILY))
    assert 'Did you mean "male"?' in refusal(edition(sets=drop.replace("male", "males")))


def test_the_choice_for_children_keeps_the_owners_impressions(pnp):
    chosen = set(load_deck("faces").editions["children"].sets["impressions"])
    assert len(chosen) > 80
    assert "impression-122" not in chosen
    by_key = load_deck(edition("id,text\nmine,Naps\n", sets=IMPRESSIONS + 'edition = "children"'))
    assert {card.id for card in by_key.cards_of("impressions")} == {*chosen, "mine"}
    by_option = load_deck(edition("id,text\nmine,Naps\n")).editions["children"]
    assert set(by_option.sets["impressions"]) == {*chosen, "mine"}


def test_adding_a_photo_prints_one_card_and_names_show_if_wanted(pnp):
    for name in ("Oma Käthe", "IMG_2041", "IMG_2043"):
        picture(f"ours/photos/{name}.png")
    top = 'title = "The Millers"\nface_sets = ["family"]'
    build = ["build", edition(top=top, sets=FAMILY), "--only", "family", "--json"]
    fronts, backs = page_texts(file_of(pnp(*build).json, "cards"))
    assert "Oma" not in fronts
    assert backs.count("The Millers") > 3
    picture("ours/photos/Abe.png")
    assert {each["id"] for each in pnp(*build, "--changed").json["placements"]} == {
        "family-photo-abe"
    }
    ours = load_deck(edition(top=top, sets=FAMILY + "names = true"))
    assert ours.name_of(ours.cards_of("family")[-1]) == "Oma Käthe"
    fronts, _ = page_texts(file_of(pnp(*build).json, "cards"))
    assert "Oma Käthe" in fronts
    assert "2041" not in fronts


def test_a_folders_table_adds_to_its_pictures():
    for name in ("a", "b", "c"):
        picture(f"pets/{name}.png")
    rows = "image;title;count\nB.PNG;Bob;\nb;Bea;2\nc.png;;0\ngone.png;;\n"
    write("pets/framing.csv", rows)
    found = [(card.id, card.name, card.count) for card in load_deck("pets").cards()]
    assert found == [("a", "A", 1), ("b", "Bob", 1), ("b-2", "Bea", 2)]
    assert warnings("pets") == ()
    write("pets/framing.csv", rows + "d.png;Dee;\n")
    assert "row 6" in warnings("pets")[0]


def test_the_tuck_box_has_a_picture_and_a_dedication(pnp):
    picture("ours/us.png")
    name = edition(top='box_picture = "us.png"\ndedication = "For {Oma} *80*"')
    box = file_of(pnp("build", name, "--box", "--only", "impression-001", "--json").json, "box")
    assert page_texts(box)[0].count("For {Oma} *80*") == 1
    assert (0, 128, 128) in {colour for _, colour in page_image(box, 1).getcolors(1 << 20)}
    Path("ours/us.png").rename("ours/ours.png")
    assert "box_picture" in refusal(name)


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ('shape = "round"', (63, 63)),
        ('shape = "round"\nsize = "30x40mm"', (30, 40)),
        ('shape = "hex"\nsize = "40x40mm"', (34.64, 40)),
        ('shape = "hex"\nsize = "40x40mm"\nlandscape = true', (40, 34.64)),
    ],
)
def test_a_shape_is_regular_unless_its_lengths_say_otherwise(keys, size):
    assert load_deck(deck(sets=ONE_SET + keys)).sets[0].size == pytest.approx(size, abs=0.01)
