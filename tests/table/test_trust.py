"""Who may do what, and who may see what."""

import asyncio
import re
import time
from pathlib import Path

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.base.limits import MB, UPLOAD_BYTES
from pnp.deck.codes import card_code
from pnp.deck.load import load_deck
from pnp.deck.shelf import remember
from pnp.records.seats import Seats
from pnp.records.store import Records
from tests.table.phones import HERE, Table, form_on, words

PICKS = {"pick-1": 1, "pick-2": 1, "pick-3": 2}
TUNNEL = "https://games.example.org"


@pytest.fixture
def faces(table, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy", "--first", "Ada")
    return table


def turn(pnp):
    return pnp("score", "status", "--json").json["turn"]


def test_the_hosts_link_leaves_the_address_bar_and_is_on_no_page(faces):
    phone = faces.phone()
    page = phone.get(f"/host/{faces.secret}")
    assert (page.status_code, page.url.path) == (200, "/host")
    assert "HttpOnly" in page.history[0].headers["set-cookie"]
    assert page.headers["referrer-policy"] == "same-origin"
    for path in ("/", "/host", "/board", "/new", "/games", "/games/1", "/C/FPYQN1DN8"):
        assert faces.secret not in phone.get(path).text


def test_a_wrong_or_renewed_link_is_no_host(faces):
    assert faces.phone().get("/host/guéss").status_code == 403
    assert faces.phone().get("/new").status_code == 403
    Seats(Records()).host_secret(renew=True)
    assert "scan the HOST code" in words(faces.host.get())


def test_only_the_host_is_sent_to_pair_again_and_only_to_our_own_addresses(faces):
    def sent_to(phone, at):
        return phone.get("/pair", params={"at": at}, follow_redirects=False).headers["location"]

    by_name = "http://pnp.local:8642"
    assert sent_to(faces.host, by_name) == f"{by_name}/host/{faces.secret}"
    assert sent_to(faces.host, "http://elsewhere.example") == "/host"
    assert sent_to(faces.seat("Bo"), by_name) == "/host"


@pytest.mark.parametrize("role", ["host", "player"])
@pytest.mark.parametrize("do", ["score", "undo", "move", "free", "share", "start", "resume"])
def test_a_player_cannot_send_the_hosts_forms(faces, pnp, do, role):
    player = faces.seat("Bo")
    fields = form_on(faces.host.get(), "score") | PICKS | {"do": do, "as": role, "name": "Bo"}
    before = Records().pulse()
    assert player.post(fields | {"space": 9, "resume": 1}, "/host").status_code == 403
    assert Records().pulse() == before


def test_a_phone_votes_only_for_its_own_seat(faces, pnp):
    bo = faces.seat("Bo")
    bo.send("vote", pick=4, name="Cy", by="Cy")
    assert pnp("score", "status", "--json").json["voted"] == ["Bo"]
    stranger = faces.phone()
    assert "is taken" in words(stranger.send("sit", name="Bo", status=400))
    assert stranger.post(form_on(bo.get(), "vote") | {"pick": 1}).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Origin": "http://[broken"},
        {"Referer": "http://elsewhere.example/page"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_post_from_another_site_is_refused(faces, pnp, headers):
    fields = form_on(faces.host.get(), "score") | PICKS
    assert faces.host.post(fields, headers=headers).status_code == 403
    assert turn(pnp) == 0
    assert faces.host.post(fields, headers={"Origin": HERE}).status_code == 200


def test_only_our_own_names_are_answered(table):
    def status(host):
        return table.phone().get(headers={"Host": host}).status_code

    ours = ["PNP.LOCAL:8642", "pnp.local.", "localhost:8642", "[::1]:8642"]
    theirs = [
        "elsewhere.example",
        "pnp.local.elsewhere.example",
        "x@pnp.local",
        "",
        "[",
        "192.0.2.1",
    ]
    assert [status(host) for host in ours + theirs] == [200] * len(ours) + [400] * len(theirs)


def test_behind_a_tunnel_the_checks_still_hold(pnp):
    table = Table(TUNNEL)
    pnp("score", "new", "Ada", "Bo", "Cy")
    host = table.phone("/host", at=TUNNEL, Origin=TUNNEL)
    assert "Secure" in host.get(f"/host/{table.secret}").history[0].headers["set-cookie"]
    host.send("score", **PICKS)
    fields = form_on(table.host.get(), "score") | PICKS
    assert table.host.post(fields, headers={"Origin": "https://example.org"}).status_code == 403
    # Some tunnels put our own address in the Host header.
    assert table.host.post(fields, headers={"Origin": TUNNEL}).status_code == 200
    assert turn(pnp) == 2
    assert TUNNEL in words(table.phone().get("/board"))


def test_names_stay_text(table, pnp):
    names = ["<script>alert(1)</script>", '"><img src=x>', "{name} {{7*7}} a=3"]
    pnp("score", "new", *names, "--first", names[0])
    player = table.seat(names[2])
    table.host.send("score", **PICKS)
    for page in (player.get(), *map(table.host.get, ("/host", "/board", "/new", "/games/1"))):
        assert "<script>alert" not in page.text and "<img src=x" not in page.text
    assert all(name in words(table.host.get("/board")) for name in names)


def test_a_cards_words_stay_text(table, pnp):
    Path("jokes.csv").write_text("id,text\none,</title><img src=x> & co\n", "utf-8")
    remember(load_deck("jokes.csv"))
    page = table.phone().get(f"/C/{card_code('jokes', 'one')}")
    assert "<title>&lt;/title&gt;&lt;img src=x&gt; &amp; co · pnp</title>" in page.text
    assert "<img src=x" not in page.text


def test_an_oversized_upload_is_cut_off_while_it_streams(faces):
    sent = 0

    async def endless():
        nonlocal sent
        yield b'--b\r\nContent-Disposition: form-data; name="photo"; filename="a"\r\n\r\n'
        while True:
            sent += MB
            yield bytes(MB)

    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    page = faces.host.request("POST", "/host", content=endless(), headers=headers)
    assert (page.status_code, sent) == (413, UPLOAD_BYTES + MB)
    assert "The limit is 50 MB" in words(page)
    page = faces.phone().request("POST", "/host", content=endless(), headers=headers)
    assert (page.status_code, sent) == (403, UPLOAD_BYTES + MB)


def test_photos_are_read_one_at_a_time(faces, monkeypatch):
    reading, most = [], []

    def read_codes(photo):
        reading.append(photo)
        time.sleep(0.02)
        most.append(len(reading))
        reading.pop()
        return []

    monkeypatch.setattr("pnp.table.routes.read_codes", read_codes)
    form = {"data": form_on(faces.host.get(), "photo"), "files": {"photo": ("a.jpg", b"a")}}

    async def send_three():
        link = {"base_url": HERE, "cookies": faces.host.cookies}
        async with httpx.AsyncClient(transport=httpx.ASGITransport(faces.app), **link) as client:
            return await asyncio.gather(*(client.post("/host", **form) for _ in range(3)))

    assert [answer.status_code for answer in asyncio.run(send_three())] == [200] * 3
    assert most == [1] * 3


def everything_shown_to(phone, *codes):
    paths = ["/", "/board", "/host", "/games", "/games/1", "/games/1.json", "/games/1.csv"]
    pages = "".join(phone.get(path).text for path in [*paths, *(f"/C/{code}" for code in codes)])
    return re.sub(
        r'name="request" value="\w+"|data-pulse="\d+"|[\d-]{10}T?|\d\d:\d\d(:\d\d)?', "", pages
    )


def test_nobody_elses_pages_depend_on_a_secret_vote(faces):
    bo, others = faces.seat("Bo"), [faces.seat("Cy"), faces.host, faces.phone()]
    shown = []
    for pick in ("2", "5", "-"):
        bo.send("vote", pick=pick)
        shown.append([everything_shown_to(phone) for phone in [bo, *others]])
    assert shown[0][0] != shown[1][0]
    assert shown[0][1:] == shown[1][1:] == shown[2][1:]


def test_nobody_elses_pages_depend_on_a_suspect_or_a_private_answer(pnp, monkeypatch, tmp_path):
    codes = [card_code("face-crime", card) for card in ("ada", "bruno", "hat")]
    shown = []
    for suspect in ("ada", "bruno"):
        monkeypatch.setenv("PNP_HOME", str(tmp_path / suspect))
        table = Table()
        pnp("case", "new", "Ann", "Ben", "Cy", "--private")
        ann, ben, cy = map(table.seat, ("Ann", "Ben", "Cy"))
        ben.send("register", suspect=suspect)
        ann.send("play", card="ask", target="Ben", evidence="hat")
        ben.send("react", reply="allow")
        assert f"Ben says {'yes' if suspect == 'bruno' else 'no'}." in words(ann.get())
        seen = [everything_shown_to(phone, *codes) for phone in (cy, table.host, table.phone())]
        for do in ("undo", "redo"):
            seen += [words(table.host.send(do)), everything_shown_to(cy, *codes)]
        shown.append(seen)
    assert shown[0] == shown[1]


def test_a_seat_changes_hands_without_its_secrets(table, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy", "--private")
    ben = table.seat("Ben")
    assert "You are protecting Zuri" in words(ben.send("register", suspect="zuri"))
    table.host.send("free", name="Ben")
    assert "Who are you?" in words(ben.get())
    assert "You are protecting" not in words(table.seat("Ben").get())


def test_a_notebook_with_private_answers_opens_only_when_the_host_says(table, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy", "--private")
    pnp("case", "ask", "Ben", "hat", "yes")
    guest = table.phone()
    assert "Ask the host" in words(guest.send("sit", name="Ann", status=400))
    guest.send("sit", name="an", status=409)
    table.host.send("free", name="Ann")
    assert "Ben says yes." in words(guest.send("sit", name="Ann"))
    guest.send("stand")
    table.phone().send("sit", name="Ann", status=400)


def test_the_whole_table_is_told_when_the_host_frees_a_notebook(table, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy", "--private")
    ann, cy = table.seat("Ann"), table.seat("Cy")
    assert "Ann By phone" in words(cy.get("/board"))
    pnp("case", "ask", "Ben", "hat", "yes")
    for _ in range(2):
        table.host.send("free", name="Ann")
    assert "Ben says yes." in words(table.host.send("sit", "/", name="Ann"))
    told = "The host freed the seat of Ann."
    assert all(told in words(page) for page in (ann.get(), cy.get(), cy.get("/board")))

    table.host.send("undo")
    for _ in range(4):
        pnp("case", "discard")
    after_a_restart = Table().phone()
    board = words(after_a_restart.get("/board"))
    assert "Ann Seat freed" in board and told not in board
    assert words(after_a_restart.get("/games/1")).count(told) == 1


def test_an_answer_that_was_heard_and_undone_does_not_pass_unseen(table, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy", "--private")
    ben = table.seat("Ben")
    ben.send("register", suspect="zuri")
    table.host.send("play", card="ask", target="Ben", evidence="hat")
    table.host.send("react", reply="allow")
    table.host.send("undo")
    assert "Undone: Ben answers in private." in words(ben.get("/board"))
    table.host.send("undo")
    assert "Undone: Ann asks Ben" in words(ben.get())


def test_a_detective_plays_and_replies_only_for_themselves(table, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy")
    ann, ben, cy = map(table.seat, ("Ann", "Ben", "Cy"))
    assert "It is Ann's turn" in words(cy.post(form_on(ann.get(), "play") | {"card": "discard"}))
    ann.send("play", card="ask", target="Ben", evidence="hat")
    answer = cy.post(form_on(ben.get(), "react") | {"reply": "yes"})
    assert "No card is waiting for Cy" in words(answer)


@pytest.mark.parametrize("command", ["score", "case"])
def test_any_form_is_either_stored_or_refused_with_a_reason(table, pnp, command):
    pnp(command, "new", "Ada", "Bo", "Cy")
    table.host.send("sit", "/", name="Ada")
    verbs = table.companion.snapshot().play.game.verbs
    names = "name card space target evidence suspect reply count colour by pick pick-1 old new"
    likely = st.sampled_from(["Bo", "Ada", "ask", "foul", "hat", "1", "-", "²", "male-01", "allow"])
    statuses = set()

    @given(
        st.sampled_from(sorted(set(verbs) - {"end", "leave", "hand"})),
        st.sampled_from(["host", "player"]),
        st.dictionaries(st.sampled_from(names.split()), likely | st.text(max_size=5), min_size=6),
    )
    def check(do, role, fields):
        guards, before = form_on(table.host.get("/"), "stand"), Records().pulse()
        answer = table.host.post(guards | fields | {"do": do, "as": role})
        stored = Records().pulse() > before
        forbidden = role == "player" and role not in verbs[do].senders
        assert answer.status_code == (403 if forbidden else 200 if stored else 400)
        assert ("refused" in notice(answer)) != stored
        statuses.add(answer.status_code)

    check()
    assert statuses == {200, 400, 403}


def notice(page):
    return page.text.partition('id="notice"')[2].partition('id="offline"')[0]
