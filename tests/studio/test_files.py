"""Edits lose nothing: not a remark, a column, an encoding, or someone else's change."""

import io
import threading
import tomllib
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from xlsxwriter import Workbook

from pnp.art import face_finder
from pnp.deck.workbooks import workbook_bytes
from pnp.studio.jobs import Cancelled, Jobs
from tests.studio.running import table_in

AWKWARD = {
    "semicolons": ('title;text;Odd\r\n"Ünï";"a;b";x\r\nTwo;Old;\r\n', "utf-8-sig"),
    "windows": ("title,text\r\nCafé,  spaced\r\nTwo,Old\r\n", "cp1252"),
    "utf-16": ("title\ttext\r\nÜnï\ta\r\nTwo\tOld\r\n", "utf-16"),
    "declared": ("sep=|\ntitle|text\nOne|a\nTwo|Old\n", "utf-8"),
    "heading above": ('My game,\n\ntitle,text\nOne,"two\nlines"\n\nTwo,Old\n', "utf-8"),
    "old mac": ("title,text\rOne,a\rTwo,Old\r", "utf-8"),
    "one column": ("text\nOne\nOld\n", "utf-8"),
}


def opened(studio, text, name="list.csv"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return studio.open(name)


def test_an_edit_changes_its_cell_and_no_other_byte(studio):
    for name, (text, encoding) in AWKWARD.items():
        deck = opened(studio, text.encode(encoding), f"{name}.csv")
        assert deck.edit(deck.rows()[1], "text", "Néw").is_success, name
        assert Path(f"{name}.csv").read_bytes() == text.replace("Old", "Néw").encode(encoding)


def test_a_letter_that_the_code_page_lacks_makes_the_file_unicode(studio):
    deck = opened(studio, "title,text\nCafé,Old".encode("cp1252"))
    deck.edit(deck.rows()[0], "text", 'Жук, "quoted"\nand more')
    deck.do("add_row", set="cards", text="Two")
    assert table_in("list.csv") == [
        {"title": "Café", "text": 'Жук, "quoted"\nand more'},
        {"title": "Two", "text": ""},
    ]


def test_two_tabs_may_change_different_cells_but_not_the_same(studio):
    deck = opened(studio, "title,text,note\nOne,First,n\nTwo,Second,n\n")
    seen = deck.rows()[1]
    assert deck.edit(seen, "title", "Deux").is_success
    assert deck.edit(seen, "text", "Zweite").is_success
    clash = deck.edit(deck.rows()[0] | {"cells": {"text": "Stale"}}, "text", "Mine")
    assert (clash.status_code, clash.json()["theirs"]) == (409, "First")
    assert deck.attempt("delete_row", set="cards", row=seen).status_code == 409
    assert Path("list.csv").read_text() == "title,text,note\nOne,First,n\nDeux,Zweite,n\n"


def test_a_row_is_found_again_after_an_editor_moved_it_and_undo_spares_that_work(studio):
    deck = opened(studio, "title,text\nOne,First\nTwo,Second\n")
    seen = deck.rows()[0]
    Path("list.csv").write_text("title,text\nTwo,Second\nOne,First\n")
    deck.edit(seen, "text", "Changed")
    assert Path("list.csv").read_text() == "title,text\nTwo,Second\nOne,Changed\n"
    Path("list.csv").write_text("title,text\nAll,New\n")
    assert deck.attempt("undo").status_code == 409
    assert table_in("list.csv") == [{"title": "All", "text": "New"}]


def test_a_workbook_is_followed_and_its_copy_has_the_same_cards(studio, pnp):
    book = workbook_bytes([("Title", "Text", "Qty"), ("One", "007", "2")], [9] * 3)
    deck = opened(studio, book, "list.xlsx")
    cards = pnp("cards", "list.xlsx", "--json").json
    assert deck.edit(deck.rows()[0], "text", "No").status_code == 422
    deck.do("copy_table", set="cards")
    assert pnp("cards", ".", "--json").json == cards
    assert deck.edit(deck.rows()[0], "text", "Yes").is_success
    assert Path("list.xlsx").read_bytes() == book
    deck.do("undo")
    deck.do("undo")
    assert [path.name for path in Path().iterdir()] == ["list.xlsx"]
    assert deck.rows()[0]["cells"]["text"] == "007"


def test_an_edition_rewords_and_drops_inherited_cards_and_keeps_its_remarks(studio, pnp):
    manifest = '# Ours.\r\nextends = "faces"  # The game.\r\ntitle = "Ours"\r\n'
    deck = opened(studio, manifest, "deck.toml")
    first, second = deck.rows("impressions")[:2]
    deck.edit(first, "text", "The one who hums", "impressions")
    deck.do("delete_row", set="impressions", row=second)
    deck.do("add_set", name="Pets", photos=True)
    deck.do("delete_set", set="animal")
    assert Path("deck.toml").read_bytes().decode().startswith(manifest)
    assert tomllib.loads(Path("deck.toml").read_text())["face_sets"] == ["male", "female", "Pets"]
    listed = pnp("cards", ".", "--json").out
    assert "The one who hums" in listed and first["id"] in listed and second["id"] not in listed


def test_pasted_cells_follow_their_header_or_the_columns_and_stay_above_a_total(studio):
    deck = opened(studio, "title,text,count\nOne,First,2\nTotal,,2\n")
    deck.do("paste_rows", set="cards", text='Text\tTitle\tCost\n"two\nlines"\tTwo\t3\n')
    deck.do("paste_rows", set="cards", text='"Hello" she said')
    rows = deck.rows()
    deck.do("paste_over", set="cards", text="A\tB", rows=rows[:1], columns=["title", "text"])
    assert [(row["title"], row["text"], row["Cost"] or "") for row in table_in("list.csv")] == [
        ("A", "B", ""),
        ("Two", "two\nlines", "3"),
        ("", '"Hello" she said', ""),
        ("Total", "", ""),
    ]


def test_a_dropped_table_joins_a_set_column_by_column(studio, pnp):
    deck = opened(studio, "id,title,text\na,One,First\n")
    table = b"Name,Effect,Cost,Amount\nBolt,Deal three damage to anyone.,7,2\n"
    assert deck.upload("add_table", "more.csv", table, set="cards").is_success
    added = table_in("list.csv")[1]
    assert (added["title"], added["Cost"], added["count"]) == ("Bolt", "7", "2")
    assert tomllib.loads(Path("deck.toml").read_text())["sets"][0]["columns"] == {"stats": "cost"}
    assert pnp("check", ".", "--strict").code == 0


def test_each_sheet_of_cards_in_a_dropped_workbook_is_a_set_that_can_be_deleted(studio, pnp):
    sheets = {"Read me": ["Draft of May"], "Spells": ["Name", "Bolt"], "Items": ["Name", "Rope"]}
    with Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        for name, cells in sheets.items():
            book.add_worksheet(name).write_column(0, 0, cells)
    query = {"title": "Game", "file": "game.xlsx"}
    studio.client.put(f"{studio.url}/do/begin_with_table", params=query, content=file.getvalue())
    deck = studio.open("game")
    assert [each["name"] for each in deck.do("cards", set="")["sets"]] == ["Spells", "Items"]
    deck.do("delete_set", set="Spells")
    listed = pnp("cards", "game", "--json").out
    assert "Rope" in listed and "Bolt" not in listed and Path("game/Spells.csv").exists()


def test_a_suspect_is_given_a_photo_that_can_then_be_framed(studio, pnp):
    assert pnp("new", "office", "--from", "face-crime").code == 0
    deck, file = studio.open("office"), io.BytesIO()
    Image.new("RGB", (900, 600), "teal").save(file, "JPEG")
    ref = deck.rows("suspects")[0]["ref"]
    deck.upload("set_picture", "Jo.jpg", file.getvalue(), set="suspects", ref=ref, column="")
    deck.do("frame_photo", set="suspects", row=deck.rows("suspects")[0], turn=90)
    assert table_in("office/suspects.csv")[0]["image"] == "pictures/Jo.jpg"
    assert deck.do("framing", id=ref)["framing"]["shape"] == pytest.approx(600 / 900)


def test_the_face_finder_frames_each_person_in_one_step_that_can_be_undone(studio, monkeypatch):
    class TwoPeople:
        def __init__(self, model):
            self.crops = lambda path, turn: ["0 0 40 100", "50 0 40 100"]

    Path("party").mkdir()
    Image.new("RGB", (900, 600), "teal").save("party/us.jpg")
    deck = studio.open("party")
    with pytest.raises(AssertionError, match="not on this computer"):
        deck.wait("find_faces")
    monkeypatch.setattr(face_finder, "saved_model", lambda: Path("model.onnx"))
    monkeypatch.setattr(face_finder, "FaceFinder", TwoPeople)
    assert deck.wait("find_faces") == {"found": 2, "none": 0}
    assert [row["cells"]["image_crop"] for row in deck.rows()] == ["0 0 40 100", "50 0 40 100"]
    deck.do("undo")
    assert [path.name for path in Path("party").iterdir()] == ["us.jpg"]


def test_a_blurred_photo_is_found_even_after_its_card_was_drawn(studio, pnp):
    assert pnp("new", "family", "--from", "faces").code == 0
    Image.new("RGB", (90, 90), "teal").save("family/photos/male/Dad.jpg")
    deck = studio.open("family")
    dad = deck.rows("male")[0]["id"]
    studio.client.get(f"{deck.url}/card", params={"id": dad})
    assert deck.do("photo_problems")["ids"] == [dad]
    deck.do("retitle_set", set="male", text="Grown-ups", was="Men")
    assert deck.do("photos")["sets"][0]["title"] == "Grown-ups"
    made = deck.wait("preview", options={"own": True, "only": "male", "backs": "none"})
    assert [(each["role"], each["sheets"]) for each in made["files"]] == [("cards", 1)]
    assert made["problems"][-1]["card"]["name"] == "Dad"


def test_the_last_card_can_be_deleted_and_another_added(studio):
    deck = opened(studio, "title,text\nOne,First\n")
    deck.do("delete_row", set="cards", row=deck.rows()[0])
    deck.do("add_row", set="cards", text="Two")
    assert [row["label"] for row in deck.rows()] == ["Two"]


def test_rewording_a_card_with_no_id_keeps_its_translation(studio):
    deck = opened(studio, "text\nHello\n")
    deck.do("translate", language="es", id=f"{deck.rows()[0]['id']}.text", text="=Hola", was="")
    deck.edit(deck.rows()[0], "text", "Hello there")
    passage = deck.do("passages", language="es")["passages"][0]
    assert (passage["translation"], passage["state"]) == ("=Hola", "stale")
    assert table_in("locales/list/es.csv")[0]["translation"] == "'=Hola"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("es.csv", "id;translation;Mine\na.text;Hola;kept\n"),
        ("es.po", '# kept\nmsgctxt "a.text"\nmsgid "Hello"\nmsgstr "Hola"\n'),
    ],
)
def test_a_translators_own_file_keeps_what_it_had(studio, pnp, name, text):
    (file := Path("locales/list", name)).parent.mkdir(parents=True)
    file.write_text(text)
    deck = opened(studio, "id,text\na,Hello\nb,Bye\n")
    assert (
        deck.attempt("translate", language="es", id="a.text", text="X", was="").status_code == 409
    )
    deck.do("translate", language="es", id="a.text", text="Buenas", was="Hola")
    deck.do("translate", language="es", id="b.text", text="Adiós", was="")
    assert "kept" in file.read_text("utf-8")
    listed = str(pnp("cards", "list.csv", "--lang", "es", "--json").json)
    assert "Buenas" in listed and "Adiós" in listed


def test_a_translation_goes_out_as_a_workbook_and_comes_back(studio, pnp):
    deck = opened(studio, "id,text\na,Hello\n")
    deck.do("translate", language="es", id="a.text", text="Hola", was="")
    book = studio.client.get(f"{deck.url}/words", params={"language": "es"}).content
    assert deck.upload("take_words", "back.xlsx", book, language="gl").json()["taken"] == 1
    assert "Hola" in pnp("cards", "list.csv", "--lang", "gl", "--json").out


def test_a_deck_that_cannot_be_read_says_why_until_it_is_mended(studio):
    deck = opened(studio, "extends = ", "deck.toml")
    assert "deck.toml" in deck.do("pulse")["broken"][0]
    Path("deck.toml").write_text('extends = "face-crime"')
    assert deck.do("pulse")["broken"] == []


def test_a_card_in_the_studio_is_the_card_that_is_exported(studio, pnp):
    deck = opened(studio, "id,title,text\na,One,First\n")
    assert pnp("export", "png", "list.csv", "--dpi", "127", "--out", "output").code == 0
    exported = Image.open(next(Path("output").rglob("*front*.png"))).convert("RGB")
    shown = studio.client.get(f"{deck.url}/card", params={"id": "a", "width": exported.width})
    assert not ImageChops.difference(exported, Image.open(io.BytesIO(shown.content))).getbbox()


def test_cancelled_work_stops_at_its_next_step():
    jobs, go, steps = Jobs(), threading.Event(), []

    def work(progress):
        go.wait()
        progress(1, 2)
        steps.append("saved")

    first, second = (jobs.by_key[jobs.start(work, "preview")["job"]] for _ in range(2))
    go.set()
    first.thread.join()
    second.thread.join()
    assert isinstance(first.error, Cancelled) and steps == ["saved"]
