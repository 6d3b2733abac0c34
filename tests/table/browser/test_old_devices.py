"""A TV with Chromium 63 and an iPhone before iOS 15.4, made by taking newer things out of ours."""

import re

from playwright.sync_api import expect

from pnp.table.companion import STATIC
from tests.table.serving import TV
from tests.table.thumbs import shows, sit, status, tap

# By MDN's compatibility data. A browser drops a declaration, or a whole rule, that it cannot read.
NEWER_DECLARATION = re.compile(
    r"(?<=[{;])\s*(?:(?:(?:row-|column-)?gap|inset[\w-]*|(?:margin|padding|border)-(?:inline|block)"
    r"[\w-]*|translate|rotate|scale|aspect-ratio):|[\w-]+:[^;{}]*"
    r"(?:\b(?:min|max|clamp)\(|\bcontents\b|\banywhere\b|\d[sdl]v[hw]\b))[^;{}]*;"
)
NEWER_RULE = re.compile(r"[^{}]*:(?:is|has|where|dir|focus-visible|not\([^)]*,)[^{}]*\{[^{}]*\}")
NEWER_SYNTAX = re.compile(r"catch \{|\?\.|\?\?|\|\|=|&&=")
FORGET = """
delete window.AbortController; delete SubmitEvent.prototype.submitter;
delete Element.prototype.replaceChildren; delete Element.prototype.toggleAttribute;
delete HTMLFormElement.prototype.requestSubmit;
const fetchNow = fetch;
window.fetch = (url, options) => fetchNow(url, Object.assign({ credentials: "omit" }, options));
"""
BOXES = """() => [...document.querySelectorAll("#page *")].map((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return [each.id || each.getAttribute("class"), ...[x, y, width, height].map(Math.round)];
})"""


def aged(page):
    def style(route):
        sheet = route.fetch().text()
        sheet = NEWER_RULE.sub("", NEWER_DECLARATION.sub("", re.sub(r"(?s)/\*.*?\*/", "", sheet)))
        route.fulfill(body=sheet, content_type="text/css")

    page.route(re.compile(r"\.css\?"), style)
    page.add_init_script(FORGET)
    page.reload()
    return page


def laid_out(page):
    page.evaluate("document.fonts.ready")
    page.wait_for_function("() => [...document.images].every((each) => each.complete)")
    return page.evaluate(BOXES)


def test_the_board_lays_out_alike_and_updates_on_an_old_tv(visit, pnp):
    assert not NEWER_SYNTAX.search((STATIC / "table.js").read_text("utf-8"))
    new, old = visit("/board", TV), aged(visit("/board", TV))
    for entry, news in [
        ("score new Ada Bo Cy --track 3 --first Ada", "Ada judges"),
        ("score lineup 1 1 2 --faces 1=male-01", "Turn 1:"),
        ("score end", "Game over"),
        ("case new Ann Ben Cy", "Ann's turn"),
        ("case ask Ben hat yes", "Ben says yes."),
    ]:
        pnp(*entry.split())
        for page in (new, old):
            shows(page, news)
        assert laid_out(old) == laid_out(new), entry


def test_buttons_work_on_an_old_phone(visit, pnp):
    pnp("score", "new", "Ada", "Bo", "Cy")
    bo = sit(lambda path: aged(visit(path)), "Bo")
    tap(bo, "4")
    expect(bo.get_by_role("button", name="4")).to_have_attribute("aria-pressed", "true")
    assert status(pnp)["voted"] == ["Bo"]
