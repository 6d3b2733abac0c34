"""Cards that a translator adds, leaves for later, or gives another joke."""

from pathlib import Path

import polib
import pytest

from pnp.base.errors import Place
from pnp.deck.catalogs import Entry, catalog_bytes
from tests.deck.making import ONE_SET, deck, read_rows, write
from tests.printed import file_of, page_texts

HEADER = "id,source,translation\n"
BOTH = "a.text,Snores,Ronca\nb.text,Swears,Maldice\n"


def cards(pnp, *options):
    listed = pnp("cards", "party", "--json", *options).json["cards"]
    return {card["fields"]["text"]: card for card in listed}


def printed(pnp, *options):
    report = pnp("build", "party", "--json", *options).json
    return [" ".join(page.split()) for page in page_texts(file_of(report, "cards"))], report


def test_a_row_with_no_id_is_a_card_in_that_language_alone(pnp):
    deck()
    write("es.csv", f"{HEADER}{BOTH},,Baila en el ascensor\n")
    tried = cards(pnp, "--translations", "es.csv")
    assert list(tried) == ["Ronca", "Maldice", "Baila en el ascensor"]
    assert pnp("locale", "import", "party", "es.csv", "--lang", "es").code == 0
    assert cards(pnp, "--lang", "es") == tried
    assert list(cards(pnp)) == ["Snores", "Swears"]
    assert "Baila en el ascensor" in printed(pnp, "--lang", "es", "--strict")[0][0]


def test_an_added_card_has_a_lasting_code_that_rewording_keeps(pnp):
    deck()
    pnp("locale", "import", "party", write("es.csv", f"{HEADER},,Baila\n"), "--lang", "es")
    assert cards(pnp, "--lang", "es")["Baila"]["code"] == "08RY8N3NT"
    pnp("locale", "export", "party", "--lang", "es", "--out", "again.csv")
    (key,) = (key for key, row in read_rows("again.csv").items() if row["translation"] == "Baila")
    pnp("locale", "import", "party", write("es.csv", f"{HEADER}{key},,Canta\n"), "--lang", "es")
    reworded = cards(pnp, "--lang", "es")
    assert (reworded["Canta"]["code"], "Baila" in reworded) == ("08RY8N3NT", False)


def test_an_added_row_joins_the_set_above_it_or_else_the_largest(pnp):
    deck(sets=f'{ONE_SET}[[sets]]\nname = "dares"\ncards = "dares.csv"\n')
    write("party/dares.csv", "id,text\nd,Hop\n")
    write("es.csv", f"{HEADER},,Primera\nd.text,Hop,\n,,Salta\n")
    found = cards(pnp, "--translations", "es.csv")
    assert (found["Primera"]["set"], found["Salta"]["set"]) == ("cards", "dares")


def test_a_row_that_has_lost_its_id_is_no_new_card(pnp):
    deck()
    result = pnp("cards", "party", "--translations", write("es.csv", f"{HEADER},Snores,Ronca\n"))
    assert result.code == 1
    assert "es.csv, row 2: this translation has no id" in result.err


def test_only_translated_prints_the_cards_that_are_done(pnp):
    deck(cards="id,text\na,Snores\nb,Swears\nc,Sings loudly\n")
    write("es.csv", f"{HEADER}a.text,Snores,Ronca\nc.text,Sings,Canta\n")
    _, report = printed(pnp, "--translations", "es.csv", "--only-translated", "--strict")
    assert {each["id"] for each in report["placements"]} == {"a"}
    assert report["notes"] == ["Left out, as not yet translated: 2 cards."]
    assert "--lang es" in pnp("build", "party", "--only-translated").err


@pytest.mark.parametrize("marked", ["[different joke] Baila", "Baila [Different]"])
def test_a_different_joke_is_printed_alone_but_never_as_a_pair(pnp, marked):
    deck()
    write("party/locales/es.csv", f"{HEADER}a.text,Snores,Ronca\nb.text,Swears,{marked}\n")
    assert list(cards(pnp, "--lang", "es")) == ["Ronca", "Baila"]
    (front, _), report = printed(pnp, "--lang", "en+es", "--strict")
    assert ("Snores" in front, "Ronca" in front, "Swears" in front) == (True, True, False)
    assert report["notes"] == ["Left out, as not the same joke in en and es: 1 card."]


def test_an_added_card_is_a_pair_only_with_a_source(pnp):
    deck()
    write("party/locales/es.csv", f"{HEADER}{BOTH},Dances,Baila\n,,Canta\n")
    (front, _), _ = printed(pnp, "--lang", "en+es")
    assert ("Dances" in front, "Baila" in front, "Canta" in front) == (True, True, False)


def test_learners_get_one_language_on_each_side(pnp):
    deck()
    write("party/locales/es.csv", HEADER + BOTH)
    (front, back), _ = printed(pnp, "--lang", "en+es", "--each-side")
    words = ("Snores", "Swears", "Ronca", "Maldice")
    assert [word in front for word in words] == [True, True, False, False]
    assert [word in back for word in words] == [False, False, True, True]
    assert "--lang en+es" in pnp("build", "party", "--lang", "es", "--each-side").err


def test_two_languages_give_the_rules_in_both(pnp):
    def rules(language):
        report = pnp("build", "face-crime", "--lang", language, "--only", "rules", "--json").json
        return page_texts(file_of(report, "rules"))

    both = rules("en+es")
    assert rules("en")[1] in both
    assert rules("es")[1].split()[:20] in [page.split()[:20] for page in both]


def test_po_files_flag_what_has_placeholders():
    sources = ("Move {track} spaces", "No braces", "A lone { and {name}")
    entries = [Entry(str(n), source, "", "", Place("")) for n, source in enumerate(sources)]
    catalog = polib.pofile(catalog_bytes(entries, Path("es.po"), "es", "Party").decode())
    assert [each.flags for each in catalog] == [["python-brace-format"], [], []]


def test_only_translated_prints_a_card_that_shows_others_which_are_not(pnp):
    words = f"{HEADER}ada.title,Ada,Ada\nada.text,,Vynálezkyně\n"
    options = ("--translations", write("cs.csv", words), "--only-translated", "--json")
    report = pnp("build", "face-crime", *options).json
    assert {each["id"] for each in report["placements"]} == {"ada"}
    assert [card["id"] for card in pnp("cards", "face-crime", *options).json["cards"]] == ["ada"]
