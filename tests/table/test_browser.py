"""Whole evenings in a real browser, and the things that go wrong at a party."""

import re

from playwright.sync_api import expect

from pnp.deck.codes import card_code
from tests.scan.camera import flat_lay
from tests.table.serving import TV
from tests.table.thumbs import pick, play, shows, sit, status, tap
from tools.catalogs import pseudo_translation

LONG = "Maximiliana Featherstonehaugh-Smythe III"


def streams_of(page):
    """Collects all that the page's streams bring, from its next load on."""
    heard = []
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.on("Network.eventSourceMessageReceived", lambda event: heard.append(event["data"]))
    page.reload()
    return heard


def test_a_whole_game_of_faces_with_phones_cards_the_terminal_and_a_tiebreak(server, visit, pnp):
    host, board = visit(server.host_link), visit("/board", TV)
    assert host.url == f"{server.url}/host"
    host.get_by_role("link", name="New game").click()
    host.get_by_text("First impressions").click()
    for number, name in enumerate(["Ada", "Bo", "Cy", "Di"], 1):
        host.get_by_label(f"Player {number}").fill(name)
    host.get_by_text("Options").click()
    host.get_by_label("First judge").fill("Ada")
    host.get_by_label("Spaces to Finish").fill("5")
    host.get_by_role("button", name="Start the game").first.click()
    shows(board, "Ada judges")
    bo, cy = sit(visit, "Bo"), sit(visit, "Cy")

    tap(bo, "3")
    tap(cy, "5")
    expect(host.locator(".by-phone")).to_have_count(2)
    pick(host, Ada=3, Di=1)
    tap(host, "Score the turn")
    for page in (board, bo, cy):
        shows(page, "Move 1 for matching the judge: Bo.")
    for _ in range(11):
        pnp("score", "lineup", 1, 2, 3, 4)

    for judge, winner in (("Ada", "Bo"), ("Bo", "Ada"), ("Cy", "Di"), ("Di", "Cy")):
        shows(host, f"Whose face did {judge} choose?")
        host.get_by_role("radio", name=winner).check()
        tap(host, "Score the turn")
    pick(host, Ada=2, Bo=2, Cy=1, Di=6)
    tap(host, "Score the turn")
    shows(board, "Tiebreak 1: Ada, Bo")

    for number, picks in enumerate([{"Ada": 1, "Cy": 3, "Di": 3}, {"Ada": 1, "Cy": 2, "Di": 6}], 1):
        shows(bo, f"Tiebreak {number}")
        tap(bo, "2")
        expect(host.locator(".by-phone")).to_have_count(1)
        pick(host, **picks)
        tap(host, "Score the turn")
    for page in (board, host, bo, cy):
        expect(page.locator(".cheer")).to_have_text("Bo wins!")
    assert status(pnp)["positions"] == {"Ada": 5, "Bo": 5, "Cy": 3, "Di": 3}


def test_a_whole_private_game_of_face_crime_keeps_its_secrets(server, visit, pnp):
    host, board = visit(server.host_link), visit("/board", TV)
    host.get_by_role("link", name="New game").click()
    host.get_by_text("Deduction").click()
    host.locator("textarea").fill("Ann\nBen\nCy\nDi")
    host.get_by_label("Answers are for the asker alone").check()
    host.locator("form:has(textarea) button").click()
    shows(board, "It is Ann's turn.")
    ann, ben, cy = (sit(visit, name) for name in ("Ann", "Ben", "Cy"))
    streamed = [streams_of(page) for page in (board, host, cy, ann)]
    for page, suspect in ((ann, "Ada"), (ben, "Zuri")):
        page.locator("#register").get_by_role("radio", name=suspect).check()
        tap(page, "Protect this suspect")

    play(ann, "Ask a question", "Hat", "Ben")
    tap(ben, "Answer truthfully")
    shows(ann, "Ben says yes.")
    expect(ann.locator("#detective-2 .cleared")).to_have_count(4)
    for page in (board, host, cy):
        shows(page, "Ben answers in private.")
        expect(page.locator(".notebook .cleared")).to_have_count(0)
    tap(host, "Undo")
    tap(host, "Redo")

    play(ben, "Ask a question", "Cat", "Ann")
    tap(ann, "Red Herring")
    play(cy, "Foul Play", "blue", "Di")
    tap(host, "5")
    shows(board, "Di has no cards left and is out.")
    play(ann, "Accuse", "Zuri", "Ben")
    tap(ben, "Block")
    play(ben, "Accuse", "Omar", "Cy")
    tap(cy, "Right")
    play(ann, "Refill hand")
    tap(ben, "Allow it")
    play(ben, "Discard")
    play(ann, "Accuse", "Zuri", "Ben")
    tap(ben, "Answer truthfully")
    for page in (board, host, ann, ben, cy):
        shows(page, "Ann wins!")
    assert status(pnp, "case")["winners"] == ["Ann"]

    *others, askers = ("".join(heard) for heard in streamed)
    assert "says yes" in askers and "You are protecting" in askers
    for heard in others:
        assert "answers in private" in heard
        assert not [
            leak for leak in ("says yes", "You are protecting", server.secret) if leak in heard
        ]


def test_an_update_keeps_a_half_entered_form_and_its_focus(server, visit, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy", "--first", "Ada")
    host, bo = visit(server.host_link), sit(visit, "Bo")
    pick(host, Ada=4)
    host.get_by_text("Players and pawns").click()
    host.get_by_label("Sits after").select_option("Ada")
    host.get_by_label("Newcomer's name").press_sequentially("Dim")
    tap(bo, "4")
    pnp("score", "move", "Cy", 7)
    shows(host, "Cy is moved from 0 to 7")
    host.keyboard.type("itri")
    expect(host.get_by_label("Newcomer's name")).to_have_value("Dimitri")
    expect(host.get_by_label("Sits after")).to_have_value("Ada")

    host.locator("[name=pick-3]").first.focus()
    for key in ("ArrowRight", "Tab", "Enter"):
        host.keyboard.press(key)
    shows(host, "Picks: Ada 4, Bo 4, Cy 2.")
    expect(host.locator("main")).to_be_focused()
    expect(host.locator(".picks :checked")).to_have_count(0)


def test_one_photo_scores_the_turn_and_its_reading_outlasts_an_update(server, visit, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy", "--first", "Ada")
    host, cy = visit(server.host_link), sit(visit, "Cy")
    photo = flat_lay("choice-1-4", "choice-2-4", "impression-001")
    host.set_input_files(
        "[type=file]", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo}
    )
    shows(host, "No card was seen for: Cy.")
    expect(host.locator(".read")).to_be_focused()
    tap(cy, "1")
    expect(host.locator(".by-phone")).to_have_count(1)
    tap(host, "Score the turn")
    shows(cy, "Picks: Ada 4, Bo 4, Cy 1.")
    shows(cy, "rehearses phone calls")


def test_double_taps_and_two_hosts_score_nothing_twice(server, visit, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy", "--first", "Ada")
    one, other = visit(server.host_link), visit(server.host_link)
    held = []
    other.route(
        "**/host",
        lambda route: held.append(route) if route.request.post_data else route.continue_(),
    )
    for host in (other, one):
        pick(host, Ada=1, Bo=1, Cy=2)
        host.get_by_role("button", name="Score the turn").dblclick()
    shows(other, "Turn 1:")
    held[0].continue_()
    expect(other.get_by_role("alert")).to_contain_text(
        re.compile("not counted|Nothing was changed")
    )
    assert (status(pnp)["turn"], len(held)) == (1, 1)

    pnp("score", "lineup", 1, 1, 2)
    shows(one, "Turn 2:")
    one.get_by_role("button", name="Undo").dblclick()
    shows(other, "Undone: Turn 2")
    expect(one.locator("[aria-busy]")).to_have_count(0)
    assert status(pnp)["turn"] == 1


def test_a_killed_server_and_a_sleeping_phone_lose_nothing(server, visit, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy", "--first", "Ada")
    host, bo, cy = visit(server.host_link), sit(visit, "Bo"), sit(visit, "Cy")
    tap(bo, "4")
    expect(host.locator(".by-phone")).to_have_count(1)
    pick(host, Ada=4, Cy=1)
    cy.evaluate("""Object.defineProperty(document, "hidden", {value: true, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"))""")
    server.kill()
    host.get_by_role("button", name="Score the turn").click()
    expect(host.locator("#offline")).to_be_visible()
    server.start()
    for page in (host, bo):
        shows(page, "Picks: Ada 4, Bo 4, Cy 1.")
        expect(page.locator("#offline")).to_be_hidden()
    expect(cy.locator("main")).not_to_contain_text("Picks:")
    cy.evaluate('delete document.hidden; document.dispatchEvent(new Event("visibilitychange"))')
    shows(cy, "Picks:")
    tap(cy, "2")
    assert (status(pnp)["turn"], status(pnp)["voted"]) == (1, ["Cy"])


def test_more_tabs_than_a_browser_has_connections_all_keep_up(server, visit, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy", "--first", "Ada")
    host = visit(server.host_link)
    tabs = [host.context.new_page() for _ in range(7)]
    for tab in tabs:
        tab.goto(f"{server.url}/board")
    pick(host, Ada=1, Bo=1, Cy=2)
    tap(host, "Score the turn")
    for tab in tabs:
        shows(tab, "Turn 1:")


def test_the_host_pairs_under_the_cards_name_too(server, visit, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy")
    card = f"http://PNP.LOCAL:{server.port}/C/{card_code('faces', 'impression-001')}"
    host = visit(server.host_link)
    host.goto(card)
    shows(host, "Hosting or playing?")
    host.goto(f"{server.url}/host")
    host.get_by_text("Scan cards into play").click()
    host.get_by_role("link", name="Be the host at pnp.local").click()
    expect(host).to_have_url(f"http://pnp.local:{server.port}/host")
    host.goto(card)
    tap(host, "Put in play")
    shows(visit("/board"), "rehearses phone calls")


def test_the_button_covers_no_choice_and_focus_outlives_a_form(server, visit, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy")
    ann = sit(visit, "Ann")
    ann.get_by_text("Ask a question").click()
    targets, button = (
        ann.locator(f"#card-ask {part}").bounding_box() for part in (".two", "button")
    )
    assert button["y"] >= targets["y"] + targets["height"]
    pnp("case", "discard")
    expect(ann.locator("main")).to_be_focused()


def test_spaces_run_from_the_left_in_arabic_as_on_the_printed_board(server, visit, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy")
    pnp("score", "lineup", 1, 1, 2)
    bo = sit(visit, "Bo")
    bo.goto(f"{server.url}/?lang=ar")
    for spaces in (".spaces li", ".choices button"):
        lefts = [bo.locator(spaces).nth(n).bounding_box()["x"] for n in range(3)]
        assert lefts == sorted(lefts)


def test_a_dozen_detectives_fit_the_tv_and_an_upright_tablet_leads_with_the_card(visit, pnp):
    pnp("case", "new", *"ABCDEFGHIJKL")
    pnp("case", "ask", "B", "hat", "yes")
    expect(visit("/board", TV).locator(".detective").last).to_be_in_viewport(ratio=0.99)
    expect(visit("/board", {"width": 768, "height": 1024}).locator("#news")).to_be_in_viewport()


def test_forms_work_without_scripts(server, visit, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy")
    host = visit(server.host_link, java_script_enabled=False)
    pick(host, Ada=1, Bo=1, Cy=2)
    host.get_by_role("button", name="Score the turn").click()
    shows(host, "Turn 1:")


def test_long_names_and_a_wordy_right_to_left_language_fit_the_screen(home, server, visit, pnp):
    (home / "table").mkdir()
    pseudo_translation("he").save(str(home / "table" / "he.po"))
    server.kill()
    server.start()
    pages = [visit(server.host_link, locale="he"), visit("/board", TV, locale="he")]
    for command, entry in (("score", "lineup 1 1 1 1 1 1 1 2"), ("case", "ask B hat yes")):
        pnp(command, "new", LONG, *"BCDEFGH")
        pnp(command, *entry.split())
        for page in pages:
            page.reload()
            assert page.evaluate("document.dir") == "rtl"
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        expect(pages[1].locator(".lane, .detective").last).to_be_in_viewport(ratio=0.99)
