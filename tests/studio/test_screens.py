"""Each screen in a real browser, judged by what ends up in the files and the PDFs."""

import io
import re
import time
import tomllib
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from pnp.base.folders import data_folder
from pnp.deck.workbooks import workbook_bytes
from pnp.publish.printers import saved_printer
from pnp.table.languages import read_catalogs
from tests.studio.running import table_in

HOSTILE = '<img src=x onerror="throw 1"><b>bold</b>'


def until(page, holds):
    for _ in range(300):
        if holds():
            return
        page.wait_for_timeout(100)
    pytest.fail(f"still not so at {time.ctime()}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).filter(visible=True).first.click()


def field(page, name):
    return page.locator("#form").get_by_role("textbox", name=name, exact=True)


def words_in(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def built(pnp, deck, *flags):
    return pnp("build", deck, "--backs", "none", "--json", *flags).json["files"][0]["path"]


def make_pdfs(page):
    press(page, "Make the PDFs")
    expect(page.get_by_role("dialog")).to_contain_text("actual size")


def drag(page, start, by):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + by[0], start[1] + by[1], steps=3)
    page.mouse.up()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def halves(name):
    """A photo that is red on the left and blue on the right."""
    photo, file = Image.new("RGB", (1600, 700), "red"), io.BytesIO()
    photo.paste("blue", (800, 0, 1600, 700))
    photo.save(file, "JPEG", comment=name.encode())
    return {"name": name, "mimeType": "image/jpeg", "buffer": file.getvalue()}


def test_from_nothing_to_a_pdf_of_ones_own_cards(studio, visit):
    page = visit(f"{studio.url}/")
    press(page, "Plain")
    page.get_by_role("textbox", name="Name your deck").fill("Räuber & Co")
    press(page, "Create")
    press(page, "Add a card")
    expect(field(page, "Title")).to_be_focused()
    page.keyboard.type("Thunder")
    field(page, "Text").fill("Everyone hides.")
    # Leaving at once must not lose what was typed last.
    page.get_by_role("link", name="Print", exact=True).click()
    expect(page.locator("#count")).to_have_text("Sheets of paper: 1")
    make_pdfs(page)
    assert table_in("räuber-co/cards.csv")[-1]["title"] == "Thunder"
    opened = studio.client.get(page.get_by_role("link", name="Open").evaluate("link => link.href"))
    assert opened.content == Path("output/räuber-co-cards.pdf").read_bytes()
    assert "Thunder Everyone hides." in words_in(io.BytesIO(opened.content))
    page.goto(f"{studio.url}/")
    expect(page.locator("#recent")).to_contain_text("Räuber & Co")


def test_a_dropped_workbook_becomes_a_deck_whose_columns_can_be_given_roles(studio, visit, pnp):
    rows = [("Name", "Effect", "Secret"), ("Bolt", "Deal 3 damage to anyone.", "Zebra")]
    page = visit(f"{studio.url}/")
    expect(page.locator("#games li")).to_have_count(2)
    book = {"name": "Spells.xlsx", "mimeType": "", "buffer": workbook_bytes(rows, [9] * 3)}
    page.locator("#files").set_input_files(book)
    press(page, "Create")
    page.locator("#looking").get_by_role("button", name="Trading card").click()
    field(page, "Name").fill("Spark")
    press(page, "Columns")
    page.get_by_role("combobox", name="Secret").select_option(label="Not on the card")
    until(page, lambda: "columns" in Path("spells/deck.toml").read_text())
    printed = words_in(built(pnp, "spells"))
    assert "Spark" in printed and "Deal 3" in printed and "Zebra" not in printed
    assert 'template = "fantasy"' in Path("spells/deck.toml").read_text()
    assert table_in("spells/Spells.csv")[0]["id"], "so that rewording keeps the printed code"
    assert Path("spells/Spells.xlsx").read_bytes() == book["buffer"]


def test_cards_are_edited_pasted_searched_and_undone_in_the_users_own_csv(studio, visit, pnp):
    written = f"Title;Text;Mine;count\r\nOne;First;keep me;1\r\nTwo;{HOSTILE};;many\r\n"
    Path("list.csv").write_text(written, newline="")
    page = visit(f"{studio.open('list.csv').url}/cards")
    page.get_by_role("option", name="Two").click()
    expect(page.locator("#card-problems")).to_contain_text("not a whole number")
    expect(field(page, "Copies")).to_have_attribute("aria-invalid", "true")
    field(page, "Copies").fill("3")
    expect(field(page, "Copies")).to_have_attribute("aria-invalid", "false")
    press(page, "Paste rows")
    page.get_by_role("dialog").get_by_role("textbox").fill("Three\tThird; last\nFour\tFourth")
    press(page, "Add")
    expect(page.get_by_role("option")).to_have_count(4)
    press(page, "Table")
    page.get_by_role("searchbox").fill("four")
    expect(page.locator("#table .rows .line")).to_have_count(1)
    press(page, "Duplicate")
    expect(page.locator("#table .rows .line")).to_have_count(5)
    page.locator("#table").get_by_role("textbox", name="Title").first.fill("Uno")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    press(page, "Delete")
    expect(page.locator("#table .rows .line")).to_have_count(4)
    rows = table_in("list.csv", ";")
    assert [row["Title"] for row in rows] == ["Uno", "Two", "Four", "Four"]
    assert (rows[0]["Mine"], rows[1]["count"]) == ("keep me", "3")
    assert words_in(built(pnp, "list.csv")).count("<b>bold</b>") == 3
    expect(page.locator("main b")).to_have_count(0)
    after = Path("list.csv").read_bytes()
    for key, end in (("Control+z", written.encode()), ("Control+y", after)):
        for _ in range(5):
            page.keyboard.press(key)
        until(page, lambda end=end: Path("list.csv").read_bytes() == end)


def test_a_change_on_disk_shows_and_is_never_silently_overwritten(studio, visit):
    Path("list.csv").write_text("title,text\nOne,First\n")
    page = visit(f"{studio.open('list.csv').url}/cards")
    expect(field(page, "Text")).to_have_value("First")
    Path("list.csv").write_text("title,text\nOne,Changed\n")
    expect(field(page, "Text")).to_have_value("Changed")

    def edit_elsewhere_first(route):
        Path("list.csv").write_text("title,text\nOne,Theirs\n")
        route.continue_()

    page.route("**/edit_cell", edit_elsewhere_first, times=1)
    field(page, "Text").fill("Mine")
    expect(page.get_by_role("dialog")).to_contain_text("Theirs")
    assert table_in("list.csv")[0]["text"] == "Theirs"
    page.get_by_role("button", name="What you typed").click()
    until(page, lambda: table_in("list.csv") == [{"title": "One", "text": "Mine"}])


def test_photos_are_sorted_named_and_framed_in_an_edition(studio, visit, pnp):
    page = visit(f"{studio.url}/?edition=faces")
    press(page, "Create")
    men = page.locator(".pile").first
    men.locator("[type=file]").set_input_files([halves("IMG_1.jpg"), halves("Opa.jpg")])
    expect(men.get_by_role("textbox", name="Name")).to_have_count(2)
    men.get_by_role("textbox", name="Name").first.fill("Oma Käthe")
    expect(page.locator("#window")).to_be_visible()
    # Until the card is drawn, its window has neither its size nor its place.
    page.wait_for_function("() => document.getElementById('proof').naturalWidth")
    drag(page, middle(page.locator("#window")), (-400, 0))
    framing = Path("our-faces/photos/male/framing.csv")
    until(page, lambda: framing.exists() and table_in(framing)[0]["image_crop"])
    page.get_by_role("slider", name="Zoom").fill("2")
    until(page, lambda: float(table_in(framing)[0]["image_crop"].split()[3]) == 50)
    men.get_by_role("button", name="Oma Käthe").drag_to(page.locator(".pile").nth(1))
    expect(men.get_by_role("textbox", name="Name")).to_have_count(1)
    assert sorted(path.name for path in Path("our-faces/photos/female").iterdir()) == [
        "IMG_1.jpg",
        "framing.csv",
    ]
    moved = table_in("our-faces/photos/female/framing.csv")[0]
    pdf = built(pnp, "our-faces", "--only", moved["id"])
    assert "Oma Käthe" in words_in(pdf)
    (printed,) = PdfReader(pdf).pages[0].images
    assert printed.image.getextrema()[0][1] < 40, "only the blue half shows"


def test_translating_into_a_right_to_left_language(studio, visit, pnp):
    Path("jokes.csv").write_text("id,text,note\na,Good morning,Said at noon\nb,Good night,\n")
    page = visit(f"{studio.open('jokes.csv').url}/translate")
    press(page, "Arabic")
    expect(page.locator("#passages")).to_contain_text("Said at noon")
    morning, night = (page.get_by_role("textbox", name=f"Good {n}") for n in ("morning", "night"))
    expect(morning).to_have_attribute("dir", "rtl")
    morning.focus()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "صب", "selectionStart": 2, "selectionEnd": 2})
    keyboard.send("Input.insertText", {"text": "صباح"})
    page.keyboard.press("Enter")
    expect(night).to_be_focused()
    expect(page.locator("#progress")).to_contain_text("1 of 2")
    page.locator("#print").click()
    make_pdfs(page)
    assert "night" not in words_in("output/jokes-ar-part-cards.pdf")
    page.go_back()
    night.fill("ليلة سعيدة " * 300)
    expect(page.get_by_role("button", name="Too long")).to_have_text("Too long1")
    night.fill("Layla")
    expect(page.get_by_role("button", name="Too long")).to_have_text("Too long0")
    assert [row["translation"] for row in table_in("locales/jokes/ar.csv")] == ["صباح", "Layla"]
    Path("jokes.csv").write_text("id,text,note\na,Good morning,Said at noon\nb,Good night all,\n")
    expect(page.get_by_role("button", name="Out of date")).to_have_text("Out of date1")
    press(page, "Still right")
    expect(page.locator("#progress")).to_contain_text("2 of 2")
    assert "Layla" in words_in(built(pnp, "jokes.csv", "--lang", "ar", "--strict"))


def test_a_layer_is_dragged_nudged_and_added_in_the_decks_own_copy(studio, visit, pnp):
    Path("list.csv").write_text("title,text,cost\nOne,Short,7\nTwo,Rather longer than that,9\n")

    def height_of(word):
        found = []

        def note(text, matrix, inner, *_):
            found.extend([matrix[5] + inner[5] * matrix[3]] if word in text else [])

        PdfReader(built(pnp, "list.csv")).pages[0].extract_text(visitor_text=note)
        return found[0] * 25.4 / 72

    before = height_of("Short")
    page = visit(f"{studio.open('list.csv').url}/layout")
    press(page, "Longest text")
    expect(page.locator("#place")).to_have_text("2 of 2")
    card = page.locator("#card")
    card.click()
    expect(page.locator("#layer-name")).to_have_text("text")
    page.keyboard.down("Alt")
    drag(page, middle(card), (0, card.bounding_box()["height"] * 5 / 88))
    page.keyboard.up("Alt")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    own = Path("templates/basic.toml")
    until(page, lambda: own.exists() and re.search(r'top = "\{\w+\} \+ 6mm"', own.read_text()))
    assert before - height_of("Short") == pytest.approx(6, abs=0.1)
    page.get_by_role("combobox", name="Add a field").select_option("cost")
    expect(page.locator("#layer-name")).to_have_text("cost")
    drag(page, middle(page.locator("[data-edges=e]")), (500, 0))
    until(page, lambda: tomllib.loads(own.read_text())["layers"][-1]["width"] > 38)
    page.get_by_role("spinbutton", name="Top").fill("2")
    page.keyboard.press("Enter")
    until(page, lambda: tomllib.loads(own.read_text())["layers"][-1]["top"] == 2)
    page.locator("#keys [name=text]").fill("Costs {cost}")
    until(page, lambda: "Costs" in own.read_text())
    assert "Costs 9" in words_in(built(pnp, "list.csv"))
    assert own.read_text().startswith("# "), "the bundled template's remarks come with it"


def test_printing_calibrating_and_exporting(studio, visit):
    Path("list.csv").write_text("id,text,count\na,Apple,9\nb,Pear,1\n")
    page = visit(f"{studio.open('list.csv').url}/print")
    page.get_by_role("combobox", name="Paper").select_option("a4")
    page.get_by_role("radio", name="One side at a time").check()
    expect(page.locator("#sheets img")).to_have_count(4)
    expect(page.locator("#count")).to_have_text("Sheets of paper: 2")
    page.get_by_text("More").click()
    press(page, "Line up fronts and backs")
    sheet = studio.client.get(page.locator("#test-sheet").evaluate("link => link.href"))
    assert len(PdfReader(io.BytesIO(sheet.content)).pages) == 2
    for name, value in {"A": "12", "B": "10", "C": "10", "Name this printer": "Old Inky"}.items():
        page.get_by_label(name, exact=True).fill(value)
    press(page, "Save")
    expect(page.locator("#choices [name=printer]")).to_have_value("Old Inky")
    assert saved_printer("Old Inky").offsets
    make_pdfs(page)
    assert words_in("output/list-fronts.pdf").count("Apple") == 9
    press(page, "OK")
    Path("list.csv").write_text("id,text,count\na,Apple,9\nb,Quince,1\n")
    page.get_by_role("checkbox", name="Only what changed").check()
    expect(page.locator("#count")).to_have_text("Sheets of paper: 1")
    make_pdfs(page)
    changed = words_in("output/list-changed-fronts.pdf")
    assert "Quince" in changed and "Apple" not in changed
    page.keyboard.press("Escape")
    press(page, "A picture of each card")
    expect(page.locator("#notices")).to_contain_text("list-png")
    assert list(Path("output/list-png").rglob("*.png"))


def test_a_card_that_stops_the_print_is_named_and_the_others_can_go_ahead(studio, visit):
    Path("list.csv").write_text(
        f"title,text\nJudge,a\nClerk,b\nUsher,c\nLawyer,{'whereas ' * 500}\n"
    )
    page = visit(f"{studio.open('list.csv').url}/print")
    press(page, "Print the other cards")
    expect(page.locator("#left-out")).to_have_text("Cards left out: 1")
    make_pdfs(page)
    assert (
        "Judge" in (printed := words_in("output/list-part-cards.pdf")) and "Lawyer" not in printed
    )
    page.reload()
    page.get_by_role("link", name="Lawyer").click()
    expect(field(page, "Text")).to_have_attribute("aria-invalid", "true")
    page.get_by_role("option", name="Clerk").click()
    page.get_by_role("option", name="Usher").click(modifiers=["Control"])
    page.get_by_role("link", name="Print chosen: 2").click()
    make_pdfs(page)
    assert re.findall("Judge|Clerk|Usher", words_in("output/list-part-cards.pdf")) == [
        "Clerk",
        "Usher",
    ]


def test_the_table_listens_only_after_the_press_and_offers_this_deck(
    studio, visit, pnp, monkeypatch
):
    monkeypatch.setattr("pnp.table.server.read_catalogs", lambda warn: read_catalogs(warn, "en"))
    assert pnp("new", "family", "--from", "faces").code == 0
    page = visit(f"{studio.open('family').url}/play")
    expect(page.locator("#closed")).to_be_visible()
    assert studio.studio.table is None
    press(page, "Start a game")
    expect(page.locator("#reach")).to_have_text("Only this computer can join.")
    link = page.get_by_role("link", name="host's page").get_attribute("href")
    host = visit(link, beside=True)
    assert host.url.startswith("http://127.0.0.1:")
    expect(host.locator("details[open]").first).to_contain_text("Family")
    host.close()
    press(page, "Stop")
    expect(page.locator("#closed")).to_be_visible()
    assert (data_folder() / "decks").is_dir() and studio.studio.table is None
