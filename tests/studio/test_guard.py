"""Who may ask the studio for what, and where it may write."""

import io
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from PIL import Image

from pnp.studio import guard
from pnp.studio.uploads import plain_name


def picture():
    Image.new("RGB", (9, 9)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.fixture
def deck(studio):
    Path("deck").mkdir()
    Path("deck/cards.csv").write_text("title,text\nOne,First\n")
    return studio.open("deck/cards.csv")


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_the_command_prints_an_address_on_loopback_that_needs_its_secret():
    command = [sys.executable, "-m", "pnp", "studio", "faces", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            printed = "".join(process.stdout.readline() for _ in range(5))
            address = re.search(r"(http://127\.0\.0\.1:\d+)/[\w-]{24}/\S*", printed)
            assert "Make the PDFs" in httpx.get(address[0], trust_env=False, timeout=60).text
            assert httpx.get(address[1], trust_env=False).status_code == 403
        finally:
            process.send_signal(signal.SIGTERM)
    assert not files()


def test_requests_without_the_secret_from_other_sites_or_for_other_names_change_nothing(
    studio, deck
):
    before, url, body = files(), f"{deck.url}/do/add_row", {"set": "cards", "text": "Two"}
    refused = [
        (url.replace(studio.studio.secret, "guess"), {}, 403),
        (url.replace(f"/{studio.studio.secret}", ""), {}, 403),
        (url, {"Host": "elsewhere.example"}, 400),
        (url, {"Origin": "http://elsewhere.example"}, 403),
        (url, {"Origin": "http://127.0.0.1:1"}, 403),
        (url, {"Origin": "null"}, 403),
        (url, {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
    ]
    for address, headers, status in refused:
        assert studio.client.post(address, json=body, headers=headers).status_code == status
    assert studio.client.get(url, params=body).status_code == 405
    assert files() == before
    assert studio.client.post(url, json=body, headers={"Origin": studio.origin}).status_code == 200


def test_what_no_page_would_send_is_refused_plainly(studio, deck):
    for verb, values in [("nothing", {}), ("add_row", {"set": 1}), ("add_photo", {"set": "cards"})]:
        assert deck.attempt(verb, **values).status_code == 400
    assert deck.attempt("build", options={"out": "elsewhere"}).status_code == 400
    assert studio.client.post(f"{deck.url}/do/pulse", content=b"[").status_code == 400
    assert studio.client.get(f"{deck.url}/output/cards.csv").status_code == 400
    assert studio.client.get(f"{studio.url}/deck/unknown/cards").status_code == 404
    assert studio.client.get(f"{studio.url}/static/..%2Fguard.py").status_code == 404


def test_uploads_stay_in_the_deck_replace_nothing_and_have_a_limit(deck, monkeypatch):
    for name in ("../../up.png", "..\\up.png", "cards.csv", "CON.png"):
        assert deck.upload("add_picture", name, picture() + name.encode(), set="cards").is_success
    stored = sorted(path.as_posix() for path in files() if path.suffix == ".png")
    assert stored == [f"deck/pictures/{n}.png" for n in ("_CON", "cards", "up (2)", "up")]
    refusal = deck.upload("add_photo", "notes.png", b"<script>", set="cards")
    assert "notes.png: this is not a picture" in refusal.json()["lines"][0]
    monkeypatch.setattr(guard, "UPLOAD_BYTES", 50)
    assert deck.upload("add_photo", "large.png", picture(), set="cards").status_code == 413


@pytest.mark.parametrize("name", ["..", "/", " . ", "a\0b/c", "x" * 999])
def test_any_name_gives_one_visible_file(name):
    assert re.fullmatch(r"\w[\w ]{0,59}", plain_name(name, "deck"))


def test_a_table_outside_the_folder_is_followed_and_a_link_leads_no_write_out(studio):
    Path("deck").mkdir()
    Path("away").mkdir()
    Path("away/list.csv").write_text("text\nOne\n")
    Path("deck/deck.toml").write_text('[[sets]]\nname = "cards"\ncards = "../away/list.csv"\n')
    Path("deck/locales").symlink_to(Path("away").absolute())
    before, deck = files(), studio.open("deck")
    assert deck.edit(deck.rows()[0], "text", "Two").status_code == 422
    answer = deck.attempt("translate", language="es", id="title", text="Uno", was="")
    assert "outside the deck's folder" in answer.text
    assert files() == before


def test_a_bundled_game_is_never_changed_but_can_be_translated(studio, home, pnp):
    deck = studio.open("faces")
    row = deck.rows("impressions")[0]
    assert "make your own edition" in deck.edit(row, "text", "Mine", "impressions").text
    deck.do("translate", language="sw", id=f"{row['id']}.text", text="Habari", was="")
    assert (home / "locales/faces/sw.csv").exists()
    assert "Habari" in pnp("cards", "faces", "--lang", "sw", "--json").out


def test_nothing_listens_for_phones_until_play_is_pressed(studio, deck, monkeypatch):
    started = []

    @contextmanager
    def serving(games, host, port, mdns, warn):
        started.append((host, mdns))
        yield SimpleNamespace(host_link="http://table/host", players_link="http://table/")

    monkeypatch.setattr("pnp.table.server.serving", serving)
    studio.studio.table_host = "0.0.0.0"
    assert deck.do("table")["on_network"] and not started
    assert deck.do("start_table")["table"]["players_link"] == "http://table/"
    assert started == [("0.0.0.0", True)]


def test_a_decks_title_stays_text_in_the_page(studio):
    Path("deck.toml").write_text('title = "\\"><script>"\nextends = "faces"\n')
    page = studio.client.get(f"{studio.open('.').url}/cards")
    assert '"><script>' not in page.text and "&lt;script&gt;" in page.text
    assert "default-src 'self'" in page.headers["content-security-policy"]
