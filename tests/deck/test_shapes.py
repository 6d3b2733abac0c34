"""Tables that are turned, stacked, or made of piles."""

from pathlib import Path

import pytest

from pnp.base.errors import PnpError, Problems
from pnp.deck.decoding import Reading
from pnp.deck.load import load_deck
from pnp.deck.table_edits import open_table
from tests.deck.making import ONE_SET, deck, faces, notes, warnings, write, xlsx

TURNED = [
    ["Name", "Mole", "Wren", "Hare"],
    ["Cost", 1, 2, 3],
    ["Effect", "Digs under the lawn.", "Sings in the hedge.", "Runs up the hill."],
]
PILES = "Truth,Dare\nWho snores?,Hop twice.\nWho lies?,Sing a scale.\nWho cries?,Swap socks.\n"


def text_of(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize(
    "made", [lambda: write("a.csv", text_of(TURNED)), lambda: xlsx("a.xlsx", Cards=TURNED)]
)
def test_headings_down_the_side_make_a_card_of_each_column(made):
    cards = faces(name := made())
    assert [each["title"] for each in cards] == ["Mole", "Wren", "Hare"]
    assert cards[2] == {"title": "Hare", "body": "Runs up the hill.", "stats": "Cost 3"}
    assert "each column is a card" in notes(name)[0]


def test_the_option_in_the_note_turns_the_table_back():
    name = write("a.csv", text_of(TURNED))
    assert "--columns text=Mole" in notes(name)[0]
    assert len(faces(name, columns={"text": "Mole"})) == 2
    assert len(faces(name, columns={"text": "Effect"})) == 3


def test_words_to_learn_that_are_headings_too_stay_in_rows():
    name = write("a.csv", "name,nom,Name2,nome\ncost,coût,Kosten2,costo\ntype,genre,Art2,tipo\n")
    assert not any("each column" in each for each in notes(name))


@pytest.mark.parametrize("padding", ["", ",,"])
def test_each_stacked_table_has_its_own_labels(padding):
    name = write(
        "a.csv",
        f"Name,Attack{padding}\nMole,1\nWren,2\nHare,3\n\n"
        "Name,Cost,Range,Effect\nZap,4,5,Stuns the nearest beast.\nMend,6,7,Heals a hurt beast.\n",
    )
    cards = faces(name)
    assert len(cards) == 5
    assert cards[0] == {"title": "Mole", "stats": "Attack 1"}
    assert cards[3] == {
        "title": "Zap", "body": "Stuns the nearest beast.", "stats": "Cost 4 · Range 5",
    }  # fmt: skip
    assert warnings(name) == ()


def test_a_stacked_cell_under_no_heading_is_reported():
    content = "Name,Attack\nMole,1\nWren,2\nHare,3\nName,Cost\nZap,4,lost\nMend,6\n"
    assert '("lost")' in warnings(write("a.csv", content))[0]


def test_truths_and_dares_are_a_card_each():
    cards = faces(write("a.csv", PILES))
    assert len(cards) == 6
    assert cards[1] == {"subtitle": "Dare", "body": "Hop twice."}
    assert len(faces("a.csv", columns={"text": "Truth"})) == 3


def test_columns_of_different_lengths_are_piles():
    content = (
        "Beasts,Trades,Games\nMole,Baker,Tag\nWren,Pilot,Go\nHare,Nurse,Chess\nToad,,Ludo\n,,Snap"
    )
    assert len(faces(write("a.csv", content))) == 12


def test_an_unfinished_table_is_no_piles():
    content = "Animal,Haunt,Prey\nMole,Lawn,Worm\nWren,Hedge,Fly\nOwl,Barn,Vole\nToad,Pond,\nNewt,,"
    assert {"title": "Mole", "body": "Lawn\nWorm"} in faces(write("a.csv", content))


@pytest.mark.parametrize(
    "content", [text_of(TURNED), '"Name,Cost"\n"Mole,1"\n"Wren,2"\n', "Name,Cost\nMole;1\n"]
)
def test_a_table_that_was_laid_out_again_is_not_written_into(content):
    with pytest.raises(PnpError, match="cannot write into this table"):
        open_table(Path(write("a.csv", content)), Reading(Problems()))


@pytest.mark.parametrize("template", ["basic", "flash"])
@pytest.mark.parametrize(
    "content",
    [
        PILES,
        "Fur colour,Haunt\nBlack,Lawn\nBrown,Hedge\nGrey,Hill\n",
        "Name,Amount\nMole,5\nWren,2\nOwl,3\n",
    ],
)
def test_a_deck_s_own_template_of_a_ready_made_name_keeps_its_columns(template, content):
    headings = content.split("\n")[0].lower().split(",")
    name = deck(cards=content, sets=f'{ONE_SET}template = "{template}"\n')
    text = " ".join(f"{{{each.replace(' ', '_')}}}" for each in headings)
    write(
        f"{name}/templates/{template}.toml",
        f'format = 1\n[[layers]]\ntype = "text"\ntext = "{text}"\n',
    )
    cards = list(load_deck(name).cards())
    assert [(list(card.fields), card.count) for card in cards] == [(headings, 1)] * 3


def test_a_column_may_be_filled_down_through_a_second_header():
    content = (
        "Name,Cost,Effect,Status\nMole,1,Digs a hole.,done\nWren,2,Sings at dawn.,done\n"
        "Name,Effect,Weight,done\nSpade,Digs deep.,4,done\n"
    )
    spade = {"title": "Spade", "body": "Digs deep.", "stats": "Weight 4"}
    cards = faces(write("a.csv", content))
    assert (len(cards), {key: cards[-1][key] for key in spade}) == (3, spade)
