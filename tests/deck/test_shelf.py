import shutil
from pathlib import Path

from pnp.deck.codes import card_code
from pnp.deck.load import load_deck
from pnp.deck.shelf import find_card, known, languages_of, remember
from tests.deck.making import FORMAT_1, deck, write

CODE = card_code("party", "a")


def known_decks():
    return list(filter(None, (entry.read(None) for entry in known())))


def test_a_bundled_card_is_always_known():
    found, card = find_card("FPYQN1DN8")
    assert (found.id, card.id) == ("faces", "male-01")


def test_a_built_deck_is_found_from_any_folder(monkeypatch, home):
    party = load_deck(deck())
    assert find_card(CODE) is None
    assert find_card(CODE, "party")[1].id == "a"
    remember(party)
    remember(party)
    monkeypatch.chdir(home)
    assert find_card(CODE)[1].fields["text"] == "Snores"
    assert [each.id for each in known_decks()] == ["face-crime", "faces", "party"]


def test_a_format_1_note_opens(home):
    note = (FORMAT_1.parent / "known-deck-format-1.json").read_text("utf-8")
    write(home / "decks" / "note.json", note)
    write("party.csv", "id,text\na,Храпит во сне\n", "cp1251")
    assert find_card(CODE)[1].fields["text"] == "Храпит во сне"


def test_vanished_and_broken_decks_are_skipped(home):
    for name in ("gone", "broken", "party"):
        remember(load_deck(deck(name)))
    shutil.rmtree("gone")
    write("broken/deck.toml", "[[")
    write(home / "decks" / "torn.json", "{")
    write("party/cards.csv", "id,text,count\na,Snores,1\nb,Swears,many\n")
    assert [each.id for each in known_decks()][2:] == ["party"]


def test_a_build_survives_a_home_that_cannot_be_written(monkeypatch):
    monkeypatch.setenv("PNP_HOME", str(Path(write("a-file", "")).resolve()))
    remember(load_deck(deck()))
    assert find_card(CODE) is None


def test_a_card_is_found_in_a_language_even_if_that_drops_it():
    remember(load_deck(deck()))
    write("party/locales/es.csv", "id,translation\na.text,[skip]\nb.text,Jura\n")
    assert find_card(card_code("party", "b"), language="es")[1].fields["text"] == "Jura"
    assert find_card(CODE, language="es")[1].fields["text"] == "Snores"


def test_languages_start_with_the_one_it_was_written_in():
    assert languages_of(load_deck(str(FORMAT_1))) == ["en", "de", "es", "fr"]
