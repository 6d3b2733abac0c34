import csv
import re
import signal
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image

from pnp.base.files import Staging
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


@pytest.mark.parametrize(
    ("size", "pixels"),
    [("mini", (600, 825)), ("bridge", (750, 1125)), ("tarot", (900, 1500)), ("square", (900, 900))],
)
def test_the_game_crafters_other_sizes(pnp, corners, size, pixels):
    options = ("--preset", "game-crafter", "--only", "wide0", "--size", size, "--json")
    report = pnp("export", "png", corners, *options).json
    assert [opened(file["path"]).size for file in report["files"]] == [pixels] * 2
    assert report["warnings"] == []


def test_the_shop_layout_has_a_folder_for_each_deck_and_each_back_once(pnp):
    options = ("--layout", "shop", "--dpi", 20, "--out", "shop")
    said = pnp("export", "png", "--only", "male-01,male-02,choice-1-1,choice-2-1", *options).out
    assert {path.relative_to("shop").as_posix() for path in Path("shop").rglob("*.png")} == {
        "poker/male/back.png",
        *(f"poker/male/fronts/male-0{n}.png" for n in (1, 2)),
        *(f"mini/choice/{side}/choice-{n}-1.png" for n in (1, 2) for side in ("fronts", "backs")),
    }
    assert "7 images" in said and "male: 2 cards" in said and "older image" not in said
    pnp("export", "png", "face-crime", *options)
    rows = list(csv.DictReader(Path("shop/counts.csv").read_text("utf-8-sig").splitlines()))
    assert sum(int(row["count"]) for row in rows) == 52
    assert all(Path("shop", row[side]).is_file() for row in rows for side in ("front", "back"))


def test_ids_cannot_collide_or_leave_the_folder(pnp):
    Path("a.csv").write_text("id,text\n../up,One\nup,Two\na b,Three\na-b,Four\nnul,Five\n")
    files = pnp("export", "png", "a.csv", "--dpi", 30, "--out", "out", "--json").json["files"]
    assert sorted(Path(file["path"]) for file in files) == sorted(Path("out").iterdir())
    assert len(files) == 10


@pytest.mark.parametrize("kind", ["png", "tts", "site"])
def test_a_broken_card_exports_nothing(pnp, kind):
    Path("a.csv").write_text("id,text,image\na,Fine,\nb,Lost,gone.png\n")
    result = pnp("export", kind, "a.csv", "--out", "out")
    assert result.code == 1 and "row 3" in result.err
    assert not Path("out").exists()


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
    write = Staging.write

    def ended(staging, path, data):
        write(staging, path, data)
        assert signal.getsignal(signal.SIGTERM) != signal.SIG_DFL
        signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(Staging, "write", ended)
    assert pnp("export", "png", table, "--out", "out").code == 130
    assert not Path("out").exists()


def test_sheets_cannot_be_put_at_what_is_no_address(pnp, table):
    assert '--url: "example.org" is not' in pnp("export", "tts", table, "--url", "example.org").err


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
