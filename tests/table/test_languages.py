"""The catalogs, and pages in the viewer's language."""

import re
import shutil
import subprocess

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.deck.codes import card_code
from pnp.deck.load import load_deck
from pnp.deck.shelf import find_card
from pnp.records.names import unbroken
from pnp.table.languages import LOCALES, TEMPLATE, choose_language, is_sound, wanted_languages
from tests.programs import need
from tests.table.phones import Table, words
from tools.catalogs import NOTES, catalog, english, pseudo_translation, template, update


def install(home, language, made):
    (home / "table").mkdir(exist_ok=True)
    made.save(str(home / "table" / f"{language}.po"))
    return home / "table" / f"{language}.po"


@pytest.mark.parametrize("path", [None, *sorted(LOCALES.glob("*.po"))], ids=lambda p: p and p.stem)
def test_a_catalog_is_complete_and_sound(path, home):
    path = path or install(home, "he", pseudo_translation())
    entries = polib.pofile(str(path)).translated_entries()
    mend = "run python -m tools.catalogs, and translate what is new"
    assert {entry.msgid for entry in entries} == set(english()), mend
    assert not [e.msgid for e in entries if not is_sound(e.msgstr, e.msgid, e.msgctxt)]
    need(shutil.which("msgfmt"), "gettext")
    checked = subprocess.run(["msgfmt", "-c", "-o", "out.mo", path], capture_output=True)
    assert (checked.returncode, checked.stderr) == (0, b"")


def test_the_template_is_up_to_date():
    assert TEMPLATE.read_text("utf-8") == str(template()), "run python -m tools.catalogs"


def test_every_note_is_for_a_string_that_exists():
    assert set(NOTES) <= set(english())


def test_updating_a_catalog_keeps_its_translations(home):
    old = catalog("it", {"Undo": "Annulla"})
    old.remove(old.find("Redo"))
    path = install(home, "it", old)
    assert update(path) == len(english()) - 1
    new = polib.pofile(str(path))
    assert (new.find("Undo").msgstr, new.find("Redo").msgstr) == ("Annulla", "")


@pytest.mark.parametrize(
    ("header", "chosen"),
    [("pt-PT,en;q=0.5", "pt-BR"), ("fr;q=0.2, es-MX", "es"), ("es;q=0, *", "en"), ("", "en")],
)
def test_the_browsers_favourite_language_is_chosen(header, chosen):
    assert choose_language(wanted_languages(header), ["en", "es", "fr", "pt-BR"]) == chosen


@given(st.text("enfr-;,q=0.1 *_é\0", max_size=30))
def test_any_header_gives_a_language(header):
    assert choose_language(wanted_languages(header), ["en", "fr"]) in ("en", "fr")


def test_a_dropped_in_catalog_adds_a_language_and_its_faults_fall_back(home, pnp):
    translations = {
        "English": "Corsu",
        "Scan to join": "<b>Entra</b>",
        "{name} judges": "{nome} giudica",
        "Next: {name}": "Poi: {name.__class__}",
    }
    install(home, "co", catalog("co", translations))
    (home / "table" / "fy.po").write_text("not a catalog")
    table = Table()
    pnp("score", "new", "Ada", "Bo", "Cy", "--first", "Ada")
    phone = table.phone("/board")
    assert "Corsu" in words(phone.get())
    phone.get("/board?lang=co")
    assert all(text in words(phone.get()) for text in ("<b>Entra</b>", "Ada judges", "Next: Bo"))
    assert ["fy.po" in warning for warning in table.warnings] == [True]


def test_no_english_is_left_on_a_translated_page(home, pnp):
    install(home, "he", pseudo_translation())
    table = Table()
    pnp("score", "new", "1", "2", "3")
    table.host.send("score", pick_1=1, pick_2=1, pick_3=2)
    table.host.send("sit", "/", name="2")
    for path in ("/", "/host", "/board", "/new", "/games", "/games/1", "/nowhere"):
        page = table.host.get(f"{path}?lang=he")
        assert 'lang="he" dir="rtl"' in page.text
        page._text = re.sub(
            r"<bdi.*?</bdi>|<details id=\"languages.*?</details>|<title>.*?</title>",
            "",
            page.text,
            flags=re.DOTALL,
        )
        assert set(re.findall("[A-Za-z]{2,}", words(page))) <= {"CSV", "JSON"}, path


def test_cards_are_named_in_the_viewers_language(table, pnp):
    def spanish(deck, card):
        return find_card(card_code(deck, card), language="es")[1].fields["text"]

    phone = table.phone("/board", **{"Accept-Language": "es-ES"})
    pnp("score", "new", "Ada", "Bo", "Cy")
    pnp("score", "lineup", 1, 1, 2, "--impression", "impression-001")
    for path in ("/board", "/games/1", f"/C/{card_code('faces', 'impression-001')}"):
        assert spanish("faces", "impression-001") in words(phone.get(path))
    pnp("case", "new", "Ann", "Ben")
    pnp("case", "ask", "Ben", "hat", "yes")
    assert spanish("face-crime", "hat") in words(phone.get())
    assert "wearing a hat" not in words(phone.get("/games/2"))


def test_a_game_goes_by_its_translated_title(table, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy")
    pnp("case", "new", "Ann", "Ben")
    for path in ("/board", "/new", "/games", "/games/1"):
        said = words(table.host.get(f"{path}?lang=ar"))
        assert load_deck("face-crime", language="ar").title in said and "Face" not in said, path


def test_a_cards_line_breaks_leave_no_spaces_in_japanese(table, pnp):
    printed = find_card(card_code("faces", "impression-001"), language="ja")[1].fields["text"]
    assert "\n" in printed
    pnp("score", "new", "Ada", "Bo", "Cy")
    pnp("score", "lineup", 1, 1, 2, "--impression", "impression-001")
    for path in ("/board", "/games/1", f"/C/{card_code('faces', 'impression-001')}"):
        assert printed.replace("\n", "") in words(table.phone().get(f"{path}?lang=ja"))
    code = card_code("faces", "impression-001")
    assert printed.replace("\n", "") in pnp("scan", code, "--lang", "ja").out
    assert [unbroken(text) for text in ("a \r\n b", "한국\n사람", "植木を\n1つ", "\n顔\n")] == [
        "a b",
        "한국 사람",
        "植木を1つ",
        "\n顔\n",
    ]
