"""What the pages tell someone who has never played, and the slips that they forgive."""

import re
from pathlib import Path

import pytest

from pnp.deck.codes import card_code
from pnp.deck.load import load_deck
from pnp.deck.shelf import remember
from tests.records.tables import write_deck
from tests.table.phones import form_on, words
from tests.table.thumbs import status


def prompt(page):
    line = re.search(r'id="prompt".*?<summary>(.*?)</summary>', page.text, re.DOTALL)[1]
    return " ".join(re.sub("<.*?>", "", line).split())


def ticked(page):
    return dict(re.findall(r'name="([\w-]+)" value="([^"]*)"[^>]* checked', page.text))


def card(card_id, deck="faces"):
    return f"/C/{card_code(deck, card_id)}"


@pytest.fixture
def faces(table, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy", "--first", "Ada")
    return table


def to_cards_in_hand(table):
    for _ in range(12):
        table.host.send("score", pick_1=1, pick_2=2, pick_3=3)


def test_each_player_of_faces_is_told_their_own_part_in_every_kind_of_turn(faces, pnp):
    ada, bo = faces.seat("Ada"), faces.seat("Bo")
    assert prompt(ada.get()).startswith("You judge. Read an impression aloud, then pick")
    assert "Pick the face that you think Ada will pick." in prompt(bo.get())
    for page in (bo.get(), faces.host.get(), bo.get("/board")):
        assert "Lay six faces" in words(page) and "the judge's last" in words(page)
        assert "Match the judge to move 1." in words(page)
    assert "Waiting for Ada." in words(bo.send("vote", pick=1))
    to_cards_in_hand(faces)
    assert "look away" in prompt(ada.get()) and "from your hand" in prompt(bo.get())
    pnp("score", "new", "Ada", "Bo", "Cy", "--first", "Cy", "--track", 1)
    pnp("score", "lineup", 2, 1, 1)
    assert "most players will pick" in prompt(bo.get()) and "fits" in prompt(ada.get())
    assert "Everyone votes, and nobody judges." in words(bo.get())


def test_detectives_are_told_what_a_card_does_what_to_hold_and_when_to_draw(table, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy")
    ann, ben = table.seat("Ann"), table.seat("Ben")
    assert prompt(ann.get()).startswith("Set one suspect aside in secret")
    mine = ann.send("register", suspect="ada")
    assert prompt(mine).startswith("Play or discard one card")
    assert "Accuse With: Crime Scene" in words(mine) and "red-backed cards" in words(mine)
    assert "No suspect registered yet: Ben, Cy" in words(table.phone().get("/board"))
    ann.send("play", card="ask", target="Ben", evidence="hat")
    asked = ben.get()
    assert prompt(asked) == "Ben must answer truthfully, or play Red Herring."
    assert "yes for these suspects: Bruno Felix Omar Zuri" in words(asked)
    assert "Ben To reply" in words(ann.get("/board"))
    assert "that you played, and draw one" in words(ben.send("react", reply="herring"))
    assert "draw one: Ann, Ben" in words(ann.get("/board"))
    pnp("case", "replenish")
    assert "and draw one:" not in words(ann.get("/board"))


def test_the_lobby_shows_the_aim_and_every_page_leads_to_the_rules_and_the_deck(table, pnp):
    phone = table.phone()
    assert [phone.get(path).text.count('class="scene"') for path in ("/", "/board")] == [6, 6]
    pnp("score", "new", "Ada", "Bo", "Cy", "--track", 12)
    assert [phone.get(path).text.count('class="scene"') for path in ("/", "/board")] == [3, 3]
    for path in ("/", "/board", "/host", "/new", "/games", "/games/1", "/no", card("male-01")):
        assert all(f'href="{to}"' in table.host.get(path).text for to in ("/rules", "/cards"))
    rules = words(phone.get("/rules"))
    assert "Finish is space 12" in rules and not re.search(r"\*\*|\[icon|\{|# ", rules)
    deck = phone.get("/cards")
    assert "Animals · 64" in words(deck) and 'name="code"' in deck.text
    pnp("case", "new", "Ann", "Ben")
    assert "Bruno Hat Scarf" in words(phone.get("/cards"))
    spanish = load_deck("face-crime", language="es").texts["rules.setup"]
    assert spanish.text.splitlines()[0].strip("# ") in words(phone.get("/rules?lang=es"))


def test_an_edition_goes_by_its_own_title_sets_and_names(table, pnp):
    folder = write_deck()
    manifest = (folder / "deck.toml").read_text("utf-8")
    manifest = manifest.replace("[[sets]]", 'face_sets = ["animal"]\n[[sets]]', 1)
    (folder / "deck.toml").write_text(manifest, "utf-8")
    pnp("score", "new", "Ada", "Bo", "Cy", "--deck", folder)
    pnp("score", "lineup", 1, 1, 1, "--faces", "1=animal-4")
    for path in ("/board", "/host", "/cards", "/rules", "/games", "/games/1"):
        assert not re.search("Faces|Men", words(table.host.get(path))), path
    assert "Chosen face: Beast 4" in words(table.host.get("/board"))
    assert "Beast 9" in (deck := words(table.host.get("/cards"))) and "Woman" not in deck


def test_a_row_left_blank_moves_nobodys_colour_and_a_game_in_progress_is_mentioned(table, pnp):
    assert "in progress" not in words(table.host.get("/new"))
    table.host.send("start", "/new", name=["Ada", "", "Bo", "", "", "Cy", "", ""])
    assert status(pnp)["colours"] == {"Ada": 1, "Bo": 3, "Cy": 6}
    again = table.host.get("/new")
    assert "A game is in progress." in words(again)
    rows = re.findall(r'<input name="name"[^>]* value="(.*?)"', again.text)
    assert rows == ["Ada", "", "Bo", "", "", "Cy", "", ""]


def test_an_undone_turn_comes_back_filled_in_unless_a_phone_corrects_itself(faces, pnp):
    bo = faces.seat("Bo")
    bo.send("vote", pick=2)
    pnp("score", "lineup", 1, 4, "-", "--impression", "impression-001", "--faces", "1=male-01")
    assert "the host entered 4 for you" in words(bo.get())
    assert "host entered" not in words(faces.seat("Cy").get())
    assert ticked(faces.host.send("undo")) == {
        "impression": card_code("faces", "impression-001"),
        "face": f"1={card_code('faces', 'male-01')}",
        "pick-1": "1",
        "pick-2": "4",
        "pick-3": "-",
    }
    bo.send("vote", pick=1)
    assert "Picks: Ada 1, Bo 1, Cy -." in words(
        faces.host.send("score", **ticked(faces.host.get()))
    )
    assert "host entered" not in words(bo.get())


def test_faces_played_from_the_hand_are_shown_and_only_one_is_chosen(faces):
    to_cards_in_hand(faces)
    codes = [card_code("faces", face) for face in ("male-01", "animal-02")]
    for code in codes:
        faces.host.send("lay", f"/C/{code}")
    assert all(f"{code}.png" in faces.host.get("/board").text for code in codes)
    choice = re.search(f'name="faces" value="({codes[1]}.*?)"', faces.host.get().text)[1]
    assert "Chosen face: Animals · 2" in words(faces.host.send("hand", name="Bo", faces=choice))
    chosen = ["judge chose it: 1" in words(faces.host.get(f"/C/{code}")) for code in codes]
    assert chosen == [False, True]
    assert ticked(faces.host.send("undo")) == {"name": "Bo", "faces": choice}


def test_the_host_has_a_form_for_each_correction_and_is_told_what_it_did(faces, pnp):
    def notice(do, **fields):
        page = faces.host.send(do, **fields)
        return re.sub("<.*?>", "", re.search('class="toast">(.*?)<button', page.text, re.DOTALL)[1])

    assert "Bo is now called Bob." in notice("rename", old="Bo", new="Bob")
    assert "Cy judges this turn." in notice("judge", name="Cy")
    assert "The host ends the game." in notice("end")
    pnp("case", "new", "Ann", "Ben")
    assert "Cy joins" in notice("join", name="Cy")
    assert "from 5 to 3" in notice("hand", name="Cy", count=3)
    assert "Ben leaves" in notice("leave", name="Ben")


def test_ones_own_suspect_is_not_offered_as_seen_and_a_rematch_stays_private(table, pnp):
    pnp("case", "new", "Ann", "Ben", "--private")
    ben = table.seat("Ben")
    ben.send("register", suspect="zuri")
    table.host.send("play", card="interrogate", target="Ben")
    seen = [re.findall(r'name="saw" value="(\w+)"', each.get().text) for each in (ben, table.host)]
    assert set(seen[1]) - set(seen[0]) == {"zuri"}
    assert 'name="private" checked' in table.host.get("/new").text


def test_a_phone_that_forgot_its_seat_gets_it_back_only_when_the_host_says(table, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy", "--private")
    old, new, stranger = table.seat("Ben"), table.phone(), table.phone()
    pnp("case", "ask", "Ben", "hat", "yes")
    asked = words(new.send("claim", name="Ben"))
    assert "The host has been asked about: Ben" in asked and "says yes" not in asked
    seen = form_on(table.host.get(), "admit") | {"answer": "yes"}
    stranger.send("claim", name="Ben")
    assert stranger.post(form_on(table.host.get(), "admit") | {"answer": "yes"}).status_code == 403
    assert table.host.post(seen).status_code == 409
    assert "asks for the seat" not in words(table.host.send("admit", answer="no"))
    assert ["says yes" in words(each.get()) for each in (old, new, stranger)] == [1, 0, 0]
    new.send("claim", name="Ben")
    assert "taken the freed seat of Ben" in words(table.host.send("admit", answer="yes"))
    assert ["says yes" in words(each.get()) for each in (old, new, stranger)] == [0, 1, 0]


@pytest.mark.parametrize(
    ("markup", "shown"), [("true", "Deal <strong>3</strong>"), ("false", "Deal **3**")]
)
def test_a_cards_page_reads_marks_only_where_the_card_does(table, markup, shown):
    Path("spells.csv").write_text("id,title,text\nbolt-1,Bolt,Deal **3**\n", "utf-8")
    Path("plain.toml").write_text(
        f'[[layers]]\ntype = "text"\ntext = "{{text}}"\nmarkup = {markup}\n', "utf-8"
    )
    Path("deck.toml").write_text(
        'format = 1\nid = "spells"\ntitle = "Spells"\n[[sets]]\nname = "set_a"\n'
        'cards = "spells.csv"\ntemplate = "plain.toml"\n',
        "utf-8",
    )
    remember(load_deck("deck.toml"))
    page = table.phone().get(card("bolt-1", "spells"))
    assert shown in page.text and not re.search("bolt-1|set_a", words(page))


@pytest.mark.parametrize(
    ("of_set", "of_layer", "shown"),
    [
        ("true", "false", "Snores loudly"),
        ("false", "true", "Snores loudly"),
        ("false", "false", "Snores **loudly**"),
    ],
)
def test_news_and_the_log_show_no_mark_that_the_card_hides(table, pnp, of_set, of_layer, shown):
    folder = write_deck()
    (folder / "impressions.csv").write_text("id,text\nsnores,Snores **loudly**\n", "utf-8")
    (folder / "plain.toml").write_text(
        f'[[layers]]\ntype = "text"\ntext = "{{text}}"\nmarkup = {of_layer}\n', "utf-8"
    )
    keys = f'"impressions.csv"\ntemplate = "plain.toml"\nmarkup = {of_set}'
    manifest = (folder / "deck.toml").read_text("utf-8").replace('"impressions.csv"', keys)
    (folder / "deck.toml").write_text(manifest, "utf-8")
    pnp("score", "new", "Ada", "Bo", "Cy", "--deck", folder)
    pnp("score", "lineup", 1, 1, 1, "--impression", "snores")
    for path in ("/board", "/games/1"):
        assert f"Impression: {shown}" in words(table.host.get(path)), path


def test_a_long_track_shows_the_stretch_that_the_pawns_are_on(table, pnp):
    def numbered():
        return [int(n) for n in re.findall(r">(\d+)</text>", table.host.get("/board").text)]

    pnp("score", "new", "Ada", "Bo", "Cy", "--track", 200)
    assert numbered() == [*range(1, 30), 200]
    for spaces, shown in [((104, 112, 136), [*range(100, 150), 200]), ((190, 199, 198), None)]:
        for name, space in zip(("Ada", "Bo", "Cy"), spaces, strict=True):
            pnp("score", "move", name, space)
        pnp("score", "lineup", 1, 2, 3)
        assert numbered() == (shown or [*range(170, 200)])


def test_a_choice_card_has_a_name_and_missing_fonts_are_explained(table, monkeypatch):
    page = table.phone().get(card("choice-2-3"))
    assert "Choice card 3: orange" in words(page) and 'name="code"' in page.text
    monkeypatch.setattr("pnp.table.lookups.cjk_installed", lambda: False)
    guest, host = (each.get(card("male-01") + "?lang=ja") for each in (table.phone(), table.host))
    assert 'id="fonts"' in guest.text and 'id="fonts"' not in page.text
    assert "justmytype" in host.text and "justmytype" not in guest.text


def test_the_track_starts_where_the_printed_one_does(faces):
    def first_steps(language):
        road = re.search('points="(.*?)"', faces.phone().get(f"/board?lang={language}").text)[1]
        return [int(point.partition(",")[0]) for point in road.split()[:3]]

    assert first_steps("en") == sorted(first_steps("en"))
    assert first_steps("ar") == sorted(first_steps("ar"), reverse=True)


def test_the_board_has_the_printed_art_in_each_players_colour(faces):
    drawings = set(re.findall('<image href="(.*?)"', faces.host.get("/board").text))
    answers = {path: faces.host.get(path) for path in drawings}
    assert {each.headers["content-type"] for each in answers.values()} == {"image/svg+xml"}
    assert 'fill="#0072b2"' in answers["/static/icons/pawn-circle.svg?colour=%230072b2"].text
    assert "currentColor" in faces.host.get('/static/icons/pawn-circle.svg?colour="><a').text
