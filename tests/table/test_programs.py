"""Forms as a program sends them: with no more fields than the first release asked for."""

import pytest

from tests.table.phones import form_on, words


@pytest.fixture
def faces(table):
    table.host.send("start", "/new", name=["Ada", "Bo", "", "Cy"], first="Ada")
    return table


def test_colours_go_by_row_only_when_every_row_of_the_page_is_sent(faces, pnp):
    assert pnp("score", "status", "--json").json["colours"] == {"Ada": 1, "Bo": 2, "Cy": 3}


def test_a_scanned_choice_card_makes_an_undo_stale_and_a_score_not(faces):
    score = form_on(faces.host.get(), "score")
    for card in ("choice-1-5", "choice-2-5", "choice-3-1"):
        pick = {"do": "pick", "game": 1, "version": 0, "card": card}
        assert faces.host.post(pick).status_code == 200
    assert faces.host.post(score | {"do": "undo"}).status_code == 409
    assert faces.host.post(score | {"version": 9}).status_code == 409
    assert "Picks: Ada 5, Bo 5, Cy 1." in words(faces.host.post(score))


def test_a_vote_and_a_suspect_need_no_request_id(faces, pnp):
    bo = faces.seat("Bo")
    bo.post({"as": "player", "do": "vote", "game": 1, "version": 0, "pick": 2})
    assert pnp("score", "status", "--json").json["voted"] == ["Bo"]
    pnp("case", "new", "Ada", "Bo")
    page = bo.post({"as": "player", "do": "register", "game": 2, "suspect": "zuri"})
    assert "You are protecting Zuri" in words(page)
