"""Headings that say little or mislead, so that the cells or the other columns must tell."""

import json

import pytest

from pnp.deck.load import load_deck
from tests.deck.making import faces, picture, warnings, write

NAMES = ["Mole", "Wren", "Hare", "Toad", "Newt"]


def table(header, row):
    lines = (row.format(name, at) for at, name in enumerate(NAMES, 1))
    return write("a.csv", "\n".join([header, *lines]))


@pytest.mark.parametrize(
    "header", ["question,a,b,c,correct", "题干,选项A,选项B,选项C,答案", "Stem,A,B,C,Answer"]
)
def test_an_answer_that_is_a_letter_is_spelt_out(header):
    card = faces(table(header, "Who is {1},Owl {1},{0},Bat {1},B"))[0]
    assert card["answer"] == "B: Mole"
    assert "<b>C:</b> Bat 1" in card["body"]


@pytest.mark.parametrize("options", ["Option 2,Option 3", "Option 3,Option 2"])
def test_options_that_count_from_2_have_the_answer_among_them(options):
    card = faces(table(f"Question,{options},Answer", "Who is {1}?,Owl {1},Bat {1},{0}"))[0]
    assert card["body"].endswith("<b>A:</b> Bat 1\n<b>B:</b> Mole\n<b>C:</b> Owl 1")
    assert card["answer"] == "Mole"


def test_every_clue_to_an_answer_is_on_the_front():
    row = "{0},My first is in field {1},My last is in hedge {1}"
    assert faces(table("Answer,Opening,Closing", row))[0] == {
        "body": "My first is in field 1\nMy last is in hedge 1",
        "answer": "Mole",
    }


def test_a_reversed_meaning_is_no_back():
    card = faces(table("Name,Meaning,Reverse meaning", "{0},Rest for {1} days,Toil {1} days"))[0]
    assert "Toil 1 days" in card["body"]
    assert "answer" not in card


def test_art_is_german_for_a_kind_unless_it_names_pictures():
    name = table("Name,Art,Kosten", "{},Tier,{}")
    assert (faces(name)[0]["subtitle"], warnings(name)) == ("Tier", ())
    picture("tier.png")
    assert next(iter(load_deck(name).cards())).shown("image") == "Tier"
    assert "subtitle" not in faces(name)[0]


def test_words_print_where_few_of_them_have_a_picture():
    picture("mole.png")
    content = "spanish,meaning,image\ntopo,mole,mole.png\nerizo,hedgehog,\nliebre,hare,\n"
    assert faces(write("a.csv", content))[1] == {"body": "erizo", "answer": "hedgehog"}


def test_a_back_that_is_null_on_every_card_is_none():
    name = table("front_text,back_text,back_image", "Be a {}?,NULL,NULL")
    assert faces(name)[0] == {"body": "Be a Mole?"}
    assert next(iter(load_deck(name).cards())).shown("back_image") == ""


def test_a_path_may_start_at_the_top_of_a_site():
    picture("public/cards/mole.png")
    picture("public/icons/mole.png")
    (card,) = load_deck(write("a.csv", "Name,Png\nMole,/cards/mole.png\n")).cards()
    assert card.shown("image") == "public/cards/mole.png"


def test_a_deck_under_a_key_that_could_head_a_column_gives_its_cards():
    cards = [{"front": name, "back": name.lower()} for name in NAMES]
    content = {"decks": {"vocabulary": {"name": "Beasts", "cards": cards}}}
    assert [each["body"] for each in faces(write("a.json", json.dumps(content)))] == NAMES


def test_a_cell_with_a_quote_too_many_prints_as_typed():
    name = write("a.csv", 'title,text\nMole,"It said "Dig!"\nWren,"Sings" at 5."\n')
    assert [each["body"] for each in faces(name)] == ['"It said "Dig!"', '"Sings" at 5."']


def test_a_comma_in_square_brackets_is_part_of_its_cell():
    card = faces(table("Name,Haunts,Effect", "{},[hedge,field],Digs {} holes in the lawn."))[0]
    assert card["body"].startswith("Digs 1 holes in the lawn.")
    assert "[hedge,field]" in card["body"]


@pytest.mark.parametrize("header", ["# Pairs, one to a line\nspy_word,own_word", "END L,END R"])
def test_the_header_of_two_piles_of_words_is_no_card(header):
    assert len(faces(table(header, "{0},Big {0}"))) == len(NAMES)


def test_a_clue_has_its_word_on_the_back():
    assert faces(table("Word,Clue", "{},It has {} legs"))[0] == {
        "body": "It has 1 legs",
        "answer": "Mole",
    }


def test_a_word_with_its_gloss_and_an_example_has_two_sides():
    content = (
        "graben;dig;Wir graben hier\nder Igel;hedgehog;Ein Igel schläft\nEule;owl;Zwei Eulen\n"
    )
    assert faces(write("a.csv", content))[1] == {
        "body": "der Igel",
        "answer": "hedgehog",
        "asides": "Ein Igel schläft",
    }


def test_choices_that_are_numbers_go_from_small_to_large():
    card = faces(table("Question,Answer,Wrong 1,Wrong 2", "How old is {0}?,9,10{1},2{1}"))[0]
    assert card["body"].endswith("<b>A:</b> 9\n<b>B:</b> 21\n<b>C:</b> 101")
