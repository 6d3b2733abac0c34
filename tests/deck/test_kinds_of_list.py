"""What comes out on the card, for the shapes in which people and programs keep their lists."""

import json

import pytest

from pnp.deck.load import load_deck
from tests.deck.making import faces, notes, picture, refusal, warnings, write, xlsx

NAMES = ["Mole", "Wren", "Hare", "Toad", "Newt"]
MOLE = {"title": "Mole", "stats": "Cost 1 · Speed 2"}


def rows(header, row):
    return "\n".join([header, *(row.format(name, at) for at, name in enumerate(NAMES, 1))])


def tree(content):
    return write("a.json", json.dumps(content))


@pytest.mark.parametrize(
    "content",
    [
        rows("Name#Cost#Speed", "{}#{}#2"),
        rows("Name Cost Speed", "{} {} 2"),
        rows('"Name,Cost,Speed"', '"{},{},2"'),
        rows(",Cost,Speed", "{},{},2"),
        rows("Name*Cost*Speed", "{}*{}*2"),
        rows("Name,Cost,Speed", "{}|{}|2"),
        rows("#Name,Cost,Speed\n#Owl,9,9", "{},{},2"),
        rows("Name,Cost,Speed", "{},{},2") + "\n# to do: an owl, a fox, a bat",
        rows("Name,Image,Cost,Speed,Image", "{},,{},2,"),
        rows("# Name,Cost,Speed,Cost_raw,Active", "{0},{1},2,{1}.0,TRUE"),
    ],
)
def test_an_odd_table_gives_the_same_cards(content):
    assert faces(write("a.csv", content))[0] == MOLE
    assert len(faces("a.csv")) == len(NAMES)


def test_tabs_in_every_row_win_over_commas():
    content = rows("Deed\tWants\tGives", "{}\tW: 3, A: {}, L: 1\tA calm, quiet hour by the fire")
    assert faces(write("a.tsv", content))[0]["title"] == "Mole"


def test_a_second_header_is_no_card_and_is_named():
    content = rows("Deck,Beast's name,Cost,Haunt", "Farm,{},{},hedge")
    name = write("a.csv", f"{content}\nDeck,Tool's name,cost,Use\nShed,Spade,9,digging\n")
    assert [each["title"] for each in faces(name)] == [*NAMES, "Spade"]
    assert "row 7" in warnings(name)[0]


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("taupe\tmogura\tもぐら\nchat\tneko\tねこ\n", ("taupe", "mogura")),
        (
            "taupe,mole,NOTE,EXAMPLE\n" + "".join(f"le {n},{n},NOTE,EXAMPLE\n" for n in NAMES),
            ("taupe", "mole"),
        ),
        ("character,strokes,meanings\n土,3,soil\n山,3,hill\n", ("土", "soil")),
        (
            "The beast that digs under the lawn,Mole,Elk\nThe bird that sings in a bush,Wren,Owl\n",
            ("The beast that digs under the lawn", "Mole"),
        ),
    ],
)
def test_words_to_learn_need_no_headings(content, first):
    card = faces(write("a.csv", content))[0]
    assert (card["body"], card["answer"]) == first


def test_two_columns_are_no_flash_cards_if_the_first_is_a_type():
    name = write("a.csv", "".join(f"BEAST,{each}\n" for each in NAMES) + "TOOL,Spade\n")
    assert faces(name)[0] == {"title": "Mole", "subtitle": "BEAST"}


def test_a_picture_column_does_not_keep_flash_cards_blank():
    name = write("a.csv", "Front,Back,Image\nDigs?,Mole,\n")
    assert faces(name) == [{"body": "Digs?", "answer": "Mole"}]


def test_a_word_above_file_names_is_a_heading():
    picture("mole.png")
    (card,) = load_deck(write("a.csv", "bicho,arte\n,mole.png\n")).cards()
    assert card.shown("image") == "mole.png"


def test_a_playing_card_keeps_its_number():
    name = write("a.csv", "Number,Suit\n" + "".join(f"{n},{'SH'[n % 2]}\n" for n in range(1, 7)))
    assert faces(name)[0] == {"title": "H", "stats": "Number 1"}


def test_each_ability_stays_with_its_name():
    header = "Name,Skill 1 name,Effect 1,Skill 2 name,Effect 2"
    name = write(
        "a.csv", f"{header}\nMole,Dig,Swap two tiles that touch.,Nap,Miss a turn and heal one."
    )
    body = "<b>Dig:</b> Swap two tiles that touch.\n<b>Nap:</b> Miss a turn and heal one."
    assert faces(name) == [{"title": "Mole", "body": body}]


def test_two_texts_of_equal_weight_are_both_labelled():
    name = write(
        "a.csv",
        "Name,Upright,Reversed\nMole,Good news lies just below.,You dig in the wrong place.",
    )
    assert faces(name)[0]["body"].startswith(
        "<b>Upright:</b> Good news lies just below.\n<b>Reversed"
    )


def test_flags_are_named_where_they_hold():
    name = write("a.csv", "Name,Digs,Flies,Swims\nMole,TRUE,FALSE,TRUE\nWren,FALSE,TRUE,FALSE\n")
    assert [each["body"] for each in faces(name)] == ["<b>Digs · Swims</b>", "<b>Flies</b>"]


def test_a_card_with_many_stats_drops_the_zeros_that_most_cards_have():
    content = rows("Name,Cost,Ore,Oil,Gas,Tin,Wax,Ice", "{},0,0,{},0,0,0,0") + "\nAll,1,1,0,1,1,1,1"
    cards = faces(write("a.csv", content))
    assert cards[0]["stats"] == "Cost 0 · Oil 1"
    assert "Oil 0" in cards[-1]["stats"]


@pytest.mark.parametrize(
    "content",
    [
        [{"pk": 7, "fields": {"name": "Mole", "cost": 1, "speed": 2}}],
        [{"id": "Mole", "cost": 1, "speed": 2}],
    ],
)
def test_a_record_is_found_in_its_wrapping(content):
    card = faces(tree(content))[0]
    assert card["title"] == "Mole"
    assert card["stats"].startswith(MOLE["stats"])


def test_an_inner_object_keeps_its_ids_and_addresses_off_the_card():
    skill = {"id": "s1", "name": "Dig", "text": "Swap.", "text_html": "<p>", "cost": 2}
    name = tree([{"name": "Mole", "skills": [skill | {"more": "https://a.example"}]}])
    assert faces(name)[0]["body"] == "Dig: Swap. (cost 2)"


def test_the_lines_of_an_rpg_card_lose_their_keywords():
    contents = ["subtitle | Beast", "rule", "property | Speed | 5 ft", "fill | 2", "boxes | 2 | 1"]
    name = tree([{"title": "Mole", "title_size": 10, "contents": [*contents, "bullet | Digs."]}])
    assert faces(name) == [{"title": "Mole", "body": "Beast\nSpeed: 5 ft\n☐ ☐\n• Digs."}]


def test_a_crowdanki_deck_gives_its_notes():
    note = {"__type__": "Note", "guid": "x", "fields": ["#1 <b>digger</b>?", "Mole<br>Talpa"]}
    name = tree(
        {"__type__": "Deck", "name": "All", "children": [{"__type__": "Deck", "notes": [note]}]}
    )
    assert faces(name) == [{"body": "#1 digger?", "answer": "Mole\nTalpa"}]


@pytest.mark.parametrize(
    "content",
    [
        "Hops?\tHare\nDigs?\tA&nbsp;mole<div>Talpa</div>\n",
        "#html:true\n\tHops?\tHare\n\tDigs?\tA&nbsp;mole<br>Talpa",
    ],
)
def test_an_anki_export_without_settings_or_a_first_field(content):
    card = faces(write("a.txt", content))[1]
    assert (card["body"], card["answer"].strip()) == ("Digs?", "A\xa0mole\nTalpa")


def test_questions_and_answers_that_do_not_pair_off_are_two_piles():
    cards = faces(tree({"questions": ["Who ate my __?"], "answers": ["A mole.", "Gran."]}))
    assert [each["subtitle"] for each in cards] == ["questions", "answers", "answers"]


def test_a_group_goes_by_its_own_name():
    groups = {
        "1": {"category": "Beasts", "cards": ["Mole"]},
        "2": {"category": "Tools", "cards": ["Hoe"]},
    }
    assert faces(tree(groups))[1] == {"subtitle": "Tools", "body": "Hoe"}


def test_texts_by_rank_are_a_suit():
    suit = {rank: f"Dig {rank} holes." for rank in "23456K"}
    cards = faces(tree({"Spades": suit, "Hoes": suit}))
    assert (len(cards), cards[5]) == (
        12,
        {"subtitle": "Spades", "body": "Dig K holes.", "stats": "Rank K"},
    )


def test_rows_that_a_program_has_already_repeated_are_not_multiplied():
    name = tree([{"name": "Mole", "qty": 2}] * 2 + [{"name": "Wren", "qty": 1}])
    assert [card.count for card in load_deck(name).cards()] == [1, 1, 1]


def test_a_repeated_id_in_an_export_is_named_and_stops_nothing():
    name = tree([{"id": at or 1, "name": each} for at, each in enumerate(NAMES)])
    assert [each["title"] for each in faces(name)] == NAMES
    assert warnings(name)[0].startswith('a.json, row 2: the id "1" is a duplicate: a.json, row 1')


@pytest.mark.parametrize("text", ["Hit: twice", '"Dig!" - a mole', "Choose one:"])
def test_yaml_text_that_lacks_its_quotes_is_read_as_typed(text):
    name = write(
        "a.yaml", f"// by Jo\n- name: Mole\n  text: {text}\n- name: Wren\n  text: {text}\n"
    )
    assert [each["body"] for each in faces(name)] == [text, text]


def test_yaml_with_a_wrong_indent_is_still_refused():
    assert "line 3" in refusal(write("a.yaml", "- name: Mole\n  cost: 1\n    text: Digs\n"))


@pytest.mark.parametrize(
    "legend",
    ["string,int,int", "名称,费用,速度\nstring,int,int", "(keep it short),(0-5),(squares a turn)"],
)
def test_rows_that_explain_the_columns_are_no_cards(legend):
    name = write("a.csv", rows(f"Name,Cost,Speed\n{legend}", "{},{},2"))
    assert (faces(name)[0], len(faces(name))) == (MOLE, len(NAMES))
    assert "notes on the columns: row 2" in notes(name)[0]


def test_a_joker_in_the_first_row_is_a_card():
    name = write("a.csv", rows("Name,Cost,Speed\nJoker,any,fast", "{},{},2"))
    assert faces(name)[0]["title"] == "Joker"


def test_spare_numbered_rows_are_no_cards():
    name = write("a.csv", rows("#,Name,Cost,Print?", "{1},{0},{1},TRUE") + "\n6,,,FALSE\n7,,,FALSE")
    assert len(faces(name)) == len(NAMES)
    assert "2 of the rows" in notes(name)[0]


def test_a_back_without_a_front_is_warned_of():
    assert "no front in row 3" in warnings(write("a.csv", "Front,Back\nDigs?,Mole\n,Wren\n"))[0]


@pytest.mark.parametrize(
    ("encoding", "content"),
    [
        ("cp1251", "Название;Стоимость\nКрот;1\n"),
        ("gb18030", "名称,费用\n鼹鼠,1\n"),
        ("cp932", "名前,コスト\nもぐら,1\n"),
        ("cp949", "이름,비용\n두더지,1\n"),
    ],
)
def test_an_old_encoding_is_known_by_its_headings(encoding, content):
    name = write("a.csv", content, encoding)
    assert faces(name)[0]["title"] == content.split("\n")[1][:-2]
    assert f"read as {encoding}" in warnings(name)[0]


def test_a_summary_sheet_is_passed_over():
    name = xlsx(
        "a.xlsx", Sum=[["Type", "Total"], ["Beast", 1]], All=[["Nom", "Coût"], ["Taupe", 1]]
    )
    assert faces(name)[0]["title"] == "Taupe"


def test_a_word_for_order_may_head_names():
    name = write("a.csv", "Sort,Niveau\nLueur,0\nVeille,1\n")
    assert faces(name)[0] == {"title": "Lueur", "stats": "Niveau 0"}


def test_a_long_first_row_with_numbers_is_no_header():
    content = rows(
        "0,Glow,1 action,A stone that you touch shines until dawn.", "{1},{0},1 hour,Digs."
    )
    assert len(faces(write("a.csv", content))) == len(NAMES) + 1


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        ("Side 1,Side 2\ntopo,mole\n", "mole"),
        ("Q. Prompt,Q. Body,A. Body\n" + "Say,topo,mole\n" + "Say,a,b\nSay,c,d\n", "mole"),
        ("Question #,Question Text,Answer (only one)\n1,topo,mole\n", "mole"),
        ("Infinitive,Past,Translation\ntopo,topó,mole\n", "mole"),
        ("Statement,True/False\ntopo,TRUE\nerizo,TRUE\ntejón,TRUE\nliebre,FALSE\n", "TRUE"),
    ],
)
def test_the_answer_stays_off_the_front(content, answer):
    card = faces(write("a.csv", content))[0]
    assert (card["body"], card["answer"]) == ("topo", answer)


CARDS = [{"name": "Mole", "text": "Digs."}, {"name": "Wren", "text": "Sings."}]


@pytest.mark.parametrize(
    "content",
    [
        {"teams": [{"name": "Farm", "goal": "Last.", "roles": CARDS}]},
        [{"name": "Farm", "white": CARDS[:1], "black": CARDS[1:]}],
        {"_meta": {"sources": [{"name": "Home-made"}]}, "beast": CARDS},
        [{"id": "_meta", "name": "Home-made"}, *CARDS],
        {"beasts": {"a": CARDS[0], "b": CARDS[1]}, "setups": {"5": ["a", "a", "b"]}},
        {"columns": ["name", "text"], "rows": [["Mole", "Digs."], ["Wren", "Sings."]]},
        [
            {"translations": {"en": each, "de": {"name": "X", "text": "Y."}}} | {"id": at}
            for at, each in enumerate(CARDS)
        ],
    ],
)
def test_the_cards_are_found_wherever_they_lie(content):
    found = [(each["title"], each["body"]) for each in faces(tree(content))]
    assert found == [("Mole", "Digs."), ("Wren", "Sings.")]


def test_pairs_under_a_key_are_flash_cards():
    cards = faces(tree({"name": "Beasts", "cards": [["topo", "mole"], ["erizo", "hedgehog"]]}))
    assert cards[1] == {"body": "erizo", "answer": "hedgehog"}


def test_the_words_of_a_category_are_cards():
    name = tree({"categories": [{"name": "Beasts", "icon": "x", "words": NAMES}]})
    assert faces(name) == [{"subtitle": "Beasts", "body": each} for each in NAMES]


def test_groups_in_groups_are_both_named():
    name = tree({kind: {"mild": ["Hop."], "wild": ["Dig."]} for kind in ("truth", "dare")})
    assert faces(name)[-1] == {"subtitle": "dare · wild", "body": "Dig."}


def test_a_key_that_is_a_year_is_printed():
    name = tree({str(1800 + 7 * at): each for at, each in enumerate(NAMES)})
    assert faces(name)[0] == {"body": "Mole", "stats": "Year 1800"}


def test_a_key_that_only_numbers_the_cards_is_not_printed():
    assert faces(tree({str(2001 + at): each for at, each in enumerate(NAMES)}))[0] == {
        "body": "Mole"
    }


@pytest.mark.parametrize(
    "content",
    [
        {"topics": [{"name": each, "text": "Digs.", "tags": ["a", "b"]} for each in NAMES]},
        [{"name": each, "faq": [{"question": "Why?", "answer": "So."}]} for each in NAMES],
        {
            key: {"name": each}
            for key, each in zip(["a", "b", "c", "config", "meta"], NAMES, strict=True)
        },
    ],
)
def test_a_card_is_not_taken_for_what_holds_or_describes_cards(content):
    assert [each["title"] for each in faces(tree(content))] == NAMES


def test_a_row_that_adds_up_the_stats_is_no_card():
    content = rows("Name,Cost,Speed", "{},{},2")
    assert len(faces(write("a.csv", f"{content}\nTotal,15,10"))) == len(NAMES)
    assert "row 7: this row adds up" in warnings("a.csv")[0]
    assert faces(write("a.csv", f"{content}\nTotal,3,3"))[-1]["title"] == "Total"


def test_a_remark_may_follow_the_last_comma():
    assert faces(write("a.json", '[{"name": "Mole"}, // more to come\n]')) == [{"title": "Mole"}]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "cards = [\n  {'name': 'Mole', 'text': 'a: True', 'rare': False},\n]\n"),
        ("a.json", 'const cards = [{ name: "Mole", text: "a: True", rare: null, }];'),
    ],
)
def test_a_list_pasted_from_a_program_is_read(name, content):
    assert faces(write(name, content)) == [{"title": "Mole", "body": "a: True"}]


def test_a_script_to_read_out_is_printed_and_one_to_run_is_not():
    name = write(
        "a.csv", "Name,upScript,playScript\nMole,Dig deeper than you meant to.,draw_card(2)\n"
    )
    assert faces(name) == [{"title": "Mole", "body": "Dig deeper than you meant to."}]


def test_rules_for_a_program_stay_off_a_card_that_has_them_in_words():
    effect = {"type": "gain_gold", "from": "bank"}
    name = tree(
        [{"name": "Toll", "description": "Take two gold from the bank.", "effects": [effect]}]
    )
    assert faces(name) == [{"title": "Toll", "body": "Take two gold from the bank."}]


def test_a_word_and_its_translation_are_no_header():
    name = write("a.csv", "ability,способность\nable,способный\n")
    assert faces(name)[0] == {"body": "ability", "answer": "способность"}


def test_two_words_and_a_tag_are_a_flash_card():
    card = faces(write("a.csv", rows("topo,mole,m", "il {0},the {0},f")))[0]
    assert (card["body"], card["answer"]) == ("topo", "mole")


def test_a_row_of_numbers_under_a_short_legend_is_a_card():
    name = write("a.csv", rows("Size,Weight\nm,kg", "{1}A,{0},Eats worms,{1}.5,{1},3,false"))
    assert [each["title"] for each in faces(name)][-len(NAMES) :] == NAMES


def test_a_game_card_may_have_words_on_its_back():
    name = write("a.csv", "Name,Cost,Back Name,Back Effect\nEgg,1,Hen,Lays an egg.\n")
    assert faces(name) == [
        {"title": "Egg", "stats": "Cost 1", "answer": "Hen", "asides": "Lays an egg."}
    ]


def test_headings_of_sections_that_start_at_the_top_are_left_out_and_named():
    beasts = rows("Beasts,,", "{},{},2")
    name = write("a.csv", f"Name,Cost,Speed\n{beasts}\n{rows('Ghosts,,', 'Pale {},{},2')}")
    assert len(faces(name)) == 10
    assert 'row 2 ("Beasts"), row 8 ("Ghosts")' in notes(name)[0]
    assert len(faces(name, columns={"title": "Name"})) == 12


def test_cards_that_have_only_a_name_so_far_are_kept():
    done = rows("Owl,,", "Pale {},{},2")
    name = write("a.csv", f"{rows('Name,Cost,Speed', '{},{},2')}\n{done}\nFox,,\nElk,1,1")
    assert len(faces(name)) == 13


def test_a_header_may_lack_its_corner():
    content = rows(
        ",Otázka,Správná odpověď,Distraktor 1,Distraktor 2", "Les,Kdo je {1}?,{0},Sova {1},Los {1}"
    )
    assert [each["answer"] for each in faces(write("a.csv", content))] == NAMES


def test_a_stray_cell_in_a_guessed_table_is_named_and_stops_nothing():
    name = write("a.csv", rows("Name,Cost,Count", "{},{},2") + "\nOwl,1,2,late")
    assert len(faces(name)) == 6
    assert "row 7" in warnings(name)[0]


def test_a_header_that_fits_no_row_is_refused():
    assert "more cells" in refusal(write("a.csv", rows("Name,Count", "{},{},2,3")))


def test_one_heading_may_cover_several_wrong_answers():
    name = write("a.csv", rows("question,correct,incorrect", "Who is {1}?,{0},Owl,Elk"))
    assert faces(name)[0]["body"].endswith("<b>A:</b> Elk\n<b>B:</b> Mole\n<b>C:</b> Owl")
    assert warnings(name) == ()


def test_a_count_in_words_is_no_number_of_copies():
    name = write("a.csv", "Name,Count\nMole,Na\nWren,x 2\nHare,Na\nToad,many\n")
    assert [card.count for card in load_deck(name).cards()] == [1, 1, 1, 1]
    assert "printed once" in warnings(name)[0]
    assert "whole number" in refusal(write("a.csv", rows("Name,Count", "{},{}") + "\nOwl,tw0"))


@pytest.mark.parametrize(("heading", "copies"), [("Initial quantity", 15), ("Ammo count", 5)])
def test_a_word_may_stand_before_the_count(heading, copies):
    name = write("a.csv", rows(f"Name,{heading}", "{},{}"))
    assert sum(card.count for card in load_deck(name).cards()) == copies


def test_a_title_that_most_cards_lack_does_not_leave_them_blank():
    name = write("a.csv", "Title,Aim\nMole,1\n,2\n,3\n,4\n")
    assert faces(name)[1] == {"stats": "Aim 2"}


def test_a_card_with_no_rules_does_not_say_none():
    name = write("a.csv", "Name,Ability\nMole,None\nWren,Sings until the others wake.\n")
    assert faces(name)[0] == {"title": "Mole"}


def test_none_may_be_an_answer():
    name = write("a.csv", "Question,Answer\nHow many wings has a mole?,None\nAnd a wren?,Two\n")
    assert faces(name)[0]["answer"] == "None"


def test_a_sentence_alone_is_the_text_and_not_a_title():
    name = write("a.csv", rows("Black,Blanks", "The {} is never without ____,{}"))
    assert faces(name)[0] == {"body": "The Mole is never without ____", "stats": "Blanks 1"}


def test_texts_without_headings_keep_their_order():
    content = "\n".join(f"{n},luck for the {n},a long spell of rain for the {n}" for n in NAMES)
    assert faces(write("a.csv", content))[0]["body"].startswith("luck for the Mole")


@pytest.mark.parametrize("listed", ['"[""shy"", ""it\'s {1}""]"', "\"['shy', 'it\\'s {1}']\""])
def test_a_program_s_list_in_a_cell_loses_its_brackets(listed):
    name = write("a.csv", rows("Name,Effect,Habits", "{0},Digs {1} holes.," + listed))
    assert faces(name)[0]["body"].endswith("<b>Habits:</b> shy, it's 1")


def test_a_program_s_list_may_hold_the_choices():
    name = write("a.csv", rows("question,options,answer", 'Who is {1}?,"[""Owl"", ""{0}""]",B'))
    assert faces(name)[0]["answer"] == "B: Mole"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("flashcards.csv", rows("id,gegeben,abgefragt,gewusst", "{1},{0},le {0},{1}")),
        ("a.csv", "\n".join(f"{each},le {each},3.2" for each in NAMES)),
        (
            "a.csv",
            rows(
                "english,french,example,translation", "{0},le {0},A {0} runs,Un {0} court vite ici"
            ),
        ),
    ],
)
def test_two_sides_are_found_among_other_columns(name, content):
    card = faces(write(name, content))[0]
    assert (card["body"], card["answer"]) == ("Mole", "le Mole")


def test_a_name_and_its_rules_are_one_side():
    content = "\n".join(f"{each},The {each} takes another turn.,3" for each in NAMES)
    assert "answer" not in faces(write("a.csv", content))[0]


def test_a_hint_goes_on_the_front_and_a_reading_on_the_back():
    card = faces(write("a.csv", rows("Front,Back,Hint,Pinyin", "{0},le {0},{1} legs,ni{1}")))[0]
    assert (card["body"], card["asides"]) == ("Mole\n\n<b>Hint:</b> 1 legs", "ni1")


def test_a_riddle_keeps_its_explanation_on_the_back():
    story = "{0},The {0} left and came back wet.,It was raining on the {0}."
    assert faces(write("a.csv", rows("Name,Story,Explanation", story)))[0] == {
        "title": "Mole",
        "body": "The Mole left and came back wet.",
        "answer": "It was raining on the Mole.",
    }


def test_an_anki_export_is_known_by_a_later_note():
    name = write("a.txt", "# Beasts\nmole\ttaupe\nA {{c1::wren}} sings\t\n")
    assert [each["body"] for each in faces(name)] == ["mole", "A _____ sings"]


def test_a_colon_in_a_yaml_list_of_texts_makes_no_flash_card():
    name = write("a.yaml", "- Hop twice.\n- Choose: tea or coffee?\n- ''\n- Sing.\n- Swap.\n")
    assert [each["body"] for each in faces(name)][:3] == [
        "Hop twice.",
        "Choose: tea or coffee?",
        "Sing.",
    ]


def test_rows_by_number_are_cards():
    name = tree({str(at): [each, f"le {each}"] for at, each in enumerate(NAMES)})
    assert faces(name)[0] == {"body": "Mole", "answer": "le Mole"}


def test_categories_by_key_hold_their_words():
    piles = {"a": {"name": "Beasts", "prompts": NAMES}, "b": {"name": "Tools", "prompts": ["Axe"]}}
    assert faces(tree({"categories": piles}))[-1] == {"subtitle": "Tools", "body": "Axe"}


def test_a_key_that_is_a_file_name_is_the_picture():
    picture("mole.png")
    (card,) = load_deck(tree({"mole.png": {"name": "Mole", "meaning": "Patience"}})).cards()
    assert (card.shown("title"), card.shown("image")) == ("Mole", "mole.png")


def test_the_open_trivia_format_is_html():
    asked = {
        "question": "&quot;Mole&quot;?",
        "correct_answer": "C&ocirc;te",
        "incorrect_answers": ["A", "B"],
    }
    card = faces(tree({"results": [asked]}))[0]
    assert (card["body"].split("\n")[0], card["answer"]) == ('"Mole"?', "Côte")


def test_a_markdown_list_has_a_card_for_each_item():
    content = (
        "# Dares\nFor parties.\n## Easy\n1. Hop.\n2. Sing\n   loudly.\n3.\n## Hard\n- [ ] Swim.\n"
    )
    assert faces(write("a.md", content)) == [
        {"subtitle": "Easy", "body": "Hop."},
        {"subtitle": "Easy", "body": "Sing\nloudly."},
        {"subtitle": "Hard", "body": "Swim."},
    ]


def test_markdown_with_running_text_loses_no_line():
    assert len(faces(write("a.md", "- Hop.\n- Sing.\nWhistle.\n- Swim.\n"))) == 4
