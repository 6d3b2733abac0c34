"""A whole evening of each game."""

from playwright.sync_api import expect

from tests.table.serving import TV
from tests.table.thumbs import pick, play, shows, sit, status, tap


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
