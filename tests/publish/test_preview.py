import sys
from pathlib import Path

import pexpect
import pytest
from PIL import Image

from tests.printed import codes_in

PICTURE = Path("output/preview.png")


def picture():
    with Image.open(PICTURE) as image:
        return image.copy()


def test_a_contact_sheet_shows_each_card_once(pnp, table):
    assert "3 cards" in pnp("preview", table).out
    cards = pnp("cards", table, "--json").json["cards"]
    assert {found.text[-9:] for found in codes_in(picture())} == {card["code"] for card in cards}


def test_one_card_with_its_cut_and_safe_lines_on_request(pnp, table):
    def guide_colours():
        colours = {colour for _, colour in picture().getcolors(100_000)}
        return any(r > 220 and g < 10 for r, g, _ in colours), any(
            b > 235 and r < 10 for r, _, b in colours
        )

    pnp("preview", table, "--card", "hop")
    assert len(codes_in(picture())) == 1
    assert guide_colours() == (False, False)
    pnp("preview", table, "--card", "hop", "--guides")
    assert guide_colours() == (True, True)


@pytest.mark.skipif(sys.platform == "win32", reason="pexpect has no terminal there")
def test_watching_redraws_on_save_and_survives_a_broken_one(table):
    child = pexpect.spawn(
        sys.executable, ["-m", "pnp", "preview", str(table), "--watch"], timeout=60
    )
    try:
        child.expect("Drew 3 cards")
        before = PICTURE.read_bytes()
        table.write_text("id,text,count\nsing,Sing,many\n")
        child.expect("row 2")
        child.expect("save again")
        assert PICTURE.read_bytes() == before
        table.write_text("id,text\nsing,Sing\n")
        child.expect("Drew 1 card")
        assert len(codes_in(picture())) == 1
        child.sendintr()
        child.expect(pexpect.EOF)
        assert b"Traceback" not in child.before
    finally:
        child.close()
    assert child.exitstatus == 0
