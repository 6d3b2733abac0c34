"""Calibrating a printer: the sheet to print, and saving what a person reads on it."""

from collections.abc import Sequence
from pathlib import Path

from pnp.base.errors import PnpError, blaming, in_option
from pnp.base.files import write_whole
from pnp.base.lengths import Size
from pnp.publish.document import DUPLEX, Document
from pnp.publish.printers import Printer, save_printer
from pnp.render.calibration import SMALLEST_PAPER, calibration_sides
from pnp.sheets.calibration import offset_from, parse_reach, parse_reading
from pnp.sheets.setup import Backs, Margins

Readings = Sequence[str | float]


def calibration_pdf(paper: Size, backs: Backs) -> bytes:
    paper = Size(*sorted(paper))
    if paper.width < SMALLEST_PAPER.width or paper.height < SMALLEST_PAPER.height:
        message = f"The test sheet needs paper of {SMALLEST_PAPER} or more: A4 or Letter."
        raise PnpError(message, kind="paper-too-small")
    document = Document("Printer test", "en", DUPLEX[backs])
    for side in calibration_sides(paper, backs == "short-edge"):
        document.new_page(paper)
        document.paint(side)
    return document.finish()


def write_calibration_sheet(folder: Path, paper: Size, backs: Backs) -> Path:
    path = folder / "calibration.pdf"
    write_whole(path, calibration_pdf(paper, backs))
    return path


def save_calibration(
    name: str, backs: Backs, readings: Readings | None = None, reach: Readings | None = None
) -> Printer:
    """Save what was read on the scales A to C, or on the edges D to G, or on both."""
    offsets, margins = {}, None
    if readings is not None:
        with blaming(in_option("readings")):
            if len(readings) != 3:
                message = "give the numbers for A, B and C, like 9,11.5,10."
                raise PnpError(message, kind="bad-reading")
            a, b, c = (parse_reading(str(each)) for each in readings)
        offsets[str(backs)] = offset_from((a, b, c), upside_down=backs == "short-edge")
    if reach is not None:
        with blaming(in_option("reach")):
            if len(reach) != 4:
                message = "give the numbers for D, E, F and G, like 4,4,13,4."
                raise PnpError(message, kind="bad-reading")
            margins = Margins(*(parse_reach(str(each)) for each in reach))
    return save_printer(name, offsets, margins)
