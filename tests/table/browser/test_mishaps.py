"""The things that go wrong at a party."""

import re

import pytest
from playwright.sync_api import expect

from pnp.deck.codes import card_code
from tests.scan.camera import flat_lay
from tests.table.serving import Server
from tests.table.thumbs import pick, shows, sit, status, tap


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


@pytest.mark.parametrize("server", [Server], indirect=True)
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


def test_forms_work_without_scripts(server, visit, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy")
    host = visit(server.host_link, java_script_enabled=False)
    pick(host, Ada=1, Bo=1, Cy=2)
    host.get_by_role("button", name="Score the turn").click()
    shows(host, "Turn 1:")
