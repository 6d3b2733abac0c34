"""Pages fit their screens, whatever the names and the language."""

from playwright.sync_api import expect

from pnp.table.languages import LOCALES
from tests.table.serving import TV
from tests.table.thumbs import sit
from tools.catalogs import pseudo_translation

LONG = "Maximiliana Featherstonehaugh-Smythe III"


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


def test_the_fullest_page_and_its_menu_fit_a_small_phone_in_every_language(server, visit, pnp):
    pnp("case", "new", "Ann", "Ben", "Cy")
    host = visit(server.host_link, {"width": 360, "height": 640})
    astray = host.evaluate(
        """async (languages) => {
            setAwake(false);
            looking = true;
            const astray = [], root = document.documentElement;
            for (const language of languages) {
                const fresh = parse(await (await fetch(`?lang=${language}`)).text());
                fresh.querySelectorAll("img").forEach((each) => each.removeAttribute("src"));
                for (const drawer of fresh.querySelectorAll("details")) {
                    drawer.removeAttribute("name");
                    drawer.open = true;
                }
                root.lang = fresh.documentElement.lang;
                root.dir = fresh.documentElement.dir;
                page.replaceChildren(...fresh.getElementById("page").childNodes);
                await document.fonts.ready;
                const { left, right } = page.querySelector(".menu").getBoundingClientRect();
                const fits = left >= 0 && Math.max(right, root.scrollWidth) <= innerWidth;
                if (!fits || root.lang !== language) astray.push(language);
            }
            return astray;
        }""",
        [path.stem for path in LOCALES.glob("*.po")],
    )
    assert astray == []
