"""The pages' words travel in the translator's one file."""

import shutil
from pathlib import Path

import polib
import pytest

from pnp.table.languages import Translator, read_catalogs
from tests.deck.making import deck, read_rows, write_rows
from tests.table.phones import Table, words

COUNTED = "Replies to come: {n}"


def exported(pnp, game="faces", language="cs", out="words.csv"):
    assert pnp("locale", "export", game, "--lang", language, "--out", out).code == 0
    return read_rows(out) if out.endswith(".csv") else None


def rows_for(rows, english):
    return [row for row in rows.values() if row["source"] == english]


def test_the_cards_come_first_and_only_this_games_pages_follow(pnp):
    rows = exported(pnp)
    is_page = [key.startswith("pages:") for key in rows]
    assert is_page == sorted(is_page) and list(rows)[1] == "impression-001.text"
    assert rows_for(rows, "Scan to join") and not rows_for(rows, COUNTED)
    assert not [key for key in exported(pnp, deck(), out="party.csv") if key.startswith("pages:")]


def test_one_import_translates_the_cards_and_the_phones(pnp):
    rows = exported(pnp)
    rows["impression-001.text"]["translation"] = "Kdo si zkouší telefonáty"
    rows_for(rows, "Scan to join")[0]["translation"] = "Naskenuj a hraj"
    write_rows("words.csv", rows)
    tried = pnp("check", "faces", "--translations", "words.csv", "--lang", "cs")
    assert (tried.code, "no such id" in tried.err) == (0, False)
    assert pnp("locale", "import", "faces", "words.csv", "--lang", "cs").code == 0
    pnp("score", "new", "Ada", "Bo", "Cy", "--first", "Ada")
    pnp("score", "lineup", 1, 1, 2, "--impression", "impression-001")
    board = words(Table().phone().get("/board?lang=cs"))
    assert all(text in board for text in ("Naskenuj a hraj", "telefonáty", "Bo judges"))
    again = exported(pnp, out="again.csv")
    assert rows_for(again, "Scan to join")[0]["translation"] == "Naskenuj a hraj"


def test_plural_forms_are_rows_that_name_their_numbers(pnp):
    rows = exported(pnp, "face-crime")
    plain, one, few = rows_for(rows, COUNTED)
    assert ("is 1." in one["note"], "is 2, 3, 4." in few["note"]) == (True, True)
    plain["translation"], few["translation"] = "{n} odpovědí", "{n} odpovědi"
    one["translation"] = "Jedna odpověď"
    write_rows("words.csv", rows)
    assert pnp("locale", "import", "face-crime", "words.csv", "--lang", "cs").err.count("left") == 0
    translator = Translator("cs", read_catalogs(pytest.fail)["cs"])
    said = [translator.text(COUNTED, n=number) for number in (1, 3, 7)]
    assert said == ["Jedna odpověď", "3 odpovědi", "7 odpovědí"]


def test_a_page_text_that_lost_its_placeholder_is_named_and_left_in_english(pnp):
    rows = exported(pnp, "face-crime")
    rows_for(rows, COUNTED)[0]["translation"] = "{počet} odpovědí"
    write_rows("words.csv", rows)
    result = pnp("locale", "import", "face-crime", "words.csv", "--lang", "cs")
    assert "words.csv, row " in result.err and "{n}" in result.err
    assert "cs" not in read_catalogs(pytest.fail)


def test_an_import_keeps_a_catalog_that_was_written_by_hand(pnp, home):
    (home / "table").mkdir()
    (home / "table" / "cs.po").write_text('# mine\nmsgid "Undo"\nmsgstr "Zpět"\n', "utf-8")
    exported(pnp, out="words.po")
    returned = polib.pofile("words.po")
    next(each for each in returned if each.msgid == "Redo").msgstr = "Znovu"
    returned.save()
    pnp("locale", "import", "faces", "words.po", "--lang", "cs")
    assert read_catalogs(pytest.fail)["cs"] == {"Undo": "Zpět", "Redo": "Znovu"}


def test_status_takes_the_language_from_the_files_name_and_counts_the_pages(pnp):
    rows = exported(pnp, "face-crime")
    rows_for(rows, "Undo")[0]["translation"] = "Zpět"
    write_rows("cs.csv", rows)
    Path("words.csv").unlink()
    status = pnp("locale", "status", "face-crime", "--translations", "cs.csv", "--json")
    (entry,) = status.json["languages"]
    assert (entry["language"], entry["done"], entry["pages_done"]) == ("cs", 0, 1)
    assert entry["pages_missing"] > 200


def test_a_catalog_of_format_1_still_translates_the_pages(home):
    (home / "table").mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "pages-1.po", home / "table" / "gl.po")
    translator = Translator("gl", read_catalogs(pytest.fail, "gl")["gl"])
    assert translator.text("Undo") == "Deshacer"
    assert translator.text("{name} judges", name="Ada").striptags() == "Juzga Ada"
