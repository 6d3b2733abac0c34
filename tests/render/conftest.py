"""`print_cards` builds a small deck and gives what a reader would see on each card."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

from pnp.base.lengths import CARD_SIZES
from tests.printed import INCH, cut_out, page_image, sides

DPI = 127
PER_MM = DPI / INCH


@dataclass
class Printed:
    placement: dict

    def image(self, grown=0):
        return cut_out(self.placement, DPI, grown)

    def at(self, x, y):
        """The colour this many mm across and down the card."""
        assert self.placement["rotation"] == 0
        page = page_image(self.placement["file"], self.placement["page"], DPI)
        x, y = x + self.placement["x"], y + self.placement["y"]
        return pytest.approx(page.getpixel((round(x * PER_MM), round(y * PER_MM))), abs=6)

    def extent(self, colour):
        """Left, top, right and bottom of all that has this colour, in mm. None if nothing has."""
        near = np.abs(np.asarray(self.image(), int) - colour).max(axis=2) < 60
        rows, columns = np.nonzero(near)
        if not len(rows):
            return None
        edges = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
        return tuple(float(edge / PER_MM) for edge in edges)

    @property
    def text(self):
        x, y, width, height = (
            self.placement[key] * 72 / INCH for key in ("x", "y", "width", "height")
        )
        with pypdfium2.PdfDocument(Path(self.placement["file"]).read_bytes()) as pdf:
            page = pdf[self.placement["page"] - 1]
            top = page.get_height() - y
            found = page.get_textpage().get_text_bounded(x, top - height, x + width, top)
        return " ".join(found.split())


@pytest.fixture
def write_deck():
    def write(template, table="id,title\na,Ant", keys="", language="en"):
        """`template` is a bundled one's name, or the text of one to be called mine."""
        own = "=" in template
        Path("templates").mkdir(exist_ok=True)
        Path("templates/mine.toml").write_text(template if own else "", "utf-8")
        Path("cards.csv").write_text(table, "utf-8")
        Path("deck.toml").write_text(
            f'id = "test"\nlanguage = "{language}"\n[[sets]]\nname = "cards"\ncards = "cards.csv"\n'
            f'template = "{"mine" if own else template}"\n{keys}',
            "utf-8",
        )

    return write


@pytest.fixture
def print_cards(pnp, write_deck):
    def build(*deck, flags=(), side="front", size="poker", **settings):
        write_deck(*deck, **settings)
        backs = ["--backs", "none"] if side == "front" else []
        # Paper with room for just one card keeps it upright and clear of its neighbours.
        paper = "x".join([f"{max(CARD_SIZES[size]) + 18}"] * 2)
        options = ["--json", "--strict", "--size", size, "--paper", paper, "--marks", "none"]
        options += [*backs, *flags]
        return [Printed(each) for each in sides(pnp("build", ".", *options).json, side)]

    return build


@pytest.fixture
def complaints(pnp, write_deck):
    def check(*deck, **settings):
        """The errors and warnings of `pnp check`."""
        write_deck(*deck, **settings)
        result = pnp("check", ".")
        lines = [line for line in result.err.replace("\\", "/").splitlines() if ": " in line]
        assert result.code == any(line.startswith("Error") for line in lines)
        return lines

    return check
