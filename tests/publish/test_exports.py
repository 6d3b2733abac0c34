import re
import signal
from pathlib import Path
from urllib.parse import unquote, urlsplit

import msgspec
import pytest
from PIL import Image

from pnp.publish.exporting import Export
from tests.printed import codes_in, cut_out, difference, sides


def opened(path):
    with Image.open(path) as image:
        return image.copy()


def test_images_show_what_the_pdf_shows(pnp):
    only = ("--only", "animal-02,impression-003,choice-2-4")
    report = pnp("build", *only, "--marks", "none", "--json").json
    files = pnp("export", "png", *only, "--dpi", 200, "--json").json["files"]
    assert len(files) == 6
    for file in files:
        (placement,) = [each for each in sides(report, file["side"]) if each["id"] == file["id"]]
        image, printed = opened(file["path"]), cut_out(placement, 200)
        assert image.size == pytest.approx(printed.size, abs=1)
        assert image.info["dpi"] == pytest.approx((200, 200), abs=0.01)
        assert difference(image, printed) < 3


@pytest.mark.parametrize(
    ("preset", "size"),
    [("game-crafter", (825, 1125)), ("mpc", (816, 1110)), ("mpc-inch", (822, 1122))],
)
def test_presets_give_the_shops_pixels_inked_to_the_edge(pnp, corners, preset, size):
    files = pnp(
        "export", "png", corners, "--preset", preset, "--only", "tall0,wide0", "--json"
    ).json["files"]
    for file in files:
        image = opened(file["path"])
        assert image.size == size
        assert max(image.convert("L").getextrema()) < 200
    # A turned card's corner is black on both sides: mirrored, they must meet.
    front, back = (opened(file["path"]) for file in files[2:])
    assert difference(front, back.transpose(Image.Transpose.FLIP_LEFT_RIGHT)) < 1


def test_ids_cannot_collide_or_leave_the_folder(pnp):
    Path("a.csv").write_text("id,text\n../up,One\nup,Two\na b,Three\na-b,Four\n")
    files = pnp("export", "png", "a.csv", "--dpi", 30, "--out", "out", "--json").json["files"]
    assert sorted(Path(file["path"]) for file in files) == sorted(Path("out").iterdir())
    assert len(files) == 8


@pytest.mark.parametrize("kind", ["png", "tts", "site"])
def test_a_broken_card_exports_nothing(pnp, kind):
    Path("a.csv").write_text("id,text,image\na,Fine,\nb,Lost,gone.png\n")
    result = pnp("export", kind, "a.csv", "--out", "out")
    assert result.code == 1 and "row 3" in result.err
    assert not [path for path in Path("out").rglob("*") if path.is_file()]


@pytest.mark.parametrize("command", ["export png", "preview"])
def test_an_unreadable_table_is_one_problem(pnp, command):
    Path("deck.toml").write_text('[[sets]]\nname = "a"\ncards = "gone.csv"\n')
    assert pnp(*command.split(), ".").err.count("Error") == 1


@pytest.mark.parametrize("kind", ["png", "tts", "site"])
def test_an_old_table_is_exported_in_its_encoding(pnp, kind):
    Path("a.csv").write_text("text\nПривет\n", "cp1251")
    result = pnp("export", kind, "a.csv", "--encoding", "cp1251")
    assert (result.code, result.err) == (0, "")


def test_a_part_or_a_language_never_replaces_the_whole_export(pnp):
    for options in ((), ("--lang", "es")):
        pnp("export", "site", "--only", "male-01", *options)
    assert {path.name for path in Path("output").iterdir()} == {
        "faces-part-site",
        "faces-es-part-site",
    }


def test_images_of_removed_cards_are_pointed_out(pnp, table):
    assert "older" not in pnp("export", "png", table, "--dpi", 30).out
    table.write_text("id,text\nsing,Sing a song\n")
    assert "4 older images" in pnp("export", "png", table, "--dpi", 30).out


def test_an_export_that_is_told_to_end_leaves_no_drafts(pnp, table, monkeypatch):
    write = Export.write

    def ended(export, name, data):
        write(export, name, data)
        assert signal.getsignal(signal.SIGTERM) != signal.SIG_DFL
        signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(Export, "write", ended)
    assert pnp("export", "png", table, "--out", "out").code == 130
    assert not list(Path("out").iterdir())


def test_sheets_cannot_be_put_at_what_is_no_address(pnp, table):
    assert '--url: "example.org" is not' in pnp("export", "tts", table, "--url", "example.org").err


class Documented(msgspec.Struct, forbid_unknown_fields=True):
    """The fields that Tabletop Simulator's page "Save File Format" gives for what we write."""


class CustomDeckState(Documented):
    FaceURL: str
    BackURL: str
    NumWidth: int
    NumHeight: int
    BackIsHidden: bool
    UniqueBack: bool


class ObjectState(Documented):
    Name: str
    Transform: dict[str, float]
    Nickname: str
    CustomDeck: dict[int, CustomDeckState]
    CardID: int | None = None
    DeckIDs: list[int] | None = None
    ContainedObjects: "list[ObjectState] | None" = None


class SaveState(Documented):
    SaveName: str
    ObjectStates: list[ObjectState]


def saved_piles(pnp, *arguments):
    assert pnp("export", "tts", *arguments, "--out", "tts").code == 0
    (path,) = Path("tts").glob("*.json")
    return msgspec.json.decode(path.read_bytes(), type=SaveState).ObjectStates


def slot(card, face):
    """The picture that the game would cut from a sheet for this card."""
    number, index = divmod(card.CardID, 100)
    sheet = card.CustomDeck[number]
    assert 2 <= sheet.NumWidth <= 10 and 2 <= sheet.NumHeight <= 7 and sheet.BackIsHidden
    image = opened(Path("tts", Path(unquote(urlsplit(getattr(sheet, face)).path)).name))
    assert max(image.size) <= 4096
    if face == "BackURL" and not sheet.UniqueBack:
        return image
    width, height = image.width // sheet.NumWidth, image.height // sheet.NumHeight
    row, column = divmod(index, sheet.NumWidth)
    return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def test_tts_cards_are_cut_from_the_right_slots_across_sheets(pnp):
    Path("a.csv").write_text(
        "id,text,count\n" + "".join(f"c{n},Card {n},{1 + (n == 70)}\n" for n in range(72))
    )
    codes = {
        card["fields"]["text"]: card["code"]
        for card in pnp("cards", "a.csv", "--json").json["cards"]
    }
    (pile,) = saved_piles(pnp, "a.csv", "--url", "https://example.org/my deck")
    assert pile.DeckIDs == [card.CardID for card in pile.ContainedObjects]
    assert len(pile.DeckIDs) == 73
    assert set(pile.Transform) == {
        f"{kind}{axis}" for kind in ("pos", "rot", "scale") for axis in "XYZ"
    }
    assert all(
        sheet.FaceURL.startswith("https://example.org/") for sheet in pile.CustomDeck.values()
    )
    for card in (pile.ContainedObjects[n] for n in (0, 13, 69, 70, 72)):
        assert codes_in(slot(card, "FaceURL"))[0].text.endswith(codes[card.Nickname])


def test_tts_keeps_each_cards_own_back_and_a_lone_card(pnp, corners):
    pile, lone = saved_piles(pnp, corners, "--only", "small,tall3")[::-1]
    assert (pile.Name, lone.Name) == ("Deck", "Card")
    for card in (*pile.ContainedObjects, lone):
        assert slot(card, "BackURL").getpixel((99, 400)) == slot(card, "FaceURL").getpixel(
            (99, 400)
        )


def test_a_card_built_for_a_site_scans_to_its_page_there(pnp):
    Path("a.csv").write_text('id,title,text\na,<b>Bold</b>,"<script>alert(1)</script> & co"\n')
    (front,) = sides(pnp("build", "a.csv", "--qr-base", "https://example.org", "--json").json)
    assert pnp("export", "site", "a.csv", "--out", "site").code == 0
    folder = Path("site" + urlsplit(codes_in(cut_out(front, 200))[0].text).path)
    page = (folder / "index.html").read_text("utf-8")
    assert "&lt;script&gt;alert(1)&lt;/script&gt; &amp; co" in page and "<b>" not in page
    for path in (folder / "index.html", Path("site/index.html")):
        links = re.findall(r'(?:href|src)="([^"]*)"', path.read_text("utf-8"))
        assert len(links) == 2 and all((path.parent / link).is_file() for link in links)
    assert front["code"][:4] in page
