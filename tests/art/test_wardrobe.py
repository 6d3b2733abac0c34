"""People in costume, as they come out on a card."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageOps

from pnp.art.wardrobe import KINDS, costumed, part_names
from tests.printed import cut_out, difference, sides

SKIN, CLOTHES, TRIM = (164, 106, 63), (0, 128, 0), (255, 0, 255)
PAINTS = "#a46a3f,#008000,#ff00ff"


@pytest.fixture
def build(pnp, tmp_path):
    def run(header, *rows):
        Path("templates").mkdir(exist_ok=True)
        Path("templates/bare.toml").write_text('layers = [{ type = "portrait" }]')
        lines = [f"id,{header}", *(f"p{n},{row}" for n, row in enumerate(rows))]
        Path("cast.csv").write_text("\n".join(lines))
        options = ("--template", "bare", "--size", "square", "--backs", "none", "--marks", "none")
        return pnp("build", "cast.csv", *options, "--json")

    return run


def cards(result):
    return [cut_out(each) for each in sides(result.json)]


def share(card, colour):
    return (np.abs(np.asarray(card, int) - colour).max(axis=2) < 3).mean()


@pytest.mark.parametrize("kind", KINDS)
def test_every_part_draws_takes_the_cards_colours_and_is_in_the_manual(kind):
    manual = set(re.findall(r"[a-z-]+", (Path(__file__).parents[2] / "docs/people.md").read_text()))
    colours = {"skin": "#a46a3f", "clothes": "green", "portrait_trim": "red"}
    drawn = set()
    for name in part_names(kind):
        placed = costumed({**colours, f"portrait_{kind}": name})
        operators = "".join(part.operators for each in placed for part in each.drawing.parts)
        # The stand-ins for skin, clothes, shade, trim and sleeve.
        assert not re.search(
            r"\n0?\.(929 0?\.725|561 0?\.655|435 0?\.529|906 |616 0?\.855)", operators
        )
        assert name in manual
        drawn.add(operators)
    assert len(drawn) == len(part_names(kind)) > 10


def test_a_costume_is_printed_in_the_cards_colours(build):
    header = "skin,clothes,portrait_trim,portrait_outfit,portrait_prop"
    plain, holding, bare_armed = cards(
        build(header, f"{PAINTS},hoodie,", f"{PAINTS},hoodie,balloon", f"{PAINTS},singlet,fist")
    )
    assert share(plain, CLOTHES) > 0.05 and share(plain, TRIM) == 0
    assert share(holding, TRIM) > 0.02
    assert share(holding, SKIN) > share(plain, SKIN)
    assert bare_armed.getpixel((225, 260)) == SKIN


def test_a_pose_turns_and_tilts_the_person(build):
    header = "portrait_outfit,portrait_pose"
    right, left, tilted, near = cards(build(header, "suit,", "SUIT,left", "suit,15", "suit,near"))
    assert difference(ImageOps.mirror(right), left) < 2 < difference(right, left)
    assert difference(right, tilted) > 2 and difference(right, near) > 2


def test_columns_that_earlier_tables_may_have_change_nothing(build):
    (plain,) = cards(build("head", "afro"))
    assert cards(build("head,hat,outfit,pose", "afro,crown,suit,yes")) == [plain]


def test_every_slip_is_reported_with_its_column_and_a_suggestion(build):
    result = build("portrait_outfit,portrait_hat,portrait_pose", "tuxeedo,Top Hat,", "suit,../x,90")
    said = " ".join((result.out + result.err).replace('\\"', '"').split())
    assert result.code == 1
    assert 'no outfit called "tuxeedo". Did you mean "tuxedo"?' in said
    assert 'no hat called "../x"' in said and '"90" is not a pose' in said
    assert "portrait_outfit" in said and "top" not in said.partition("row 3")[0]
