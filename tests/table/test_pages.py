"""What the pages and their forms do, and every card's record."""

import io
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from pnp.base.errors import PnpError
from pnp.deck.codes import SPACE_CODES, card_code
from pnp.records.store import Records
from pnp.scan.codes import read_codes
from tests.records.tables import code, write_deck
from tests.table.phones import form_on, words

MAN, IMPRESSION = card_code("faces", "male-01"), card_code("faces", "impression-001")
PICKS = {"pick-1": 1, "pick-2": 1, "pick-3": 2}


def status(pnp, command="score"):
    return pnp(command, "status", "--json").json


def photo_of(table, deck, *ids):
    """The cards as printed, side by side."""
    cloth = Image.new("RGB", (700 * len(ids), 800), "tan")
    for index, card in enumerate(ids):
        picture = table.phone().get(f"/C/{card_code(deck, card)}.png").content
        cloth.paste(Image.open(io.BytesIO(picture)), (700 * index + 20, 20))
    file = io.BytesIO()
    cloth.save(file, "JPEG", quality=90)
    return {"photo": ("photo.jpg", file.getvalue())}


@pytest.fixture
def faces(table):
    table.host.send("start", "/new", name=["Ada", "Bo", "Cy", ""], first="ada", track=25)
    return table


def test_the_host_can_do_all_that_the_terminal_can(faces, pnp):
    host = faces.host
    host.send("join", name="Di", after="Ada")
    host.send("move", name="Di", space=7)
    host.send("colour", name="Di", colour=8)
    host.send("leave", name="Cy")
    host.send("undo")
    assert "Cy" in status(pnp)["positions"]
    host.send("redo")
    assert (status(pnp)["positions"], status(pnp)["colours"]["Di"]) == (
        {"Ada": 0, "Di": 7, "Bo": 0},
        8,
    )
    host.send("move", name="Di", space=24)
    host.send("move", name="Ada", space=24)
    host.send("score", **PICKS)
    assert "The win is shared by: Ada, Di." in words(host.send("share"))
    assert "app.bgstatsapp.com" in host.get("/games/1").text
    assert host.get("/games/1.json").json()["winners"] == ["Ada", "Di"]
    assert "Ada judged" in host.get("/games/1.csv").text
    assert "Wins" in words(host.get("/games"))


def test_a_bad_start_says_why_and_a_repeated_one_is_one_game(table):
    page = table.host.send("start", "/new", name=["Ada", "ada", "Bo"], track=25, status=400)
    assert "Two players cannot both be ada" in words(page)
    fields = form_on(page, "start", "textarea") | {"names": "Ann\r\n\r\nBen", "private": "on"}
    for _ in range(2):
        assert "It is Ann's turn" in words(table.host.post(fields, "/new"))
    assert len(Records().games()) == 1


def test_seats_carry_over_and_an_earlier_game_can_be_resumed(faces, pnp):
    bo, old_form = faces.seat("Bo"), form_on(faces.host.get(), "score") | PICKS
    pnp("case", "new", "Ada", "Bo")
    assert "Register your suspect" in words(bo.get())
    assert faces.host.post(old_form).status_code == 409
    faces.host.send("resume", "/games", resume=1)
    assert "Pick in secret" in words(bo.get())


def test_a_repeat_counts_once_and_a_stale_or_unguarded_entry_not_at_all(faces, pnp):
    first, second = (form_on(faces.host.get(), "score") | PICKS for _ in range(2))
    assert faces.host.post(first | {"request": ""}).status_code == 400
    faces.host.post(first)
    assert "Already recorded" in words(faces.host.post(first))
    assert faces.host.post(second).status_code == 409
    assert status(pnp)["turn"] == 1


def test_a_reply_to_a_card_that_was_taken_back_does_not_answer_the_next(table, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy")
    ben = table.seat("Ben")
    table.host.send("play", card="ask", target="Ben", evidence="hat")
    late = form_on(ben.get(), "react") | {"reply": "yes"}
    table.host.send("undo")
    table.host.send("play", card="ask", target="Ben", evidence="key")
    assert ben.post(late).status_code == 409


def test_several_phones_reply_to_one_card_and_the_host_settles_the_rest(table, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy", "Di")
    ben, cy = table.seat("Ben"), table.seat("Cy")
    table.host.send("play", card="cooperate")
    replies = [form_on(phone.get(), "react") for phone in (ben, cy)]
    ben.post(replies[0] | {"reply": "allow", "saw": ["ada", "zuri"]})
    cy.post(replies[1] | {"reply": "block"})
    told = words(table.host.send("settle", card="cooperate"))
    assert "Cy plays Block" in told and "Seen in Ben's hand: Ada, Zuri." in told


def test_a_detectives_phone_speaks_to_them(table, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy", "Di", "--private")
    ben, cy = table.seat("Ben"), table.seat("Cy")
    card = f"/C/{card_code('face-crime', 'zuri')}"
    assert "Your suspect is registered." in words(ben.send("register", card, suspect="zuri"))
    table.host.send("play", card="ask", target="Ben", evidence="hat")
    assert "Waiting for Ben." in words(cy.get())
    asked = words(ben.get())
    assert "Over to you." in asked and "Ann has no phone" in asked and "Waiting" not in asked
    assert "It is your turn." in words(ben.send("react", reply="allow"))
    ben.send("play", card="cooperate")
    assert "Replies to come: 4" in words(cy.get("/board"))


def test_a_photo_fills_the_form_asks_about_doubts_and_scores_nothing(faces, pnp):
    cards = photo_of(faces, "faces", "choice-1-4", "choice-2-3", "choice-2-5", "impression-001")
    page = faces.host.send("photo", files=cards)
    assert re.findall(r'name="(pick-\d)" value="(\d)" required checked', page.text) == [
        ("pick-1", "4")
    ]
    assert "No card was seen for: Cy." in words(page) and "for Bo: 3, 5." in words(page)
    assert f'value="{IMPRESSION}" checked' in page.text
    assert faces.host.post(form_on(page, "score") | {"pick-1": 4}).status_code == 400
    assert status(pnp)["turn"] == 0
    faces.host.send("photo", files={"photo": ("notes.jpg", b"not a photo")}, status=400)


def test_a_suspect_is_registered_by_scanning_it_alone(table, pnp):
    pnp("case", "new", "Ann", "Ben")
    ann = table.seat("Ann")
    ann.send("register", files=photo_of(table, "face-crime", "ada", "omar"), status=400)
    page = ann.send("register", files=photo_of(table, "face-crime", "omar", "hat"))
    assert "You are protecting Omar" in words(page)


@pytest.mark.parametrize(
    "path", [f"/C/{MAN}", f"/c/{MAN.lower()}", "/C/fpyq-nidn8/", "/C?code=fpyq+n1dn8"]
)
def test_a_code_opens_its_card_however_it_is_written(table, path):
    page = table.phone().get(path)
    assert (page.status_code, "Men · 1" in words(page)) == (200, True)


@pytest.mark.parametrize(
    ("path", "help"),
    [
        ("/C/FPYQN1DN9", "is mistyped"),
        ("/C/<b>/x", "is not a card code"),
        ("/C/", "is not a card code"),
        ("/C/%00%ff", "is not a card code"),
        (f"/C/{card_code('no', 'such')}", "No deck on this computer"),
        ("/games/99", "no such page"),
        ("/static/icons/..%2Fface.svg", "no such page"),
    ],
)
def test_what_leads_nowhere_is_a_helpful_404(table, path, help):
    page = table.phone().get(path)
    assert page.status_code == 404 and help in words(page) and 'name="code"' in page.text


def test_a_mark_of_the_line_up_board_explains_itself(table):
    assert "on the line-up board" in words(table.phone().get(f"/C/{next(iter(SPACE_CODES))}"))


def test_only_the_host_puts_a_card_in_play_and_then_it_has_a_history(faces):
    before = Records().pulse()
    assert "Put in play" not in words(faces.seat("Bo").get(f"/C/{MAN}"))
    assert "Put in play" in words(faces.host.get(f"/C/{MAN}?do=lay&space=1"))
    assert Records().pulse() == before + 1
    faces.host.send("lay", f"/C/{MAN}", space=1)
    faces.host.send("lay", f"/C/{IMPRESSION}")
    assert "rehearses phone calls" in words(faces.phone().get("/board"))
    faces.host.send("score", **PICKS)
    assert "Times the judge chose it: 1 1 × The one who rehearses" in words(
        faces.host.get(f"/C/{MAN}")
    )


def test_scanned_choice_cards_stand_as_picks(faces, pnp):
    for card in ("choice-1-5", "choice-2-5", "choice-3-1"):
        scanned = card_code("faces", card)
        assert "is in." in words(faces.host.send("pick", f"/C/{scanned}", card=scanned))
    assert "Picks: Ada 5, Bo 5, Cy 1." in words(faces.host.send("score"))


def test_a_scanned_evidence_card_asks_its_question(table, pnp):
    pnp("case", "new", "Ann", "Ben")
    page = table.host.send("play", f"/C/{card_code('face-crime', 'hat')}", target="Ben")
    assert 'Ann asks Ben: "Is your suspect wearing a hat?"' in words(page)


def test_the_picture_is_the_printed_card_or_else_a_stand_in(table, monkeypatch):
    (sighting,) = read_codes(table.phone().get(f"/C/{MAN}.png").content)
    assert sighting.text.endswith(MAN)

    def no_fonts(*_):
        raise PnpError("no font", kind="missing-glyph")

    monkeypatch.setattr("pnp.table.routes.card_png", no_fonts)
    assert table.phone().get(f"/C/{MAN}.png").headers["content-type"].startswith("image/svg")


def test_a_deck_is_found_once_used_and_remembered_when_it_is_gone(table, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy", "--deck", write_deck())
    assert "Snores at the opera" in words(table.phone().get(f"/C/{code('snores')}"))
    shutil.rmtree("party")
    table.companion.shelf.refresh("another card")
    assert "as your games remember it" in words(table.phone().get(f"/C/{code('snores')}"))
    assert "Ada" in words(table.host.get())


def test_damaged_records_are_explained(faces, home):
    (home / "records.sqlite").write_bytes(b"rubbish" * 1000)
    page = faces.phone().get()
    assert page.status_code == 503 and "damaged" in page.text


def test_the_manual_lists_every_route(table):
    manual = (Path(__file__).parents[2] / "docs" / "table.md").read_text("utf-8")
    for route in table.app.routes:
        start = re.sub(r"(?<=/static).*|\{.*", "", route.path)
        assert f"`{start}" in manual, route.path
