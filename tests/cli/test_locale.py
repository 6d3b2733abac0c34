import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polib
import pytest
from python_calamine import CalamineWorkbook

from pnp.base.errors import PnpError, Problems
from pnp.deck.exchange import Exchange
from pnp.deck.load import load_deck
from tests.deck.making import FORMAT_1, deck, read_rows, texts, write, write_rows
from tests.programs import need


@pytest.fixture
def locale(pnp):
    def run(command, *arguments, name="party", language="es"):
        return pnp("locale", command, name, *arguments, "--lang", language)

    return run


def returned(*rows):
    return write("back.csv", "id,source,translation\n" + "\n".join(rows))


def progress(locale, **options):
    (entry,) = locale("status", "--json", **options).json["languages"]
    return entry


def test_an_export_has_the_published_columns_with_notes_and_advice(locale):
    assert locale("export", "--out", "it.csv", name=FORMAT_1, language="it").code == 0
    assert Path("it.csv").read_bytes().startswith(b"\xef\xbb\xbfid,source,translation,note\r\n")
    rows = read_rows("it.csv")
    assert list(rows)[:3] == ["title", "tug.title", "tug.text"]
    assert {row["translation"] for row in rows.values()} == {""}
    assert "Keep it salty." in rows["title"]["note"]
    assert rows["tug.title"]["note"] == "A small strong boat."
    assert rows["rules.goal"]["note"] == "A space is a square of the track."


def test_cells_stay_text_in_a_spreadsheet(locale):
    deck(cards="id,text\na,=1+1\nb,007\nc,- item\nd,2 cats\n")
    locale("export", "--out", "es.csv")
    locale("export", "--out", "es.xlsx")
    sources = [row["source"] for row in read_rows("es.csv").values()]
    assert sources[1:] == ["'=1+1", "'007", "'- item", "2 cats"]
    cells = CalamineWorkbook.from_path("es.xlsx").get_sheet_by_index(0).to_python()
    assert [row[1] for row in cells[2:]] == ["=1+1", "007", "- item", "2 cats"]


@pytest.mark.parametrize("name", ["faces", FORMAT_1])
def test_po_files_pass_msgfmt(locale, name):
    need(shutil.which("msgfmt"), "gettext")
    locale("export", "--out", "es.po", name=name)
    subprocess.run(["msgfmt", "-c", "es.po"], check=True)


def test_a_bundled_deck_is_translated_in_the_users_folder(locale, home):
    locale("export", name="face-crime", language="fi_fi")
    rows = read_rows("fi-FI.csv")
    rows["title"]["translation"] = "Kasvorikos"
    write_rows("fi-FI.csv", rows)
    assert "1 new" in locale("import", "fi-FI.csv", name="face-crime", language="fi_fi").out
    assert list(read_rows(home / "locales/face-crime/fi-FI.csv")) == ["title"]
    assert load_deck("face-crime", language="fi-FI").title == "Kasvorikos"


def test_no_merge_loses_work(locale):
    deck()
    locale("import", returned("a.text,Snores,Ronca", "b.text,Swears,Jura", "z.text,Gone,Ido"))
    result = locale("import", returned("b.text,Swears,Maldice", "a.text,Snores,"))
    assert "0 new and 1 changed" in result.out
    assert texts("party", language="es") == ["Ronca", "Maldice"]
    assert read_rows("party/locales/es.csv")["z.text"]["translation"] == "Ido"
    (earlier,) = Path("party/locales/earlier").iterdir()
    locale("import", earlier)
    assert texts("party", language="es") == ["Ronca", "Jura"]


def test_imports_at_the_same_time_all_count():
    numbers = range(8)
    deck(cards="id,text\n" + "".join(f"c{n},Card {n}\n" for n in numbers))
    files = [Path(write(f"{n}.csv", f"id,translation\nc{n}.text,Carta {n}\n")) for n in numbers]
    exchanges = [Exchange("party", Problems()) for _ in files]
    with ThreadPoolExecutor(len(files)) as pool:
        list(pool.map(lambda exchange, file: exchange.merge(file, "es"), exchanges, files))
    assert texts("party", language="es") == [f"Carta {n}" for n in numbers]


def test_importing_twice_changes_nothing(locale):
    deck()
    locale("import", returned("a.text,Snores,Ronca"))
    assert "no translation that the deck lacks" in locale("import", "back.csv").out
    assert not Path("party/locales/earlier").exists()


def test_another_games_file_is_refused_though_their_rules_share_ids(locale, home):
    file = returned("rules.setup,,Prepara", "impression-001.text,,Ronca", "sets.male,,Hombres")
    result = locale("import", file, name="face-crime")
    assert (result.code, "Name the deck that it was exported from" in result.err) == (1, True)
    assert not (home / "locales").exists()


def test_a_po_file_in_another_language_is_pointed_out(locale):
    deck()
    locale("export", "--out", "x.po", language="pt-BR")
    assert "is marked as pt_BR, not es" in locale("import", "x.po").err
    assert "is marked" not in locale("import", "x.po", language="pt").err


def test_a_bad_file_imports_nothing(locale):
    deck()
    assert "none of its cards" in locale("import", returned("z.text,Gone,Ido")).err
    assert locale("import", returned("a.text,,Ronca", "b.text,,Jura", "b.text,,No")).code == 1
    assert not Path("party/locales").exists()


@pytest.fixture
def reworded(locale):
    deck()
    locale("import", returned("a.text,Snores,Ronca"))
    deck(cards="id,text\na,Snores loudly\nb,Swears\n")


@pytest.mark.parametrize("file", ["es.csv", "es.xlsx", "es.po"])
def test_a_changed_source_stays_out_of_date_until_someone_looks(reworded, locale, file):
    locale("export", "--out", file)
    locale("import", file)
    assert texts("party", language="es") == ["Ronca", "Swears"]
    assert progress(locale)["ids"] == {
        "missing": ["b.text"],
        "out_of_date": ["a.text"],
        "too_long": [],
    }


@pytest.mark.parametrize("edit", [{"translation": "Ronca fuerte"}, {"note": ""}])
def test_correcting_or_confirming_brings_it_up_to_date(reworded, locale, edit):
    locale("export")
    rows = read_rows("es.csv")
    assert rows["a.text"]["note"].startswith("OUT OF DATE")
    assert rows["a.text"]["note"].endswith("Snores")
    rows["a.text"].update(edit)
    write_rows("es.csv", rows)
    locale("import", "es.csv")
    assert (progress(locale)["done"], progress(locale)["out_of_date"]) == (1, 0)


def test_in_po_out_of_date_is_fuzzy(reworded, locale):
    locale("export", "--out", "es.po")
    (entry,) = polib.pofile("es.po").fuzzy_entries()
    assert (entry.msgctxt, entry.previous_msgid, entry.msgstr) == ("a.text", "Snores", "Ronca")


def test_an_old_file_does_not_undo_newer_work(reworded, locale):
    locale("import", returned("a.text,Snores loudly,Ronca fuerte"))
    assert "was kept" in locale("import", returned("a.text,Snores,Ronca")).err
    assert texts("party", language="es")[0] == "Ronca fuerte"


def test_exporting_again_keeps_the_work_in_the_file(locale):
    deck()
    write("es.csv", "id,source,translation,note\na.text,Snores,Ronca,Ask Ana\nz.text,Gone,Ido,\n")
    locale("export")
    rows = read_rows("es.csv")
    assert [row["translation"] for row in rows.values()] == ["", "Ronca", "", "Ido"]
    assert rows["a.text"]["note"] == "Ask Ana"


def test_an_export_never_replaces_another_kind_of_file(locale):
    deck()
    assert "left as it is" in locale("export", "--out", "party/cards.csv").err
    assert texts("party") == ["Snores", "Swears"]
    assert ".csv, .xlsx or .po" in locale("export", "--out", "es.docx").err


def test_a_table_without_ids_is_advised_to_get_them(locale):
    assert "pnp new" in locale("export", name=write("list.txt", "Snores\n")).err
    assert locale("export", name=deck()).err == ""


def test_too_long_is_found_on_import_and_in_status(locale, pnp):
    deck()
    result = locale(
        "import", returned("a.text,Snores," + "ronca mucho " * 300, "b.text,Swears,Jura")
    )
    assert (result.code, "a.text is too long" in result.err) == (0, True)
    lines = pnp("locale", "status", "party").out.splitlines()
    assert lines[1].split() == ["es", "2", "0", "0", "1"]
    assert lines[2].startswith("Too long in es: a.text")


def test_status_counts_a_language_whose_fonts_are_missing(locale, monkeypatch):
    def no_fonts(deck):
        raise PnpError("Install the fonts.", kind="missing-glyph")

    monkeypatch.setattr("pnp.library.translating.too_long", no_fonts)
    deck()
    locale("import", returned("a.text,Snores,いびき"), language="ja")
    entry = progress(locale, language="ja")
    assert (entry["done"], entry["missing"], entry["too_long"]) == (1, 1, None)
