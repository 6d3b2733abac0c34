"""Templates written for format 1 go on printing as they did."""

from pathlib import Path

import pytest
from PIL import Image

from tests.printed import codes_in, difference, file_of, page_image, page_texts

FIXTURE = Path(__file__).parents[1] / "fixtures" / "template-format-1"


@pytest.mark.parametrize("fixture", [FIXTURE, FIXTURE.with_name(f"{FIXTURE.name}-paint")])
def test_the_cards_look_as_they_did(pnp, fixture):
    assert pnp("preview", fixture, "--dpi", 50, "--out", "now.png").code == 0
    with Image.open("now.png") as now, Image.open(fixture / "expected.png") as then:
        assert now.size == then.size
        assert difference(now, then) < 0.5


def test_the_words_and_the_board_are_as_they_were(pnp):
    report = pnp("build", FIXTURE, "--strict", "--json", "--track", 3).json
    assert "Bee {2} new Makes honey." in page_texts(file_of(report, "cards"))[0]
    boards = file_of(report, "boards")
    assert page_texts(boards) == ["0 1 2 3"]
    (code,) = codes_in(page_image(boards, 1))
    assert code.text.endswith("/FPYQN1DN8")
