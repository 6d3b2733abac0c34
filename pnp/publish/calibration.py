"""The calibration sheet as a PDF."""

from pathlib import Path

from pnp.base.errors import PnpError
from pnp.base.files import write_whole
from pnp.base.lengths import Size
from pnp.publish.document import DUPLEX, Document
from pnp.render.calibration import SMALLEST_PAPER, calibration_sides
from pnp.sheets.setup import Backs


def write_calibration_sheet(folder: Path, paper: Size, backs: Backs) -> Path:
    paper = Size(*sorted(paper))
    if paper.width < SMALLEST_PAPER.width or paper.height < SMALLEST_PAPER.height:
        raise PnpError(f"The test sheet needs paper of {SMALLEST_PAPER} or more: A4 or Letter.")
    document = Document("Printer test", "en", DUPLEX[backs])
    for side in calibration_sides(paper, backs == "short-edge"):
        document.new_page(paper)
        document.paint(side)
    path = folder / "calibration.pdf"
    write_whole(path, document.finish())
    return path
