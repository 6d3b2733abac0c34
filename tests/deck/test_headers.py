"""Whether a first row is a header or a card, and which columns must stay off the front."""

import pytest

from pnp.base.errors import Problems
from pnp.deck.load import load_deck
from tests.deck.making import write


def sides(content, name="a.csv"):
    cards = load_deck(write(name, content)).cards()
    return [(card.shown("text"), card.shown("back")) for card in cards]


def notes(content):
    problems = Problems()
    load_deck(write("a.csv", content), problems=problems)
    return " ".join(note.worded() for note in problems.notes)


@pytest.mark.parametrize(
    "content",
    [
        "Animal,Sound\nCow,Moo\nOwl,Hoot\n",
        "Element,Symbol\nTin,Sn\nLead,Pb\n",
        "Dansk,Tysk\nKat,Katze\nHest,Pferd\n",
        "Source,Target\nHaus,house\nBaum,tree\n",
        "Infinitive,Past\nsing,sang\nswim,swam\n",
        "Problem,Result\n2+2,4\n3+3,6\n",
        "Port,Callsign\nOslo,OSL\nBergen,BGO\nTromsø,TOS\n",
        "Mine,Hers\n犬,Dog\n猫,Cat\n鳥,Bird\n",
    ],
)
def test_an_unusual_header_over_two_sides_is_no_card(content):
    assert sides(content) == [tuple(line.split(",")) for line in content.splitlines()[1:]]


@pytest.mark.parametrize(
    "content",
    [
        "Hund,dog\nlaufen,to run\nschnell,fast\n",
        "Oslo,Norway\nLima,Peru\n",
        "perro,dog\ncolor,colour\ngato,cat\n",
        "dog,chien\nhouse,maison\npicture,image\n",
    ],
)
def test_no_pair_of_words_is_lost_as_a_header(content):
    assert sides(content) == [tuple(line.split(",")) for line in content.splitlines()]


def test_a_pair_that_reads_like_headings_does_not_displace_the_header():
    assert sides("Word,Translation\ndog,chien\npicture,image\n")[1] == ("picture", "image")


def test_a_doubtful_first_row_is_named_with_a_remedy_that_works(pnp):
    name = write("a.csv", "Ship,Captain\nGull,Mira\nTern,Odo\n")
    assert 'row 1, "Ship", is taken for a card' in (said := pnp("check", name, "--strict").out)
    assert "--columns text=Ship,back=Captain" in said
    cards = pnp("cards", name, "--json", "--columns", "text=Ship,back=Captain").json["cards"]
    assert [card["fields"]["ship"] for card in cards] == ["Gull", "Tern"]
    assert "taken for a card" not in notes("Who digs?,Mole\nWho sings?,Wren\n")


def test_full_rows_above_a_header_are_not_left_out_silently():
    assert "row 3 is the header" in notes("a,b\nc,d\ntitle,text\nMole,Digs.\n")
    assert not notes("My deck\ntitle,text\nMole,Digs.\n")


def test_a_kind_of_card_that_is_also_a_heading_makes_no_header():
    rows = "ACTION;1;5\nACTION;2;7\nACTION;3;5\nBONUS;4;2;9\n"
    assert len(list(load_deck(write("a.csv", rows)).cards())) == 4


@pytest.mark.parametrize(
    "content",
    [
        "question,options,correctOption\nWho digs?,Mole or wren,secret\n",
        "question,answer,options,correct option\nWho?,Mole,,\nWhy?,Fun,,\nHow?,,Up,secret\n",
        "Culprit,text\nsecret,Who had the key?\nsecretary,Who left?\n",
    ],
)
def test_an_answer_is_never_guessed_onto_the_front(content):
    for card in load_deck(write("a.csv", content)).cards():
        front = [card.shown(role) for role in ("title", "subtitle", "text", "details", "stats")]
        assert "secret" not in "".join(front)


def test_a_repeated_id_can_be_passed_over(pnp):
    name = write("a.csv", "ID,title\n1,Mole\n2,Wren\n2,Toad\n3,Newt\n")
    assert "--columns id=" in pnp("check", name).err
    assert len(pnp("cards", name, "--json", "--columns", "id=").json["cards"]) == 4


@pytest.mark.parametrize(
    "content",
    [
        "1|DIG|Go down|Swap two tiles that lie side by side.|3\n"
        "2|FLY|Go up|Look at the top tile of the pile.|1\n",
        "Name,StaminaCost,ATB\nMole,1,2\n",
    ],
)
def test_a_table_made_into_a_deck_prints_as_it_did(pnp, content):
    def printed(name):
        return [
            (
                card.code,
                card.shown("title"),
                card.shown("text"),
                card.shown("stats"),
                *map(card.roles.label, card.roles.of("stats")),
            )
            for card in load_deck(name).cards()
        ]

    assert pnp("new", "kept", "--from", write("a.csv", content)).code == 0
    assert printed("kept") == printed("a.csv")
    assert printed("kept")[0][1] in ("Go down", "Mole")
