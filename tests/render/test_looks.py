"""The ready-made looks take any table, and lose nothing of it."""

import pytest

from pnp.deck.starters import looks
from tests.render.swatches import halves

CARD_LOOKS = ("fantasy", "party", "flash", "trivia")
TABLE = f"""id,title,text,type,cost,attack,health,image,link
a,Ant,,,,,,,
b,,Only words,,,,,,
c,,,,,,,p.png,
d,Dingo,Howls at dusk.,Beast,71,82,93,p.png,https://example.com/d
e,Emu,{"Runs far. " * 120}Stops.,,,,,,
"""


@pytest.mark.parametrize("name", [*CARD_LOOKS, "tokens"])
def test_a_sample_checks_cleanly(pnp, name):
    assert pnp("check", looks()[name], "--json").json["problems"] == []


@pytest.mark.parametrize("name", CARD_LOOKS)
@pytest.mark.parametrize(("size", "ink"), [("poker", "full"), ("mini", "low")])
def test_a_look_shows_every_column(print_cards, name, size, ink):
    halves("p.png", (600, 600))
    keys = f'back = "{name}-back"'
    ant, words, _, dingo, *emu = print_cards(name, TABLE, keys, size=size, flags=["--ink", ink])
    assert "Ant" in ant.text and "Only words" in words.text
    for cell in ("dingo", "howls at dusk.", "beast", "71", "82", "93"):
        assert cell in dingo.text.lower()
    carried = " ".join(card.text for card in emu)
    assert (carried.count("Runs"), carried.count("Stops.")) == (120, 1)


@pytest.mark.parametrize("name", [*CARD_LOOKS, "tokens"])
def test_an_answer_goes_on_the_back(print_cards, name):
    table = "Question,Answer\nWhat is two and two?,Four"
    (back,) = print_cards(name, table, f'back = "{name}-back"', side="back")
    assert back.text == "Four"


def test_a_quiz_lists_its_choices(print_cards):
    (card,) = print_cards("trivia", "Question,A,B,C,Answer\nWhich is red?,Mars,Snow,Coal,Mars")
    assert "Which is red? A Mars B Snow C Coal" in card.text
