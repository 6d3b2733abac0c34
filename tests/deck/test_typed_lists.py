"""Lists typed by hand or for another program: loose commas, colons, sections and bare quizzes."""

from pathlib import Path

import pypdfium2
import pytest

from pnp.base.errors import Problems
from pnp.deck.decoding import Reading
from pnp.deck.load import load_deck
from pnp.deck.table_edits import open_table
from tests.deck.making import refusal, warnings, write
from tests.deck.test_guessing import guess
from tests.deck.test_headers import notes, sides


def shown(content, role, name="a.csv"):
    return [card.shown(role) for card in load_deck(write(name, content)).cards()]


def test_colons_separate_a_table():
    assert guess("name:cost:effect\nMole:1:Dig twice\nWren:2:Fly away\n") == (
        "title=name,text=effect,stats=cost"
    )
    assert shown("Mole:1:Dig\nWren:2:Fly\nToad:3:Hop\n", "title") == ["Mole", "Wren", "Toad"]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    "content",
    [
        "Dare: hop\nTruth: who snores?\n",
        "Question: Answer\nQuestion: Why not?\n",
        "10:15:30\n11:45:00\n",
        "1:2\n3:4\n",
        "Hint: one: two\nHint: three: four\n",
    ],
)
def test_colons_in_a_list_are_only_colons(content, name):
    assert shown(content, "text", name) == content.splitlines()


def test_a_comma_with_a_space_belongs_to_the_sentence():
    table = 'Name,Cost,Effect\nMole,1,Dig, then rest, twice.\nOwl, the Wise,2,"Look, then fly."\n'
    assert shown(table, "text") == ["Dig, then rest, twice.", "Look, then fly."]
    assert shown(table, "title") == ["Mole", "Owl, the Wise"]
    assert sides("gehen,to go, to walk\nHund,dog\nrot,red\n")[0] == ("gehen", "to go, to walk")


def test_an_edit_replaces_the_whole_of_a_sentence_with_commas():
    name = write("a.csv", "title,text\nMole,Dig, then rest.\nWren,Fly, then sing.\n")
    table = open_table(Path(name), Reading(Problems()))
    table.put(2, {"text": "Nap."})
    table.put(3, {"title": "Lark"})
    assert shown(table.encoded(), "text") == ["Nap.", "Fly, then sing."]


def test_commas_that_could_be_either_are_not_guessed_at():
    assert "more cells" in refusal(write("a.csv", "title, text\nMole, Dig, then rest\n"))
    assert "more cells" in refusal(write("a.csv", "title, text\nMole, Dig,rest\nOwl, Fly\n"))


def test_cells_past_a_guessed_header_are_printed_with_a_warning():
    table = "Name;Effect\nMole;Dig under a wall.\nWren;Fly over a wall.;Twice a game\n"
    assert shown(table, "details") == ["", "Twice a game"]
    assert "in row 3" in " ".join(warnings(write("a.csv", table)))


SECTIONS = "Name,Cost,Effect\n{},,\nMole,1,Dig.\nWren,2,Fly.\n{},,\nFog,2,Hide.\n"


def test_a_marked_section_is_left_out_and_named():
    table = SECTIONS.format("--- Animals ---", "# Weather")
    assert shown(table, "title") == ["Mole", "Wren", "Fog"]
    assert 'row 2 ("--- Animals ---"), row 5 ("# Weather")' in notes(table)


@pytest.mark.parametrize("first", ["Name", "title"])
def test_a_likely_section_is_printed_and_named(first):
    table = SECTIONS.format("ANIMALS", "Weather").replace("Name", first)
    assert len(shown(table, "title")) == 5
    assert 'may be headings: row 2 ("ANIMALS"), row 5 ("Weather")' in notes(table)
    assert not warnings(write("a.csv", table))


def test_a_card_with_only_a_title_is_no_section():
    assert not notes("title,text\nPass,\nMole,Dig.\nWren,Fly.\n")


def test_records_pasted_from_a_program_are_read():
    pasted = """{'name': 'Mole', 'text': 'It\\'s "up"'},\n{'name': 'Wren', 'text': "It's"}]"""
    assert shown(pasted, "text") == ['It\'s "up"', "It's"]


def test_a_repeated_id_offers_a_way_to_print_the_list_as_it_is(pnp):
    name = write("a.csv", "ID,Name\n1,Mole\n2,Wren\n2,Toad\n3,Newt\n")
    assert "To print the list as it is, use --columns id=." in pnp("check", name).err
    assert len(pnp("cards", name, "--json", "--columns", "id=").json["cards"]) == 4


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("Who digs?,Mole,Wren,Toad,A\nWho flies?,Newt,Owl,Eel,B\n", "text=1,details=2+3+4,back=5"),
        ("Legs?;4;6;8;8\nWings?;0;2;4;2\nEyes?;12;2;8;12\n", "text=1,details=2+3+4,back=5"),
        (
            "It lives under a small hill;Mole;Wren;Mole\nIt sings high up at dawn;Lark;Lark;Eel\n",
            "text=1,details=3+4,back=2",
        ),
        (
            "Question,Answer A,Answer B,Correct\nWho digs?,Mole,Wren,\nWho flies?,Eel,Owl,Both\n",
            "text=Question,details=Answer A+Answer B,back=Correct",
        ),
    ],
)
def test_a_quiz_has_its_choices_on_the_front_and_its_answer_on_the_back(content, columns):
    assert guess(content) == columns


@pytest.mark.parametrize("header", ["", "Question,Reply_a,Reply_b,Reply_c,Answer\n"])
def test_choices_are_marked_as_the_answer_names_them(pnp, header):
    name = write("a.csv", header + "Who digs?,Wren,Toad,Mole,C\nWho flies?,Newt,Owl,Eel,B\n")
    assert pnp("build", name, "--out", "out").code == 0
    front = pypdfium2.PdfDocument(next(Path("out").rglob("*.pdf")))[0].get_textpage()
    assert "Toad C Mole" in " ".join(front.get_text_range().replace(":", "").split())


def test_a_name_is_known_by_its_own_text_however_many_copies_there_are():
    texts = {"Mole": "Dig under", "Wren": "Fly over", "Toad": "Hop along"}
    rows = [f"{n},{text} any one wall that stands next to you.,2\n" for n, text in texts.items()]
    assert guess("".join(rows * 4)) == "title=1,text=2,stats=3"


def test_a_column_of_nothing_but_zeros_stays_off_and_numbered_rows_of_figures_do_not():
    rows = "".join(f"{name},0,1,0,{len(name)}\n" for name in ("Mole", "Owl", "Toad", "Lark"))
    assert guess("Name,Spare,Row 1,Row 2,Row 3\n" + rows).startswith("title=Name,stats=Row 1+")


def test_commas_in_brackets_belong_to_the_text():
    assert shown("title,text\nMole,Dig (1,2,3).\n", "text") == ["Dig (1,2,3)."]


@pytest.mark.parametrize(
    "header",
    ["Part,English,ex_en,French", "Part,en,ex_en,fr", "Teil,Englisches,Satz,Französisches"],
)
def test_two_languages_are_the_two_sides_whatever_stands_beside_them(header):
    table = f"{header}\nA,mole,A mole digs.,taupe\nA,owl,An owl hoots.,hibou\n"
    front, back = sides(table)[0]
    assert (front, back.splitlines()[0]) == ("mole", "taupe")
