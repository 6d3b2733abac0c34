"""Lists of lines that hold more than one text for each card."""

from pathlib import Path

import pytest

from pnp.deck.cards import content_id
from pnp.deck.load import load_deck
from tests.deck.making import deck, faces, notes, write

WORDS = [("topo", "mole"), ("erizo", "hedgehog"), ("tejón", "badger"), ("liebre", "hare")]
SIDES = [{"body": front, "answer": back} for front, back in WORDS]


def lines(separator):
    return write("a.txt", "".join(f"{front}{separator}{back}\n" for front, back in WORDS))


@pytest.mark.parametrize(
    "separator", [";", " | ", "---", "/////", " - ", " = ", "=", ",", " → ", "  ", " \xa0 \xa0"]
)
def test_a_line_with_two_parts_has_two_sides_and_keeps_its_code(separator):
    assert faces(lines(separator)) == SIDES
    for card, (front, back) in zip(load_deck("a.txt").cards(), WORDS, strict=True):
        assert card.fields == {"text": f"{front}{separator}{back}"}
        assert card.id == content_id(card.fields)


@pytest.mark.parametrize(
    "content",
    [
        "Hop, then sit\nSing, loudly\nNap, if you can\nSpin, twice\n",
        "Dare 1 - hop\nDare 2 - sing\nDare 3 - nap\nDare 4 - spin\n",
        "Hop; sit\nSing\nNap\nSpin; stop\n",
        "a;b\nc;d\n",
        "Hop.  Then sit.\nSing!  Loudly.\nNap.  Or try.\nSpin.  Twice.\n",
        "Mister Mole\nMiss Wren\nOld Badger\nYoung Hare\n",
        "El 1º topo\nLa 2ª liebre\nEl 3º sapo\nLa 4ª rana\n",
        "猫が 寝る\n犬と ダンス\n鳥の うた\n魚を さがす\n",
        "Mole - it digs\nWren - it sings\nHare - it hops\n",
        "".join(f"See https://a.example/{each}\n" for each in "abcd"),
        "".join(f"{each} ate my ____ again.\n" for each in "ABCD"),
        "A well-fed mole\nA long-eared hare\nA half-awake badger\nA red-tailed fox\n",
    ],
)
def test_sentences_stay_whole_and_nothing_is_said(content):
    assert faces(write("a.txt", content)) == [{"body": line} for line in content.splitlines()]
    assert notes("a.txt") == []


def test_a_title_above_the_lines_does_not_keep_them_whole():
    name = write("a.txt", "Unit 3\n" + Path(lines(" - ")).read_text("utf-8") + "sapo - toad\n")
    assert faces(name)[1:-1] == SIDES


def test_a_tab_parts_the_lines_that_have_one():
    name = write("a.txt", "Who hums?\nWho swims?\nWho naps?\nWho digs?\tMole\nWho hops?\tHare\n")
    assert faces(name)[2:4] == [{"body": "Who naps?"}, {"body": "Who digs?", "answer": "Mole"}]


def test_quotes_round_a_part_are_dropped():
    assert faces(write("a.txt", "".join('"{}";"{}"\n'.format(*each) for each in WORDS))) == SIDES


def test_a_colon_is_cut_only_when_asked():
    assert faces(lines(": "))[0] == {"body": "topo: mole"}
    assert "--columns text=1,back=2" in notes("a.txt")[0]
    assert faces("a.txt", columns={"text": "1", "back": "2"}) == SIDES


@pytest.mark.parametrize(
    "pairs",
    [
        [("крот", "mole"), ("ёж", "a hedgehog"), ("серый заяц", "grey hare")],
        [("猫 ねこ", "cat"), ("犬 いぬ", "dog"), ("鳥 とり", "bird")],
        [("moth /mɒθ/", "n.蛾"), ("mole", "鼹鼠"), ("dig up", "挖出 (v)")],
    ],
)
def test_a_change_of_script_is_noticed_and_cut_when_asked(pairs):
    name = write("a.txt", "".join(f"{front} {back}\n" for front, back in pairs))
    assert faces(name) == [{"body": f"{front} {back}"} for front, back in pairs]
    assert "a change of script" in notes(name)[0]
    assert "--columns text=1,back=2" in notes(name)[0]
    cut = faces(name, columns={"text": "1", "back": "2"})
    assert cut == [{"body": front, "answer": back} for front, back in pairs]


def test_two_words_are_cut_when_asked():
    assert faces(lines(" "), columns={"text": "1", "back": "2"}) == SIDES


def test_the_note_names_the_option_that_keeps_the_lines_whole():
    assert notes(lines(";"))[0].endswith("--columns text=text.")
    assert faces("a.txt", columns={"text": "text"})[0] == {"body": "topo;mole"}


def test_another_template_gets_whole_lines():
    name = deck(sets='[[sets]]\nname = "cards"\ncards = "a.txt"\ntemplate = "party"\n')
    Path(lines(";")).rename("party/a.txt")
    assert faces(name)[0] == {"body": "topo;mole"}
    assert faces("party/a.txt", template="flash") == SIDES


def test_a_separator_too_many_stays_in_the_longest_part():
    rows = [f"{name}|Digs under {name}'s hedge.|{cost}" for cost, name in enumerate("ABCDEFG")]
    name = write("a.txt", "\n".join([*rows, "Mole|Dig | nap, as you like.|9"]))
    assert faces(name)[-1] == {"title": "Mole", "body": "Dig | nap, as you like.", "stats": "9"}


def test_a_blank_cell_is_no_separator():
    name = write("a.txt", "".join(f"Mole {each}|{at}||2\n" for at, each in enumerate("ABCD", 5)))
    assert "|" not in str(faces(name))


def test_a_translated_line_is_cut_too():
    first = next(load_deck(lines(";")).cards())
    write("fr.csv", f"id,source,translation\n{first.id}.text,topo;mole,topo;taupe\n")
    translated = faces("a.txt", language="fr", translations=Path("fr.csv"))
    assert translated[:2] == [{"body": "topo", "answer": "taupe"}, SIDES[1]]


def test_a_deck_made_from_the_list_has_the_same_cards_and_codes(pnp):
    before = [card.code for card in load_deck(lines(";")).cards()]
    assert pnp("new", "made", "--from", "a.txt").code == 0
    assert faces("made") == SIDES
    assert [card.code for card in load_deck("made").cards()] == before


@pytest.mark.parametrize(
    ("content", "last"),
    [
        ("Who digs?\nMole\nWho hops?\nHare\nWho rolls up?\nHedgehog\n", "Hedgehog"),
        ("Q: Digs\nA: Mole\nQ: Hops\nA: Hare\nQ: Rolls up\nA: Hedgehog\nIn winter\n", "In winter"),
        ("Q: Роет\nA: Крот\nQ: Скачет\nA: Заяц\nQ: Колется\nA: Ёж\n", "Ёж"),
        ("Digs\nMole\n\nHops\nHare\n\nRolls up\nHedgehog\n", "Hedgehog"),
        ("Digs\nMole\n###\nHops\nHare\n###\nRolls up\nHedgehog\n###\n", "Hedgehog"),
    ],
)
def test_lines_that_come_in_groups_are_noticed_and_joined_when_asked(content, last):
    assert len(faces(write("a.txt", content))) == len(content.split("\n")) - 1 - content.count(
        "\n\n"
    )
    assert "3 groups" in notes("a.txt")[0]
    joined = faces("a.txt", columns={"text": "1", "back": "2"})
    assert len(joined) == 3
    assert joined[2]["answer"].endswith(last)


def test_a_single_question_and_its_answer_are_noticed():
    assert "--columns text=1,back=2" in notes(write("a.txt", "Q: Who digs\nA: Mole\n"))[0]


def test_remarks_are_named_and_do_not_hide_the_parts():
    name = write("a.txt", "# Animals\n# One on each line\n" + Path(lines(" = ")).read_text("utf-8"))
    assert faces(name)[2:] == SIDES
    assert "may be remarks: row 1, 2." in notes(name)[0]


def test_two_scripts_by_turns_are_noticed_and_joined_when_asked():
    name = write("a.txt", "крот\nmole\nёж\nhedgehog\nбарсук\nbadger\nзаяц\nhare\n")
    assert "4 groups" in notes(name)[0]
    joined = faces(name, columns={"text": "1", "back": "2"})
    assert joined[-1] == {"body": "заяц", "answer": "hare"}


def test_an_answer_after_its_question_is_noticed_and_cut_off_when_asked():
    name = write("a.txt", "Who digs? Mole\nWho hops? Far? Hare\nWho sings? Wren\n")
    assert faces(name)[0] == {"body": "Who digs? Mole"}
    assert "--columns text=1,back=2" in notes(name)[0]
    cut = faces(name, columns={"text": "1", "back": "2"})
    assert cut[1] == {"body": "Who hops? Far?", "answer": "Hare"}
