"""Detectives who come, go, change phones and mistype."""

import io

import pytest

from tests.deck.making import deck, write
from tests.table.phones import Table, form_on, words


@pytest.fixture
def case(pnp):
    return lambda *lines: [pnp("case", *line.split()) for line in lines][-1]


def posted(phone, do, **fields):
    """A form as the seat's page would send it, whether or not the page offers it just now."""
    return phone.post(form_on(phone.get(), "stand") | {"do": do} | fields)


@pytest.mark.parametrize("way", ["stand", "free", "undo"])
def test_a_suspect_stands_once_a_question_has_been_answered(case, way):
    case("new Ann Ben Cy")
    table = Table()
    ben = table.seat("Ben")
    posted(ben, "register", suspect="zuri")
    case("ask Ben hat yes")
    if way == "stand":
        ben.send("stand")
        table.phone().send("sit", name="Ben", status=400)
        ben.send("sit", name="Ben")
    elif way == "free":
        table.host.send("free", name="Ben")
        ben = table.seat("Ben")
        assert "You are protecting" not in words(ben.get())
        assert "has taken the freed seat of Ben" in words(table.phone().get("/board"))
    else:
        case("undo", "discard")
    assert "cannot change" in words(posted(ben, "register", suspect="omar"))
    case("discard")
    posted(table.seat("Cy"), "play", card="accuse", target="Ben", suspect="zuri")
    assert "Right! Ben is out." in words(posted(ben, "react", reply="allow"))


def test_the_asker_notes_a_whispered_answer_for_themselves_alone(case):
    case("new Ann Ben Cy --private", "ask Ben hat", "discard")
    table = Table()
    ann, cy = table.seat("Ann"), table.seat("Cy")
    public = case("export").out
    assert posted(cy, "heard", asked=1, answer="no").status_code == 400
    assert "Ben says yes." in words(posted(ann, "heard", asked=1, answer="yes"))
    assert case("export").out == public
    for line, left in (("undo", 4), ("undo", 8), ("redo", 4)):
        assert len(case(line, "notebook --as Ann --json").json["candidates"]["Ben"]) == left


def test_your_own_suspect_cannot_be_seen_in_your_hand(case):
    case("new Ann Ben")
    table = Table()
    ann, ben = table.seat("Ann"), table.seat("Ben")
    posted(ben, "register", suspect="zuri")
    posted(ann, "play", card="interrogate", target="Ben")
    assert "set aside" in words(posted(ben, "react", reply="allow", saw="zuri"))


def test_a_late_page_is_not_told_a_turn_that_nobody_saw(case):
    case("new Ann Ben")
    ann = Table().seat("Ann")
    late = form_on(ann.get(), "stand") | {"do": "react", "reply": "yes"}
    case("discard")
    assert "The game has moved on" in words(ann.post(late))


def test_detectives_join_leave_and_come_back(case):
    case("new Ann,Ben,Cy", "ask Ben hat yes")
    now = case("join Di", "leave Ben --json").json
    assert (now["turn_of"], now["out"], now["hands"]["Di"]) == ("Cy", ["Ben"], 5)
    back = case("join ben --json").json
    assert (back["out"], len(back["candidates"]["Ben"])) == ([], 4)
    ended = case("leave Ann", "leave Cy", "leave Di", "export").json
    assert [each["rank"] for each in ended["standings"]] == [4, 1, 3, 2]
    assert ended["winners"] == ["Ben"]


def test_a_hand_is_corrected_even_after_it_was_emptied(case):
    assert case("new Ann Ben Cy", "foul Ben blue 5", "hand Ben 2 --json").json["out"] == []
    assert case("hand Cy 0 --json").json["turn_of"] == "Ann"
    assert all("0 to 5" in case(f"hand Ann {count}").err for count in ("6", "-1", "few"))


def test_a_renamed_detective_keeps_their_seat_suspect_and_notes(case):
    case("new Ann Ben Cy --private")
    ann = Table().seat("Ann")
    posted(ann, "register", suspect="zuri")
    case("ask Ben hat yes", "cooperate --saw Ann=ada --blocked-by Ann", "rename Ann Anna")
    page = words(ann.get())
    assert all(text in page for text in ("protecting Zuri", "Anna asks Ben", "Ben says yes."))
    case("undo")
    assert "protecting Zuri" in words(ann.get())


def test_an_ended_game_has_no_winner(case):
    ended = case("new Ann Ben Cy", "accuse Ben ada right", "end", "export").json
    assert (ended["winners"], [each["rank"] for each in ended["standings"]]) == ([], [1, 3, 1])


def test_the_prompt_takes_a_red_herring_and_the_verbs_and_keeps_private_answers(case, monkeypatch):
    assert "refuses with Red Herring" in case("new Ann Ben Cy", "ask Ben hat red herring").out
    typed = "ben hat red herring\njoin Mary Ann\nhand mary ann 3\nend\nnew\n\n\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    result = case("play Ann Ben Cy --private")
    assert result.err == "" and "refuses with" in result.out and "from 5 to 3" in result.out
    assert case("status --json").json["private"]


def test_play_reads_a_sets_defaults_and_asks_between_twins(case):
    write("party/suspects.csv", "id,title,traits\na,Sam,\nb,Sam,cat\n")
    sets = '[[sets]]\nname = "suspects"\ncards = "suspects.csv"\ndefaults = { traits = "hat" }\n'
    case(f"""new Ann Ben --deck {deck(top='extends = "face-crime"', sets=sets)}""")
    assert case("ask Ben hat yes --json").json["candidates"]["Ben"] == ["a"]
    assert case("accuse Ann sam wrong").err.count("Sam (") == 2
