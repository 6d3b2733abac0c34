"""A card's page costs the server no more than what has changed."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pnp.deck import shelf
from pnp.deck.codes import card_code
from pnp.deck.load import load_deck
from pnp.games import all_games
from pnp.table.shelf import Shelf
from tests.deck.making import deck, write


@pytest.fixture
def loads(monkeypatch):
    names = []
    monkeypatch.setattr(
        shelf, "load_deck", lambda name, **how: names.append(name) or load_deck(name, **how)
    )
    return names


def test_an_unknown_code_reads_only_what_was_built_or_edited(loads):
    for name in ("one", "two"):
        shelf.remember(load_deck(deck(name)))
    held = Shelf(all_games())
    loads.clear()
    held.refresh(card_code("no", "such"))
    assert loads == []
    write("one/cards.csv", "id,text\nnew,Just added\n")
    shelf.remember(load_deck(deck("three")))
    held.refresh(code := card_code("one", "new"))
    assert len(loads) == 2 and held.find(code, "en")[1].fields["text"] == "Just added"


def test_a_known_card_does_not_wait_for_a_deck_that_is_being_read(monkeypatch):
    held, reading, go_on = Shelf(all_games()), threading.Event(), threading.Event()
    shelf.remember(party := load_deck(deck()))
    monkeypatch.setattr(
        shelf, "load_deck", lambda *_, **__: (reading.set(), go_on.wait(30), party)[2]
    )
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(held.refresh, card_code("party", "a"))
        assert reading.wait(30)
        held.refresh("FPYQN1DN8")
        assert held.find("FPYQN1DN8", "en") and not slow.done()
        go_on.set()


def test_a_card_that_a_translator_added_is_found_in_any_language():
    shelf.remember(load_deck(deck()))
    write("party/locales/es.csv", "id,translation\na.text,Ronca\n,Duerme la siesta\n")
    added = list(load_deck("party", language="es").cards())[-1]
    assert added.fields["text"] == "Duerme la siesta"
    assert Shelf(all_games()).find(added.code, "en")[1].fields == added.fields
    assert shelf.find_card(added.code)[1].fields == added.fields
