"""In a real browser: slips of the thumb, and what the page does by itself."""

from playwright.sync_api import expect

from tests.scan.camera import NAMES, flat_lay, scene
from tests.table.serving import TV
from tests.table.thumbs import pick, shows, sit, status, tap


def photograph(host, *cards):
    photo = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": flat_lay(*cards)}
    host.set_input_files("[type=file]", photo)
    expect(host.locator(".read")).to_be_focused()


def ticked(host):
    return host.locator(".picks :checked").evaluate_all("all => all.map((each) => each.value)")


def answering(page, *answers):
    """Gives the questions as they are asked."""
    asked, answers = [], list(answers)

    def answer(dialog):
        asked.append(dialog.message)
        dialog.accept() if answers.pop(0) else dialog.dismiss()

    page.on("dialog", answer)
    return asked


def test_taps_outlast_another_page_and_a_photo_but_not_a_change_of_colour(server, visit, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy", "Di", "--first", "Ada")
    host = visit(server.host_link)
    pick(host, Ada=4, Bo=2)
    host.goto(f"{server.url}/rules")
    host.get_by_role("link", name="Host").click()
    expect(host.locator(".picks :checked")).to_have_count(2)
    photograph(host, "choice-2-5", "choice-3-6")
    assert ticked(host) == ["4", "5", "6"]
    pnp("score", "colour", "Di", "green")
    expect(host.locator(".picks :checked, .read")).to_have_count(0)

    host.get_by_text("Players and pawns").click()
    asked = answering(host, False, True)
    for sure in (False, True):
        host.locator("#leave select").select_option("Bo")
        host.locator("main").dispatch_event("click")
        host.get_by_role("button", name="Remove player").click()
        expect(host.locator(".lane")).to_have_count(4 - sure)
    expect(host.locator("#notice")).to_contain_text("Bo leaves the game.")
    assert asked == ["Bo\nTake this player out of the game?"] * 2
    pnp("score", "join", "Eve")
    expect(host.locator("#leave select")).to_have_value("")
    assert list(status(pnp)["positions"]) == ["Ada", "Cy", "Di", "Eve"]


def test_the_cards_in_a_photo_outlast_another_page_unless_they_were_unticked(server, visit, pnp):
    pnp("score", "new", *NAMES)
    host, truth = visit(server.host_link), scene(0)
    photo = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": truth.photo}
    host.set_input_files("[type=file]", photo)
    host.locator("[name=face]").first.uncheck()
    host.goto(f"{server.url}/games")
    host.goto(f"{server.url}/host")
    expect(host.locator("[name=face]:checked")).to_have_count(len(truth.faces) - 1)
    tap(host, "Score the turn")
    shows(host, "Impression: ")
    expect(host.locator(".latest img")).to_have_count(len(truth.faces) - 1)
    host.reload()
    expect(host.locator(".read")).to_have_count(0)


def test_a_suspect_is_replaced_only_on_purpose_and_a_phone_comes_up_for_its_turn(visit, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy", "Di")
    cy = sit(visit, "Cy")
    asked = answering(cy, False)
    cy.get_by_role("radio", name="Zuri").check()
    tap(cy, "Protect this suspect")
    cy.get_by_text("Peek at your suspect").click()
    cy.get_by_role("radio", name="Omar").check()
    cy.get_by_role("button", name="Protect this suspect").click()
    cy.reload()
    shows(cy, "You are protecting Zuri.")
    assert len(asked) == 1 and "replaces" in asked[0]

    cy.set_viewport_size({"width": 390, "height": 400})
    cy.locator("#foot").scroll_into_view_if_needed()
    pnp("case", "discard")
    shows(cy, "It is Ben's turn.")
    expect(cy.locator("#prompt")).not_to_be_in_viewport()
    pnp("case", "discard")
    expect(cy.locator("#prompt")).to_be_in_viewport()


def test_pawns_walk_after_a_turn_and_no_name_is_cut(visit, pnp):
    names = ["Alexandria Rose", "Maximiliana Featherstonehaugh", *"CDEFGH"]
    pnp("score", "new", *names, "--first", "C")
    board = visit("/board", TV, reduced_motion="no-preference")
    board.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.walks = [];
        Element.prototype.animate = function (...how) {
            walks.push(this.id);
            return animate.apply(this, how);
        };
    }""")
    pnp("score", "lineup", 1, 2, 1, 3, 3, 3, 3, 1)
    expect(board.locator(".spaces .chosen .pawn")).to_have_count(3)
    assert board.evaluate("walks") == ["pawn-1", "pawn-3", "pawn-8"]
    assert board.locator(".lane .name").evaluate_all("""(names) => names.every((name) => {
        const lane = name.closest(".lane");
        return name.scrollWidth <= name.clientWidth && name.offsetHeight <= lane.offsetHeight;
    })""")
